"""`bumsrush soak`."""

import random
import signal
import sys
from functools import partial
from pathlib import Path

import click
import orjson

from client import options

MAX_ROOMS = 32  # a relay allows one address 320 connections, and a full room has eight
LEAST_S, MOST_S = 10, 24 * 3600


@click.command(context_settings={"show_default": True})
@click.option(
    "--rooms", type=click.IntRange(1, MAX_ROOMS), default=8, metavar="N", help="How many."
)
@click.option(
    "--seconds", type=click.IntRange(LEAST_S, MOST_S), default=1800, metavar="S", help="How long."
)
@click.option(
    "--kill-every",
    type=click.IntRange(2, MOST_S),
    default=20,
    metavar="S",
    help="Kill a host this often, in each room in turn.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**53),
    metavar="N",
    help="Decides the levels, and who comes and goes; random by default.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the report and every log here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
@options.version
def soak(
    rooms: int, seconds: int, kill_every: int, seed: int | None, out: Path | None, as_json: bool
) -> None:
    """Run rooms of bots on one relay for a long time, while they join, leave and are killed.

    Fails on a crash, a lost or doubled result, an orphan process or growing memory. It starts a
    relay of its own, and everything stays on loopback.
    """
    from client.drill.party import StuckError
    from client.soak import report
    from client.soak.run import Plan, run

    plan = Plan(rooms, seconds, kill_every, random.randrange(10_000) if seed is None else seed, out)
    say = partial(click.echo, err=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if out:
            out.mkdir(parents=True, exist_ok=True)
        found = report.document(run(plan, say))
        as_bytes = orjson.dumps(found)
        click.echo(as_bytes if as_json else report.text(found))
        if out:
            (out / "report.json").write_bytes(as_bytes)
    except OSError as error:
        say(f"error: {error.filename or 'the soak'}: {error.strerror or error}")
        sys.exit(2)
    except StuckError as error:
        say(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        say("Interrupted, so there is no verdict.")
        sys.exit(options.INTERRUPTED)
    sys.exit(0 if found["passed"] else 1)
