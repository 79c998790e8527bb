"""What a head and its sleeves are coloured in with."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from client.render.colours import GRAPHITE, INK, SEATS, WHITE, Colour, Pens
from client.render.drawings import Element

# A pale line under a dark one, which is lost on light paper and is all that shows on dark.
RIM, RIM_WIDTH = Colour.of("#f8f2e4"), 2.2  # px that it adds


class Ink(NamedTuple):
    colour: Colour
    wash: str = "pale"  # the lighter shade, on which a face is drawn
    pattern: str = "marker"
    lines: str | None = None  # the pattern's colour
    pen: Colour = INK  # of outlines
    grain: float = 0.08  # of them too
    stripe: Colour = WHITE  # on the left sleeve
    sheen: Colour | None = None  # along a sleeve: a line, or specks all over if it has a grain
    sheen_grain: float = 0.0
    flourish: str | None = None  # a drawing of the cast's, laid over the head
    hollow: bool = False

    @property
    def pens(self) -> Pens:
        return Pens(ink=self.pen, accent=self.colour)

    def applied(self, elements: Iterable[Element]) -> list[Element]:
        return [self._applied(element) for element in elements]

    def _applied(self, element: Element) -> Element:
        if self.hollow:
            pen = "none" if element.pen == "none" else "ink"
            return replace(element, fill=None, pen=pen, width=min(element.width, 2.4))
        if element.fill in ("pale", "accent") and element.pattern == "marker":
            fill = self.wash if element.fill == "pale" else element.fill
            element = replace(element, fill=fill, pattern=self.pattern, lines=self.lines)
        return replace(element, grain=self.grain) if element.pen == "ink" else element


_of = Colour.of
INKS = {
    **{name: Ink(pen) for name, pen in zip(("red", "blue", "green", "orange"), SEATS, strict=True)},
    "highlighter": Ink(_of("#e4f51c"), "#f3ff5e", "streak", "#c4e600", stripe=_of("#86a513")),
    "pencil": Ink(
        _of("#747b87"),
        "#e2e3e4",
        "crosshatch",
        "#80868f",
        pen=GRAPHITE,
        grain=0.4,
        sheen=WHITE.faded(0.55),
        sheen_grain=1.0,
    ),
    "correction": Ink(
        _of("#ff2a1c"), "#fff1ea", "hatch", "#ff5544", pen=_of("#b80d0d"), flourish="teachers-tick"
    ),
    "gel": Ink(
        _of("#d93fd0"),
        "#efa0f2",
        "stipple",
        "white",
        pen=_of("#431a63"),
        sheen=WHITE.faded(0.85),
        sheen_grain=2.6,
        flourish="sparkles",
    ),
    "invisible": Ink(_of("#b9b4d6"), stripe=_of("#8c86ad"), hollow=True),
    "crayon": Ink(
        _of("#0fa89b"),
        "#5fd3c3",
        "broken",
        "white",
        pen=_of("#0b4f55"),
        grain=0.55,
        sheen=WHITE.faded(0.5),
        sheen_grain=1.3,
        flourish="over-the-lines",
    ),
    "gold": Ink(
        _of("#dba10d"),
        "#f6c93c",
        "stripes",
        "#ffe680",
        pen=_of("#4d3305"),
        sheen=_of("#fff3ad"),
        flourish="gleam",
    ),
}


@lru_cache(maxsize=64)
def ink_of(seat: int, id: str) -> Ink:
    return INKS.get(id) or Ink(SEATS[seat])
