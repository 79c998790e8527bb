"""The `bumsrush-hostd` command. Each subcommand imports what it needs, so `--help` is quick."""

import io
import sys
from pathlib import Path

import click

from hostd.console import BAD_INPUT, CHECK_FAILED, load_level, refuse, stream, version
from hostd.workshop.probes.command import balance
from hostd.workshop.proofs.commands import adopt, solve, verify
from hostd.workshop.sparring.command import spar
from protocol.vocabulary import MAX_SEATS


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@version
def main() -> None:
    """The simulation behind Bum's Rush, and its tools. None of them needs a display.

    LEVEL is the id of one of the game's levels, such as w1-01, or the path of a level file.
    """


@main.command()
@click.option("--spawned", is_flag=True, hidden=True)
@click.option(
    "--record",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write each unbroken, unassisted clear outside a room to DIR/RUN_ID.tape, for `adopt`.",
)
@version
def serve(spawned: bool, record: Path | None) -> None:
    """Host play for one client, at 60 Hz. The game starts this itself.

    Prints {"url": ...}, and runs until that connection or standard input closes.
    """
    from hostd.serve import serve

    # Ctrl-C reaches a game's hostd too, which must stay until it has handed over.
    serve(interruptible=not spawned, tapes=record)


@main.command()
@click.argument("level_name", metavar="LEVEL")
@click.option(
    "--players",
    type=click.IntRange(1, MAX_SEATS),
    default=1,
    show_default=True,
    help="How many seats to fill.",
)
@version
def sim(level_name: str, players: int) -> None:
    """Simulate LEVEL in lock-step with a script.

    Prints the state line of tick 0, then one for each line of standard input, such as:

    \b
    {"seats": [{"aim": [[1, 0], [1, 0]], "grip": [1, 0]}], "ticks": 30}
    """
    from hostd import lockstep
    from protocol.errors import ProtocolError

    level = load_level(level_name, players)
    try:
        stream(lockstep.play(level, players, sys.stdin.buffer if sys.stdin else io.BytesIO()))
    except ProtocolError as error:
        refuse(str(error))


@main.command()
@click.argument("level_names", metavar="LEVEL...", nargs=-1, required=True)
@version
def check(level_names: tuple[str, ...]) -> None:
    """Validate levels. Each fault names the file, the JSON path and the cause.

    Exits with 1 if a level has an error, and 2 if one cannot be found. Warnings alone exit with 0.
    """
    from levels import checks, loader
    from levels.faults import LevelError, LevelNotFoundError

    status = 0
    for name in level_names:
        shown = click.format_filename(name)
        try:
            faults = checks.warnings(loader.load(name))
        except LevelError as error:
            missing = isinstance(error, LevelNotFoundError)
            status = max(status, BAD_INPUT if missing else CHECK_FAILED)
            for fault in error.faults:
                click.echo(fault.describe(shown), err=missing)
            continue
        for fault in faults:
            click.echo(fault.describe(shown))
        click.echo(f"{shown}: ok")
    sys.exit(status)


@main.command()
@version
def schema() -> None:
    """Print the JSON Schema of a level file, for a text editor."""
    from levels import json_schema

    click.echo(json_schema.text(), nl=False)


for _command in (solve, verify, adopt, balance, spar):
    main.add_command(_command)
