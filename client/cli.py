"""The `bumsrush` command. arcade is imported late, so that --help and errors need no display."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from client import display
from client.display import DisplayError
from client.trace_file import TraceError, read_trace
from levels import loader
from levels.faults import LevelError

SIZE_LIMITS = (64, 8192)  # px each way


class Size(click.ParamType[tuple[int, int]]):
    name = "WxH"

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[int, int]:
        least, most = SIZE_LIMITS
        match = re.fullmatch(r"\s*(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})\s*", value, re.IGNORECASE)
        if not match or not all(least <= int(side) <= most for side in match.groups()):
            self.fail(f"{value!r} is not a size such as 1280x720, from {least} to {most} each way")
        return int(match[1]), int(match[2])


class Point(click.ParamType[complex]):
    name = "X,Y"

    def convert(self, value: Any, param: Any, ctx: Any) -> complex:
        number = r"\s*(-?\d{1,9}(?:\.\d*)?)\s*"
        if not (match := re.fullmatch(f"{number},{number}", value)):
            self.fail(f"{value!r} is not a point such as 1200,800")
        return complex(float(match[1]), float(match[2]))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (LevelError, TraceError, DisplayError) as error:
        click.echo(error, err=True)
        sys.exit(2)


_version = click.version_option(package_name="bumsrush")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--level", metavar="LEVEL", help="Go straight to this level: an id (w1-01) or a file."
)
@click.option("--size", type=Size(), metavar="WxH", help="The window's size, such as 1280x720.")
@click.option("--trace", is_flag=True, help="Print a state line for each snapshot.")
@_version
@click.pass_context
def main(
    context: click.Context, level: str | None, size: tuple[int, int] | None, trace: bool
) -> None:
    """Bum's Rush: grab, swing and splat, alone or with up to three friends."""
    if context.invoked_subcommand:
        if level or size or trace:
            raise click.UsageError(f"put the options after '{context.invoked_subcommand}'")
        return
    logging.basicConfig(format="%(message)s")
    logging.getLogger("client").setLevel(logging.INFO if trace else logging.WARNING)
    with _plain_errors():
        first_level = None if level is None else loader.load(level)
        if not display.has_screen():
            raise display.no_screen()
        from client.session.session import Session

        # hostd starts now, and loads while this process loads arcade.
        with Session(sys.stdout.buffer if trace else None) as session:

            def open_window() -> Any:
                from client.window import GameWindow

                return GameWindow(session, size)

            display.open_display(open_window).play(first_level)


@main.command()
@click.argument("level")
@click.argument("out", metavar="OUT.png", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--trace", type=click.Path(path_type=Path), metavar="FILE", help="State lines to draw."
)
@click.option("--size", type=Size(), metavar="WxH", help="The picture's size.")
@click.option("--at", type=Point(), help="Draw only what a lone player here would see.")
@_version
def shot(
    level: str, out: Path, trace: Path | None, size: tuple[int, int] | None, at: complex | None
) -> None:
    """Draw a whole level to a picture, with a run's path over it."""
    with _plain_errors():
        loaded, states = loader.load(level), read_trace(trace) if trace else []
        if not display.has_screen():
            os.environ["ARCADE_HEADLESS"] = "1"

        def open_window() -> Any:
            from client.shot import open_hidden_window

            return open_hidden_window()

        window = display.open_display(open_window)
    from client.shot import draw

    picture = draw(window, loaded, states, size, at)
    try:
        picture.save(out)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise click.BadParameter(f"cannot write {out}: {reason}", param_hint="OUT.png") from None
