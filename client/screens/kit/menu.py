"""A set of choices that keys, a pad and the mouse all drive in the same way."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from client.input.menu import DIRECTIONS, MenuAction
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import PENCIL, Pens
from client.render.drawings import drawing
from client.screens.kit.writing import highlighted, unscaled, written
from client.words import _
from levels.polygons import Box, box_round

SWIPE_S = 0.14  # for the highlighter to cross a choice
TEXT_SHARE, MOST_SHARE = 0.66, 0.8  # of a row's height: as a rule, and when enlarged


Item = TypeVar("Item")


class Entry(NamedTuple):
    """A choice that has no place yet."""

    label: str
    act: Callable[[], None]
    ticked: bool | None = None


class Choice(NamedTuple):
    label: str  # empty if its screen draws it
    act: Callable[[], None]
    box: Box
    ticked: bool | None = None
    flush: bool = False  # set from the left, past a tick box, instead of centred
    key: Hashable = None  # what it is known by as a menu changes, if not by its label


def text_size(row_height: float) -> float:
    return min(lettering.enlarged(row_height * TEXT_SHARE), row_height * MOST_SHARE)


def box_at(centre: complex, size: complex) -> Box:
    return box_round([centre - size / 2, centre + size / 2])


def column(
    first: complex, size: complex, entries: Sequence[Entry], flush: bool = False
) -> list[Choice]:
    return [
        Choice(label, act, box_at(first + 1j * size.imag * row, size), ticked, flush)
        for row, (label, act, ticked) in enumerate(entries)
    ]


class Menu:
    def __init__(self, choices: Sequence[Choice], selected: int = 0) -> None:
        self.choices, self.selected = choices, selected
        self.moved = False  # by the player
        self._shown: tuple[Hashable, float] = (None, 0.0)

    @property
    def chosen(self) -> Hashable:
        return _key(self.choices[self.selected]) if self.choices else None

    def offer(self, choices: Sequence[Choice]) -> None:
        """Replaces the choices. The highlight stays with its own, or else goes to the first."""
        chosen, self.choices = self.chosen, choices
        self.select(chosen)

    def select(self, key: Hashable) -> None:
        keys = [_key(choice) for choice in self.choices]
        if keys[self.selected : self.selected + 1] != [key]:
            self.selected = keys.index(key) if key in keys else 0

    def command(self, action: MenuAction) -> None:
        if action is MenuAction.CONFIRM:
            self.choices[self.selected].act()
        elif action in DIRECTIONS:
            self._move(DIRECTIONS[action])

    def point(self, at: complex) -> bool:
        """Selects the choice under the pointer, and says whether there is one."""
        for number, choice in enumerate(self.choices):
            if choice.box.holds(at):
                self.selected, self.moved = number, True
                return True
        return False

    def drag(self, at: complex) -> None:
        """The pointer has moved with its button down."""
        self.point(at)

    def click(self, at: complex) -> None:
        if self.point(at):
            self.command(MenuAction.CONFIRM)

    def _move(self, way: complex) -> None:
        """To the nearest choice that way, or round to the far end if there is none."""
        self.moved, self._shown = True, (None, 0.0)  # swiped afresh, even with nowhere to go
        here = self.choices[self.selected].box.centre
        offsets = {n: (self._spot(it.box, here) - here) / way for n, it in enumerate(self.choices)}
        ahead = [n for n, offset in offsets.items() if offset.real > 1]
        self.selected = min(
            ahead or offsets, key=lambda n: offsets[n].real + 2 * abs(offsets[n].imag)
        )

    def _spot(self, box: Box, here: complex) -> complex:
        """Where a choice counts as being, for a move from `here`."""
        return box.centre

    def paint(self, canvas: Canvas, now: float) -> None:
        if self._shown[0] != self.chosen:
            self._shown = (self.chosen, now)
        swiped = min(1.0, 0.3 + (now - self._shown[1]) / SWIPE_S)
        for number, (label, _act, box, ticked, flush, _known_as) in enumerate(self.choices):
            if not label:
                continue
            room = box.size.real - (20 if ticked is None and not flush else 80)
            size = lettering.fitted(label, text_size(box.size.imag), room)
            width = lettering.measure(label, size)
            centre = box.centre + (0 if ticked is None else 26)
            if flush:
                centre = complex(box.left + 64 + width / 2, box.centre.imag)
            if number == self.selected:
                stroke = highlighted(complex(width + 16, size * 0.9))
                start = centre - (1 - swiped) * width / 2
                canvas.put(stroke, start, (1 + swiped) / 2, skew=(swiped - 1) / 2)
            canvas.put(unscaled(label, size), centre)
            if ticked is not None:
                paint_checkbox(canvas, centre - width / 2 - 42, "tick" * ticked)


def _key(choice: Choice) -> Hashable:
    return choice.label if choice.key is None else choice.key


class Pager:
    """Shows a list that changes under it, a page at a time."""

    def __init__(self, size: int, at: complex) -> None:
        self._size, self._at = size, at
        self._page, self._pages = 0, 1

    @property
    def needed(self) -> bool:
        return self._pages > 1

    def page_of(self, items: Sequence[Item]) -> list[Item]:
        self._pages = max(1, -(-len(items) // self._size))
        self._page = min(self._page, self._pages - 1)
        return list(items[self._page * self._size :][: self._size])

    def choices(self) -> list[Choice]:
        return [
            Choice(label, partial(self._turn, way), box_at(self._at + 160 * way, 170 + 56j))
            for label, way in ((_("Previous"), -1), (_("Next"), 1))
            if self.needed
        ]

    def paint(self, canvas: Canvas) -> None:
        if self.needed:
            canvas.put(written(f"{self._page + 1} / {self._pages}", 32, PENCIL), self._at)

    def _turn(self, way: int) -> None:
        self._page = (self._page + way) % self._pages


def paint_checkbox(canvas: Canvas, at: complex, mark: str, scale: float = 1.0) -> None:
    """`mark` is "tick", "cross" or nothing."""
    for name in filter(None, ("box", mark)):
        canvas.put(drawing("things", name, Pens()), at, scale)
