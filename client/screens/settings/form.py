"""Rows of switches, sliders and pickers, that keys, a pad and the mouse all work."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from client.feel.responses import Occasion
from client.input.menu import Command, MenuAction
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, WHITE
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.screens.kit.menu import Choice, Menu, box_at, paint_checkbox
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import fitting, highlighted, paragraph, unscaled, written
from client.words import _
from levels.polygons import Box

TEXT_SIZE = 44.0
TITLE_SHARE = 0.5  # of a row's width: the rest is for its control
READOUT = 130.0  # px beside a slider
SIDEWAYS = {MenuAction.LEFT: -1, MenuAction.RIGHT: 1}
BACK, HINT, PROMPTS = box_at(1020 + 1012j, 300 + 72j), 1020 + 905j, 1540 + 1016j


class Dial(NamedTuple):
    """One of several values. A slider stops at its ends, and a picker goes round."""

    options: Mapping[Any, str]  # how each is shown
    value: Any
    choose: Callable[[Any], None]
    slides: bool = False

    @property
    def place(self) -> int:
        values = list(self.options)
        if self.value in values:
            return values.index(self.value)
        numeric = isinstance(self.value, int | float)  # a file may hold one between two notches
        return values.index(min(values, key=lambda it: abs(it - self.value))) if numeric else 0

    def turn_to(self, place: int) -> None:
        values = list(self.options)
        place = min(max(0, place), len(values) - 1) if self.slides else place % len(values)
        if values[place] != self.value:
            self.choose(values[place])


def percentages(least: float = 0.0, most: float = 1.0, step: int = 5) -> dict[float, str]:
    notches = range(round(least * 100), round(most * 100) + 1, step)
    return {it / 100: _("{number}%").format(number=it) for it in notches}


class Row(NamedTuple):
    """A dial, or a switch if it is `ticked` or not, or else a way to another page."""

    title: str
    hint: str
    does: Dial | Callable[[], None]
    ticked: bool | None = None


def _control(row: Box) -> tuple[complex, complex]:
    """Its left end and its right."""
    middle = 1j * row.centre.imag
    return row.left + row.size.real * TITLE_SHARE + 40 + middle, row.right - 30 + middle


class DialMenu(Menu):
    """On a dial, left and right turn it."""

    def __init__(self) -> None:
        super().__init__([])
        self.dials: dict[Hashable, Dial] = {}
        self._sliding = False

    def command(self, action: MenuAction) -> None:
        dial = self.dials.get(self.chosen)
        if dial and action in SIDEWAYS:
            dial.turn_to(dial.place + SIDEWAYS[action])
        else:
            super().command(action)

    def click(self, at: complex) -> None:
        dial = self.dials.get(self.chosen) if self.point(at) else None
        start, end = _control(self.choices[self.selected].box)
        on_control = at.real > start.real - 40
        self._sliding = bool(dial and dial.slides and on_control)
        if self._sliding:
            self.drag(at)
        elif dial and on_control and at.real < (start + (end - start) / 4).real:
            dial.turn_to(dial.place - 1)
        else:
            super().click(at)

    def drag(self, at: complex) -> None:
        if self._sliding and (dial := self.dials.get(self.chosen)):
            start, end = _control(self.choices[self.selected].box)
            share = (at - start).real / (end - READOUT - start).real
            dial.turn_to(round(share * (len(dial.options) - 1)))


class Form(Screen):
    first_row: complex
    row_size = 1480 + 80j

    def __init__(self, game: Game, menu: DialMenu | None = None) -> None:
        super().__init__(game)
        self.menu = self._menu = menu or DialMenu()
        self._rows: list[tuple[Row, Box]] = []

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    def other_choices(self) -> Sequence[Choice]:
        return []

    def refresh(self) -> None:
        self._rows = [
            (row, box_at(self.first_row + 1j * self.row_size.imag * place, self.row_size))
            for place, row in enumerate(self.rows())
        ]
        self._menu.dials = {
            it.title: self._notched(it.does) for it, _box in self._rows if type(it.does) is Dial
        }
        choices = [Choice("", _confirming(row), box, key=row.title) for row, box in self._rows]
        self.menu.offer([*choices, *self.other_choices(), Choice(_("Back"), self.back, BACK)])

    def _notched(self, dial: Dial) -> Dial:
        """A slider clicks at each notch."""

        def choose(value: object) -> None:
            dial.choose(value)
            self.game.senses.answer(Occasion.SLIDE)

        return dial._replace(choose=choose) if dial.slides else dial

    def command(self, command: Command) -> None:
        super().command(command)
        if self.game.screen is self:  # the next may come in the same frame
            self.refresh()

    def paint_form(self, canvas: Canvas, now: float) -> None:
        for row, box in self._rows:
            room = box.size.real * TITLE_SHARE - 20
            size, left = (
                lettering.fitted(row.title, lettering.enlarged(TEXT_SIZE), room),
                box.left + 30,
            )
            if row.title == self.menu.chosen:
                width = lettering.measure(row.title, size)
                at = complex(left + width / 2, box.centre.imag)
                canvas.put(highlighted(complex(width + 16, size * 0.9)), at)
                canvas.put(paragraph(row.hint, 32, 1460, 2, BLUE), HINT)
            canvas.put(unscaled(row.title, size, align=0), complex(left, box.centre.imag))
            if row is not self._rows[0][0]:
                canvas.put(_rule(box.size.real - 60), complex(left, box.top), opacity=0.3)
            _paint_control(canvas, row, *_control(box))
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, PROMPTS)


def _confirming(row: Row) -> Callable[[], None]:
    if isinstance(dial := row.does, Dial):
        return lambda: dial.turn_to(dial.place + (not dial.slides))
    return dial


def _paint_control(canvas: Canvas, row: Row, start: complex, end: complex) -> None:
    if not isinstance(dial := row.does, Dial):
        if row.ticked is None:
            canvas.put(_arrow(), start + 14)
        else:
            paint_checkbox(canvas, start + 14, "tick" * row.ticked, 1.15)
        return
    shown = list(dial.options.values())[dial.place]
    if dial.slides:
        knob = start + (end - READOUT - start) * dial.place / (len(dial.options) - 1)
        canvas.put(_track((end - READOUT - start).real), start)
        canvas.put(stroke_mark(straight(start, knob + 1), BLUE, (8, 8)))
        canvas.put(_knob(), knob)
        canvas.put(written(shown, 38, BLUE, align=1, width=READOUT - 30), end)
    else:
        canvas.put(_pointer(), start + 10, -1)
        canvas.put(fitting(shown, 42, (end - start).real - 90, BLUE), (start + end) / 2)
        canvas.put(_pointer(), end - 10)


@cache
def _rule(length: float) -> Drawing:
    sketch = Sketch("rule")
    sketch.line(0j, length + 0j, PENCIL, 1.5, grain=0.5)
    return sketch.done()


@cache
def _track(length: float) -> Drawing:
    sketch = Sketch("track")
    sketch.line(0j, length + 0j, PENCIL, 3, grain=0.4)
    for notch in range(5):
        sketch.line(length * notch / 4 - 9j, length * notch / 4 + 9j, PENCIL, 2)
    return sketch.done()


@cache
def _knob() -> Drawing:
    sketch = Sketch("slider")
    sketch.disc(0j, 16 + 16j, WHITE)
    sketch.ring(0j, 16 + 16j, INK)
    sketch.disc(0j, 7 + 7j, BLUE)
    return sketch.done()


@cache
def _pointer() -> Drawing:
    sketch = Sketch("pointer")
    sketch.fill([-10 - 15j, 12 + 0j, -10 + 15j], INK)
    return sketch.done()


@cache
def _arrow() -> Drawing:
    sketch = Sketch("onward")
    for tail in (-20 + 0j, 14 - 13j, 14 + 13j):
        sketch.line(tail, 30 + 0j, BLUE, 4)
    return sketch.done()
