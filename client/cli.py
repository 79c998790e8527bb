"""The `bumsrush` command. arcade is imported late, so that --help and errors need no display."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from client import display, options
from client.bot_command import bot
from client.drill.command import drill
from client.fuzz.command import fuzz
from client.packets_command import packets
from client.trace_file import read_trace
from levels import loader
from protocol.invites import Invite, parse_invite
from protocol.rooms import Wish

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
    level: str | None = None,
    size: tuple[int, int] | None,
    trace: bool,
    bind: str | None,
    capture: Path | None,
) -> None:
    options.log_to_stderr(chatty=trace)
    with options.plain_errors():
        first_level = None if level is None else loader.load(level)
        if not display.has_screen():
            raise display.no_screen()
        from client.session.session import Session

        # hostd starts now, and loads while this process loads arcade.
        with (
            options.open_capture(capture) as recorder,
            Session(sys.stdout.buffer if trace else None, bind=bind, capture=recorder) as session,
        ):

            def open_window() -> Any:
                from client.window import GameWindow

                return GameWindow(session, size)

            display.open_display(open_window).play(first_level, then)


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
main.add_command(drill)
main.add_command(fuzz)
main.add_command(packets)


@main.command()
@options.level
@_windowed
def host(**window: Any) -> None:
    """Open the game with a room open to the LAN."""
    _open_game(lambda game: game.host_room(), **window)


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
