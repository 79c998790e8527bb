"""A film's length as a line to scrub along, with its deaths and checkpoints marked."""

from collections.abc import Callable, Sequence

from client.input.menu import MenuAction
from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, HIGHLIGHTER, INK, PENCIL
from client.render.effects import blot
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.replay.film import Film
from client.replay.span import Span
from client.screens.kit.menu import Choice, Menu, box_at
from protocol.vocabulary import MAX_SEATS

START, WIDTH = 300 + 936j, 1320.0
BAR = "bar"  # its key among the choices
MARK_GAP = 6  # px: closer marks would only hide one another


class SeekBar:
    def __init__(self, film: Film) -> None:
        self.box = box_at(START + WIDTH / 2 - 8j, WIDTH + 50 + 64j)
        self._length = max(1, film.length)
        sketch = Sketch("seek bar")
        sketch.line(START, START + WIDTH, PENCIL, 4, grain=0.4)
        self._line, self._knob = sketch.done(), _knob()
        flag = _flag()
        deaths = {self._slot(at): event.seat % MAX_SEATS for at, event in film.deaths}
        self._marks = [
            *((flag, slot, 1.0) for slot in {self._slot(at) for at, _event in film.checkpoints}),
            *((blot(seat, 0), slot - 22j, 0.27) for slot, seat in deaths.items()),
        ]

    def place_at(self, point: complex) -> float:
        return min(max(0.0, (point - START).real / WIDTH), 1.0) * self._length

    def paint(self, canvas: Canvas, place: float, chosen: bool, span: Span | None = None) -> None:
        if span:
            ends = straight(self._at(span.start), self._at(span.end) + 1)
            canvas.put(stroke_mark(ends, HIGHLIGHTER.faded(1.7), (30, 30), (False, False)))
        canvas.put(self._line)
        canvas.put(stroke_mark(straight(START, self._at(place) + 1), BLUE, (7, 7)))
        for picture, at, scale in self._marks:
            canvas.put(picture, at, scale)
        if chosen:
            canvas.put(stroke_mark(straight(-1, 1), HIGHLIGHTER, (46, 46)), self._at(place))
        canvas.put(self._knob, self._at(place), 1.0 if chosen else 0.75)

    def _at(self, place: float) -> complex:
        return START + WIDTH * min(1.0, place / self._length)

    def _slot(self, place: float) -> complex:
        at = self._at(place)
        return at - at.real % MARK_GAP


class BarMenu(Menu):
    """The bar, over a row of buttons. On the bar, left and right move through the film."""

    def __init__(
        self, bar: SeekBar, seek: Callable[[float], None], nudge: Callable[[int], None]
    ) -> None:
        super().__init__([])
        self._bar, self._seek, self._nudge = bar, seek, nudge
        self._button, self._scrubbing = 1, False

    def lay_out(self, on_bar: Callable[[], None], buttons: Sequence[Choice]) -> None:
        self.offer([Choice("", on_bar, self._bar.box, key=BAR), *buttons])

    def command(self, action: MenuAction) -> None:
        way = {MenuAction.LEFT: -1, MenuAction.RIGHT: 1}.get(action)
        buttons = len(self.choices) - 1
        if action in (MenuAction.UP, MenuAction.DOWN):
            self._button = self.selected or self._button
            self.selected = 0 if self.selected else min(self._button, buttons)
        elif way is None:
            super().command(action)
        elif self.selected:
            self.selected = 1 + (self.selected - 1 + way) % buttons
        else:
            self._nudge(way)

    def click(self, at: complex) -> None:
        self._scrubbing = self.point(at) and self.chosen == BAR
        if self._scrubbing:
            self.drag(at)
        else:
            super().click(at)

    def drag(self, at: complex) -> None:
        if self._scrubbing:
            self._seek(self._bar.place_at(at))


def _knob() -> Drawing:
    sketch = Sketch("knob")
    sketch.disc(0j, 12 + 12j, BLUE)
    sketch.ring(0j, 13 + 13j, INK)
    return sketch.done()


def _flag() -> Drawing:
    sketch = Sketch("flag")
    sketch.fill([-38j, 24 - 29j, -20j], GREEN)
    sketch.line(4j, -39j, INK)
    return sketch.done()
