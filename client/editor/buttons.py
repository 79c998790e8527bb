"""The one kind of control that the editor's panels are made of."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from client.editor.markings import patch, ruled
from client.input.text_field import TextField
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import BLUE, CARD, COFFEE, INK, PENCIL, STICKY, WHITE, Colour
from client.render.sketch import Drawing
from client.screens.kit.menu import paint_checkbox
from client.screens.kit.writing import block_of, lines_of, round_caret, shortened, unscaled
from levels.framing import STAGE
from levels.polygons import Box

TEXT_SIZE, ROW = 25.0, 36.0  # px
FOLDED_SIZE = 19.0  # px: a label that folds is never smaller on one line
MOST_SHARE = 0.82  # of a button's height, for enlarged text
PADDING = 8.0  # px
EDGE = CARD.toward(COFFEE, 0.45)
POPUP_COLUMN, POPUP_ROWS, POPUP_COLUMNS = 300.0, 22, 5

Item = TypeVar("Item")


class Button(NamedTuple):
    """With no `act` it is only a label."""

    box: Box
    label: str
    act: Callable[[], object] | None = None
    hint: str = ""
    lit: bool = False
    colour: Colour = INK
    align: float = 0.5
    framed: bool = True
    ticked: bool | None = None
    swatch: Colour | None = None
    size: float = TEXT_SIZE
    lines: int = 1
    folds: bool = False  # onto two small lines, if it is too long for one


class Scroll:
    """Which part of a long list shows."""

    def __init__(self) -> None:
        self.first = 0
        self._span = (0.0, 1.0)

    def window(self, items: Sequence[Item], room: int) -> Sequence[Item]:
        self.first = max(0, min(self.first, len(items) - room))
        count = max(len(items), room)
        self._span = (self.first / count, (self.first + room) / count)
        return items[self.first : self.first + room]

    @property
    def needed(self) -> bool:
        return self._span != (0, 1)

    def turn_page(self, room: int) -> None:
        """From the last, round to the first."""
        self.first = 0 if self._span[1] == 1 else self.first + room

    def paint(self, canvas: Canvas, box: Box) -> None:
        if self.needed:
            ends = [complex(box.right - 5, box.top + box.size.imag * it) for it in self._span]
            canvas.put(ruled(ends, PENCIL.faded(0.6), 5))


class Popup:
    """A list to pick from, in as many columns as it needs."""

    def __init__(self, at: complex, choices: Sequence[tuple[str, Callable[[], object]]]) -> None:
        self._choices, self.scroll = choices, Scroll()
        self._columns = min(POPUP_COLUMNS, -(-len(choices) // POPUP_ROWS))
        self._rows = min(POPUP_ROWS, -(-len(choices) // self._columns))
        size = complex(POPUP_COLUMN * self._columns, ROW * self._rows)
        left, top = min(at.real, STAGE.real - size.real - 12), min(at.imag, 1000 - size.imag)
        self.box = Box(left, top, left + size.real, top + size.imag)

    def buttons(self) -> list[Button]:
        shown = self.scroll.window(self._choices, self._rows * self._columns)
        return [
            Button(self._cell(at), label, act, align=0, framed=False, swatch=swatch_of(label))
            for at, (label, act) in enumerate(shown)
        ]

    def _cell(self, number: int) -> Box:
        column, row = divmod(number, self._rows)
        return cell(self.box.left + column * POPUP_COLUMN, self.box.top + row * ROW, POPUP_COLUMN)


def cell(left: float, top: float, width: float, height: float = ROW) -> Box:
    return Box(left, top, left + width, top + height)


def swatch_of(text: str) -> Colour | None:
    return Colour.of(text) if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text) else None


def paint_panel(canvas: Canvas, box: Box, colour: Colour = CARD, edge: Colour = EDGE) -> None:
    canvas.put(patch(box, edge) + patch(box.grown(-2), colour))


def paint_button(canvas: Canvas, button: Button, hovered: bool) -> None:
    box, hovered = button.box.grown(-2), hovered and button.act is not None
    fill = STICKY if button.lit else WHITE.toward(BLUE, 0.16) if hovered else WHITE
    if button.framed:
        paint_panel(canvas, box, fill if button.act else CARD, INK if button.lit else EDGE)
    elif hovered or button.lit:
        canvas.put(patch(box, fill))
    if button.swatch:
        paint_panel(canvas, box._replace(left=box.right - ROW).grown(-4), button.swatch, INK)
    room = box.size.real - 2 * PADDING - ROW * bool(button.swatch)
    at = complex(box.left + PADDING + room * button.align, box.centre.imag)
    colour = PENCIL.faded(0.6) if button.framed and not button.act else button.colour
    if button.ticked is not None:
        paint_checkbox(canvas, at + 12, "tick" * button.ticked, 0.6)
    elif button.folds and lettering.measure(button.label, FOLDED_SIZE) > room:
        _paint_lines(
            canvas,
            button,
            lines_of(button.label, lettering.LEGIBLE, room, 2),
            lettering.LEGIBLE,
            at,
            colour,
        )
    elif button.lines == 1:
        size = min(lettering.enlarged(button.size), max(button.size, box.size.imag * MOST_SHARE))
        canvas.put(_label(button.label, size, room, colour, button.align), at)
    else:
        lines, size = block_of(button.label[:400], button.size, room, button.lines)
        _paint_lines(canvas, button, lines, size, at, colour)


@lru_cache(maxsize=256)
def _label(text: str, size: float, room: float, colour: Colour, align: float) -> Drawing:
    return unscaled(shortened(text, lettering.LEGIBLE, room), size, colour, align=align, width=room)


def _paint_lines(
    canvas: Canvas, button: Button, lines: list[str], size: float, at: complex, colour: Colour
) -> None:
    for number, line in enumerate(lines):
        down = size * (number - (len(lines) - 1) / 2)
        canvas.put(unscaled(line, size, colour, align=button.align), at + down * 1j)


def paint_field(canvas: Canvas, box: Box, field: TextField) -> None:
    room, start = box.size.real - 3 * PADDING, complex(box.left + PADDING + 2, box.centre.imag)
    before, shown = round_caret(field.text, field.caret, TEXT_SIZE, room)
    paint_panel(canvas, box, WHITE, BLUE)
    if field.selected and shown:
        width = lettering.measure(shown, TEXT_SIZE)
        canvas.put(patch(cell(start.real, box.top + 5, width, box.size.imag - 10), STICKY))
    canvas.put(unscaled(shown, TEXT_SIZE, BLUE, align=0), start)
    canvas.put(ruled([-12j, 12j], INK, 2), start + lettering.measure(before, TEXT_SIZE))
