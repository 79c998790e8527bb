"""The `bumsrush` command. arcade is imported late, so that --help and errors need no display."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from msgspec.structs import replace

from client import display, options, shelf
from client.bot_command import bot
from client.collector import starting_up
from client.doctor.command import doctor
from client.drill.command import drill
from client.fuzz.command import fuzz
from client.packets_command import packets
from client.profiles.command import profiles
from client.replay.command import replay_command
from client.soak.command import soak
from client.trace_file import read_trace
from levels import loader
from protocol.control import Strength
from protocol.invites import Invite, parse_invite
from protocol.rooms import Wish
from protocol.showdown import MOST_WINS

if TYPE_CHECKING:
    from client.game import NotebookGame

_invite = click.argument("invite", type=options.Parsed("INVITE", parse_invite))


def _windowed(command: options.Command) -> options.Command:
    size = click.option(
        "--size", type=options.Size(), metavar="WxH", help="The window's size, such as 1280x720."
    )
    for option in (options.version, options.capture, options.bind, options.trace, size):
        command = option(command)
    return command


def _open_game(
    then: Callable[["NotebookGame"], None] | None = None,
    *,
    hosting: bool = False,
    level: str | None = None,
    size: tuple[int, int] | None,
    trace: bool,
    bind: str | None,
    capture: Path | None,
) -> None:
    options.log_to_stderr(chatty=trace)
    with options.plain_errors():
        first_level = None if level is None else shelf.load(level)
        if not display.has_screen():
            raise display.no_screen()
        with starting_up():
            from client.editor.tapes import recording_hostd
            from client.session.session import Session

        lines = sys.stdout.buffer if trace else None

        # hostd starts now, and loads while this process loads arcade.
        with (
            options.open_capture(capture) as recorder,
            Session(lines, recording_hostd(), bind=bind, capture=recorder) as session,
        ):
            if hosting:  # and so does the relay
                session.online.expect_to_host()

            def open_window() -> Any:
                from client.window import GameWindow

                return GameWindow(session, size)

            with starting_up():
                window = display.open_display(open_window)
            window.play(first_level, then)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@options.level
@_windowed
@click.pass_context
def main(context: click.Context, /, **window: Any) -> None:
    """Bum's Rush: grab, swing and splat, alone or with up to three friends."""
    if context.invoked_subcommand is None:
        _open_game(**window)
    elif any(window.values()):
        raise click.UsageError(f"put the options after '{context.invoked_subcommand}'")


main.add_command(bot)
main.add_command(doctor)
main.add_command(drill)
main.add_command(fuzz)
main.add_command(packets)
main.add_command(profiles)
main.add_command(replay_command(_windowed, _open_game))
main.add_command(soak)


@main.command()
@options.level
@_windowed
def host(**window: Any) -> None:
    """Open the game with a room open to the LAN."""
    _open_game(lambda game: game.host_room(), hosting=True, **window)


@main.command()
@_invite
@_windowed
def join(invite: Invite, **window: Any) -> None:
    """Open the game in a room. INVITE is bumsrush://HOST:PORT/CODE, or a code on this LAN."""
    _open_game(lambda game: game.join_room(invite, Wish.SEAT), **window)


@main.command()
@_invite
@_windowed
def watch(invite: Invite, **window: Any) -> None:
    """Open the game in a room, as a spectator."""
    _open_game(lambda game: game.join_room(invite, Wish.WATCH), **window)


@main.command()
@click.option(
    "--computers",
    type=click.Choice([*get_args(Strength), "none"]),
    help="Who plays the empty seats.",
)
@click.option("--wins", type=click.IntRange(1, MOST_WINS), metavar="N", help="First to this many.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="Fix the order of the arenas."
)
@_windowed
def showdown(computers: str | None, wins: int | None, seed: int | None, **window: Any) -> None:
    """Open the game at the set-up of a versus match. What is not given is as it was last time."""
    given = {"computers": computers, "wins": wins, "seed": seed}
    changes: dict[str, Any] = {
        rule: None if value == "none" else value
        for rule, value in given.items()
        if value is not None
    }

    def set_up(game: "NotebookGame") -> None:
        if changes:  # none of which a ranked match allows
            game.showdown.casual = replace(game.showdown.casual, **changes)
            game.showdown.ranked = False
        game.to_showdown()

    _open_game(set_up, **window)


@main.command()
@click.argument("name", metavar="[LEVEL]", required=False)
@_windowed
def edit(name: str | None, **window: Any) -> None:
    """Open the level editor. LEVEL is an id (w1-01), one of your levels, or a file, new or not."""
    from client.editor.manuscript import Manuscript

    if name is not None:
        with options.plain_errors():
            Manuscript.open(name)  # so that a file that is no level is refused before any window
    _open_game(lambda game: game.to_editor(name), **window)


@main.command()
@click.argument("level")
@click.argument("out", metavar="OUT.png", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--trace", type=click.Path(path_type=Path), metavar="FILE", help="State lines to draw."
)
@click.option("--size", type=options.Size(), metavar="WxH", help="The picture's size.")
@click.option("--at", type=options.Point(), help="Draw only what a lone player here would see.")
@options.version
def shot(
    level: str, out: Path, trace: Path | None, size: tuple[int, int] | None, at: complex | None
) -> None:
    """Draw a whole level to a picture, with a run's path over it."""
    with options.plain_errors():
        loaded, states = loader.load(level), read_trace(trace) if trace else []
        window = display.open_offscreen()
    from client.shot import draw

    picture = draw(window, loaded, states, size, at)
    try:
        picture.save(out)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise click.BadParameter(f"cannot write {out}: {reason}", param_hint="OUT.png") from None
