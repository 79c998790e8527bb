"""A set of choices that keys, a pad and the mouse all drive in the same way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from client.input.menu import DIRECTIONS, MenuAction
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.screens.writing import highlighted, written
from levels.polygons import Box, box_round

SWIPE_S = 0.14  # for the highlighter to cross a choice
TEXT_SHARE = 0.66  # of a row's height


class Choice(NamedTuple):
    label: str  # empty if its screen draws it
    act: Callable[[], None]
    box: Box
    ticked: Callable[[], bool] | None = None


def box_at(centre: complex, size: complex) -> Box:
    return box_round([centre - size / 2, centre + size / 2])


def column(
    first: complex, size: complex, entries: Sequence[tuple[str, Callable[[], None]]]
) -> list[Choice]:
    return [
        Choice(label, act, box_at(first + 1j * size.imag * row, size))
        for row, (label, act) in enumerate(entries)
    ]


class Menu:
    def __init__(self, choices: Sequence[Choice], selected: int = 0) -> None:
        self.choices, self.selected = choices, selected
        self._shown: tuple[int, float] = (-1, 0.0)

    def command(self, action: MenuAction) -> None:
        if action is MenuAction.CONFIRM:
            self.choices[self.selected].act()
        elif action in DIRECTIONS:
            self._move(DIRECTIONS[action])

    def point(self, at: complex) -> bool:
        """Selects the choice under the pointer, and says whether there is one."""
        for number, choice in enumerate(self.choices):
            if choice.box.holds(at):
                self.selected = number
                return True
        return False

    def click(self, at: complex) -> None:
        if self.point(at):
            self.command(MenuAction.CONFIRM)

    def _move(self, way: complex) -> None:
        """To the nearest choice that way, or round to the far end if there is none."""
        here = self.choices[self.selected].box.centre
        offsets = {n: (choice.box.centre - here) / way for n, choice in enumerate(self.choices)}
        ahead = [n for n, offset in offsets.items() if offset.real > 1]
        self.selected = min(
            ahead or offsets, key=lambda n: offsets[n].real + 2 * abs(offsets[n].imag)
        )

    def paint(self, canvas: Canvas, now: float) -> None:
        if self._shown[0] != self.selected:
            self._shown = (self.selected, now)
        swiped = min(1.0, 0.3 + (now - self._shown[1]) / SWIPE_S)
        for number, (label, _, box, ticked) in enumerate(self.choices):
            if not label:
                continue
            size = lettering.fitted(label, box.size.imag * TEXT_SHARE, box.size.real - 80)
            width = lettering.measure(label, size)
            centre = complex(box.left + 64 + width / 2, box.centre.imag) if ticked else box.centre
            if number == self.selected:
                stroke = highlighted(complex(width + 16, size * 0.9))
                start = centre - (1 - swiped) * width / 2
                canvas.put(stroke, start, (1 + swiped) / 2, skew=(swiped - 1) / 2)
            canvas.put(written(label, size), centre)
            if ticked:
                paint_checkbox(canvas, complex(box.left + 22, centre.imag), "tick" * ticked())


def paint_checkbox(canvas: Canvas, at: complex, mark: str, scale: float = 1.0) -> None:
    """`mark` is "tick", "cross" or nothing."""
    for name in filter(None, ("box", mark)):
        canvas.put(drawing("things", name, Pens()), at, scale)
