"""What hostd's commands share: exit codes, refusals, and output that may be cut short."""

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

import click

if TYPE_CHECKING:
    from levels.schema import Level

CHECK_FAILED, BAD_INPUT = 1, 2
MAX_JOBS = 60  # Windows allows no larger a pool

version = click.version_option(package_name="bumsrush", prog_name="bumsrush-hostd")
levels_argument = click.argument("names", metavar="[LEVEL]...", nargs=-1)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    default=min(os.cpu_count() or 1, MAX_JOBS),
    metavar="N",
    help="How many cores to use.  [default: all]",
)


def refuse(message: str, status: int = BAD_INPUT) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(status)


def load_level(name: str, players: int | None = None) -> "Level":
    """Refuses one that does not load, or that has no room for so many."""
    from levels import loader
    from levels.faults import LevelError

    shown = click.format_filename(name)
    try:
        level = loader.load(name)
    except LevelError as error:
        others = len(error.faults) - 1
        more = f" (and {others} more, which `bumsrush-hostd check` lists)" if others else ""
        refuse(error.faults[0].describe(shown) + more)
    if players and players > level.max_players:
        refuse(f"{shown}: error: the level's maxPlayers is {level.max_players}")
    return level


def stream(lines: Iterable[bytes]) -> None:
    """Flushes each to stdout. The program ends quietly once the reader has all that it wants."""
    try:
        for line in lines:
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    except OSError as error:
        # Without this, Python would flush again on exit, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit()
        refuse(f"error: {error.strerror or error}")
