"""Plays a replay, and makes GIFs of it."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from client.render.canvas import Canvas
from client.replay import file
from client.replay.background import in_background
from client.replay.file import Replay
from client.replay.gif import Export
from client.replay.projector import Projector
from client.replay.span import MAX_GIF_S, Span, marked
from client.screens.films.cinema import Button, Cinema, WaitingCard
from client.screens.kit.screen import Game
from client.screens.kit.writing import banner
from client.words import _
from levels.files import data_folder
from protocol.vocabulary import TICK_RATE

NOTE_S = 8.0
LEAD_IN = 2 * TICK_RATE  # ticks before a death or a checkpoint, to see how it came about

log = logging.getLogger(__name__)


def watch(game: Game, find: Callable[[], Path]) -> None:
    """`find` may wait, and may raise ReplayError."""
    replay = in_background(lambda: file.read(find()))
    game.cover(WaitingCard(game, _("Replay"), replay, partial(ViewerScreen, game)))


class ViewerScreen(Cinema):
    name = "replay"

    def __init__(self, game: Game, replay: Replay, place: float = 0.0) -> None:
        super().__init__(game, Projector(replay.film, place))
        self._replay = replay
        self._start: float | None = None
        self._end: float | None = None
        self._asked: Span | None = None  # of the GIF that is being made
        self._export: Export | None = None
        self._note, self._note_left = "", 0.0
        if replay.ending is None:
            self._tell(_("This replay was cut off. It plays up to the cut."))

    def buttons(self) -> Sequence[Button]:
        if self._drawing:
            return [("gif", _("Cancel"), self.back)]
        return [
            self.play_button(),
            ("step back", _("Step back"), partial(self.step, -1)),
            ("step", _("Step on"), partial(self.step, 1)),
            ("mark", _("Next mark"), self._to_next_mark),
            ("slower", _("Slower"), partial(self.change_speed, -1)),
            ("faster", _("Faster"), partial(self.change_speed, 1)),
            ("start", _("GIF start"), self._mark_start),
            ("end", _("GIF end"), self._mark_end),
            ("gif", _("Save GIF"), self._ask_for_gif),
            ("back", _("Back"), self.back),
        ]

    def back(self) -> None:
        if self._drawing:
            self._asked, self._export, self._note_left = None, None, 0.0
        else:
            super().back()

    def seek(self, place: float) -> None:
        if not self._drawing:
            super().seek(place)

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        if not self._drawing:
            self.roll(seconds)
        if self._asked:
            self._go_on_with_gif(canvas, self._asked)
        previewed = self.menu.chosen == "gif" or (self._start, self._end) != (None, None)
        self.paint_film(canvas, now, self._asked or (self._span() if previewed else None))
        if self._note_left > 0:
            self._note_left -= seconds
            canvas.put(banner(self._note), 1040 + 100j)

    @property
    def _drawing(self) -> bool:
        return self._asked is not None and not (self._export and self._export.saved)

    def _span(self) -> Span:
        return marked(self._start, self._end, self.place, self.projector.film.length, self.speed)

    def _to_next_mark(self) -> None:
        film = self.projector.film
        places = [at - LEAD_IN for at, _event in (*film.deaths, *film.checkpoints)]
        self.seek(min((at for at in places if at > self.place), default=0))

    def _mark_start(self) -> None:
        self._start = self.place
        if self._end is not None and self._end <= self.place:
            self._end = None
        self._mind_the_limit()

    def _mark_end(self) -> None:
        self._end = self.place
        if self._start is not None and self._start >= self.place:
            self._start = None
        self._mind_the_limit()

    def _mind_the_limit(self) -> None:
        if self._end is not None and self._span().end < self._end:
            self._tell(_("A GIF lasts at most {seconds} seconds.").format(seconds=MAX_GIF_S))

    def _ask_for_gif(self) -> None:
        if self._asked is None:
            self._asked, self.paused = self._span(), True

    def _go_on_with_gif(self, canvas: Canvas, span: Span) -> None:
        if (export := self._export) is None:
            seconds = f"{span.start / TICK_RATE:.1f}-{span.end / TICK_RATE:.1f}s-{self.speed:g}x"
            path = data_folder() / "gifs" / f"{self._replay.path.stem}-{seconds}.gif"
            export = self._export = Export(canvas.context, self.projector, span, path, self.speed)
        if export.saved is None:
            export.draw_frame()
            self._tell(_("Drawing the GIF: {share:.0%}").format(share=export.share_drawn))
        elif not export.saved.done():
            self._tell(_("Saving the GIF..."))
        else:
            self._asked = self._export = None
            try:
                export.saved.result()
                self._tell(_("Saved in {folder}").format(folder=export.path.parent))
            except OSError as error:
                self._tell(_("Not saved: {reason}").format(reason=error.strerror))
            log.info("GIF: %s", self._note)

    def _tell(self, note: str) -> None:
        self._note, self._note_left = note, NOTE_S
