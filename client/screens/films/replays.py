"""The list of recorded runs."""

from datetime import datetime
from functools import partial
from pathlib import Path

from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, PENCIL, Pens
from client.render.drawings import drawing
from client.render.effects import blot
from client.render.puppet import head, pupils
from client.replay.archive import Archive, Archived
from client.replay.background import in_background
from client.screens.films.viewer import watch
from client.screens.kit.menu import Choice, Pager, box_at
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import clock_text, fitting, heading, highlighted, paragraph, written
from client.words import _
from protocol.vocabulary import MAX_SEATS, TICK_RATE

ROWS, FIRST_ROW, ROW = 8, 1020 + 262j, 1580 + 76j


class ReplaysScreen(Screen):
    name = "replays"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        recorder = game.session.recorder
        self._archive = archive = recorder.archive if recorder else Archive()

        def look() -> tuple[list[Archived], set[Path]]:
            if recorder:
                recorder.catch_up()
            replays = archive.replays()
            return replays, {each.path for each in archive.bests(replays).values()}

        self._found = in_background(look)
        self._pager = Pager(ROWS, 1020 + 890j)
        self._rows: list[Archived] = []
        self._bests: set[Path] = set()
        self._only_bests = False

    def refresh(self) -> None:
        back = Choice(_("Back"), self.back, box_at(400 + 890j, 200 + 56j))
        if not self._found.done():
            # Under a key of its own, so that the highlight goes to the newest replay when it comes.
            self.menu.offer([back._replace(key="looking")])
            return
        replays, self._bests = self._found.result()
        self._rows = self._pager.page_of(
            [each for each in replays if each.path in self._bests or not self._only_bests]
        )
        rows = [
            Choice("", partial(self._watch, each.path), box_at(_row(n), ROW), key=each.path)
            for n, each in enumerate(self._rows)
        ]
        only = Choice(_("Best runs only"), self._sift, box_at(1600 + 890j, 400 + 56j))
        sifting = [only._replace(ticked=self._only_bests)] * bool(self._bests)
        self.menu.offer([*rows, *self._pager.choices(), *sifting, back])

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Replays"), 120, 900), 1020 + 110j)
        for number, each in enumerate(self._rows):
            if each.path == self.menu.chosen:
                canvas.put(highlighted(ROW - 18j), _row(number))
            _paint_row(canvas, each, _row(number) - ROW.real / 2, each.path in self._bests)
        if self.menu.choices and not self._rows:
            text = _("Nothing yet. Every run that you play or watch is kept here.")
            canvas.put(paragraph(text, 48, 900, colour=BLUE), 1020 + 480j)
        self._pager.paint(canvas)
        self.menu.paint(canvas, now)
        text = _("The oldest make way for new ones, but never a best run or one that you rename in")
        canvas.put(fitting(text, 28, 1500, PENCIL), 1020 + 950j)
        canvas.put(fitting(str(self._archive.folder), 28, 1500, PENCIL), 1020 + 984j)
        self.paint_prompts(canvas, 1020 + 1035j)

    def _watch(self, path: Path) -> None:
        watch(self.game, lambda: path)

    def _sift(self) -> None:
        self._only_bests = not self._only_bests


def _row(number: int) -> complex:
    return FIRST_ROW + 1j * ROW.imag * number


def _paint_row(canvas: Canvas, replay: Archived, left: complex, best: bool) -> None:
    heading, ending = replay.heading, replay.ending
    title = heading.title if heading.name == replay.path.name else replay.path.stem
    canvas.put(fitting(title, 44, 520, align=0), left + 70)
    began = datetime.fromtimestamp(heading.began)
    canvas.put(written(f"{began:%Y-%m-%d  %H:%M}", 32, PENCIL, align=1), left + ROW.real - 20)
    if ending is None:
        canvas.put(written(_("cut off"), 36, PENCIL, align=0, width=330), left + 810)
        return
    if best:
        canvas.put(drawing("doodles", "star", Pens()), left + 28, 0.5)
    for seat in range(min(ending.players, MAX_SEATS)):
        canvas.put(head(seat, "calm") + pupils("calm"), left + 630 + 42 * seat + 3j, 0.7)
    if ending.cleared_in:
        text, colour = _("best: {time}") if best else _("cleared in {time}"), GREEN
    else:
        text, colour = _("stopped at {time}"), PENCIL
    time = clock_text((ending.cleared_in or ending.length) / TICK_RATE, 2)
    canvas.put(written(text.format(time=time), 38, colour, align=0, width=320), left + 810)
    canvas.put(blot(0, 0), left + 1170, 0.32)
    canvas.put(written(str(ending.deaths), 36, align=0, width=90), left + 1200)
