"""`bumsrush replay`. What needs arcade or numpy is imported late, as for the other commands."""

import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from client import display, options
from client.replay.span import MAX_GIF_S, Span
from protocol.vocabulary import TICK_RATE

if TYPE_CHECKING:
    from client.replay.film import Film
    from client.screens.kit.screen import Game


class Time(click.ParamType[float]):
    """In seconds, or as the viewer shows it. The command is given ticks."""

    name = "S"

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        match = re.fullmatch(r"\s*(?:(\d{1,4}):)?(\d{1,9}(?:[.,]\d*)?|\.\d+)\s*s?\s*", value)
        if not match:
            self.fail(f"{value!r} is not a time such as 12.5 or 1:05")
        return (60 * int(match[1] or 0) + float(match[2].replace(",", "."))) * TICK_RATE


def replay_command(
    windowed: Callable[[options.Command], options.Command], open_game: Callable[..., None]
) -> click.Command:
    @click.command()
    @click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
    @click.option(
        "--gif",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="OUT",
        help=f"Open no window, and write a GIF of up to {MAX_GIF_S} s.",
    )
    @click.option("--from", "start", type=Time(), help="Begin at this time.")
    @click.option("--to", "end", type=Time(), help="End the GIF at this time.")
    @windowed
    def replay(
        path: Path, gif: Path | None, start: float | None, end: float | None, **window: Any
    ) -> None:
        """Watch a recorded run, or make a GIF of it."""
        from client.replay import file

        if end is not None and not gif:
            raise click.UsageError("--to needs --gif")
        if gif and any(window.values()):
            raise click.UsageError("--gif opens no window, so it takes only --from and --to")
        if gif and gif.resolve() == path.resolve():
            raise click.BadParameter("that is the replay itself", param_hint="--gif")
        try:
            loaded = file.read(path)
        except file.ReplayError as error:
            click.echo(error, err=True)
            sys.exit(2)
        if start and start >= loaded.film.length:
            message = f"the replay is only {loaded.film.length / TICK_RATE:.2f} s long"
            raise click.BadParameter(message, param_hint="--from")
        if gif:
            _export(loaded.film, _span(start or 0.0, end, loaded.film.length), gif)
            return

        def watch(game: "Game") -> None:
            from client.screens.films.viewer import ViewerScreen

            game.cover(ViewerScreen(game, loaded, start or 0.0))

        open_game(watch, **window)

    return replay


def _span(start: float, end: float | None, length: int) -> Span:
    furthest = start + MAX_GIF_S * TICK_RATE
    if end is not None and end <= start:
        raise click.BadParameter("it must be later than --from", param_hint="--to")
    if end is not None and min(end, length) > furthest + 1e-6:
        raise click.BadParameter(f"a GIF is at most {MAX_GIF_S} s long", param_hint="--to")
    return Span(start, min(end or math.inf, length, furthest))


def _export(film: "Film", span: Span, out: Path) -> None:
    with options.plain_errors():
        window = display.open_offscreen()
    from client.replay.gif import Export
    from client.replay.projector import Projector
    from client.shot import label_with_usual_keys

    projector = Projector(film)
    label_with_usual_keys(projector.stage)
    export = Export(window.ctx, projector, span, out)
    while export.saved is None:
        export.draw_frame(wait=True)
    try:
        export.saved.result()
    except OSError as error:
        message = f"cannot write {out}: {error.strerror}"
        raise click.BadParameter(message, param_hint="--gif") from None
    start, end, length = (ticks / TICK_RATE for ticks in (*span, film.length))
    click.echo(f"{out}: {start:.1f} to {end:.1f} s, of {length:.1f} s")
