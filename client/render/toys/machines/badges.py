"""Each signal's badge: a doodle and a colour, the same on everything that the signal joins."""

import cmath
import math
from functools import lru_cache

from client.render import drawings
from client.render.colours import INK, SHADOW, WHITE, Colour, Pens
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from levels import signals
from levels.parts import Layout

RADIUS = 19.0  # px: its doodle can still be told at the widest zoom

# No doodle is a seat's mark, and no colour is a seat's own.
_LOOKS = (
    ("star", Colour.of("#f7c531")),
    ("heart", Colour.of("#f277b4")),
    ("moon", Colour.of("#43c6d1")),
    ("bolt", Colour.of("#a58bf0")),
    ("drop", Colour.of("#9fd356")),
    ("crown", Colour.of("#ff9d5c")),
    ("fish", Colour.of("#86b6ff")),
    ("clover", Colour.of("#5fd6a4")),
)


def badge(layout: Layout, signal: str, lit: bool = False) -> Drawing:
    """About the origin."""
    return _badge(_number(layout, signal), lit)


def colour_of(layout: Layout, signal: str) -> Colour:
    return _LOOKS[_number(layout, signal) % len(_LOOKS)][1]


def _number(layout: Layout, signal: str) -> int:
    numbers = _numbers(layout)
    return numbers.get(signal, len(numbers))


@lru_cache(maxsize=2)
def _numbers(layout: Layout) -> dict[str, int]:
    return signals.numbered(layout.toys)


@lru_cache(maxsize=128)
def _badge(number: int, lit: bool) -> Drawing:
    """Lit, it has rays and a white doodle, which shows without colour too."""
    lap, look = divmod(number, len(_LOOKS))
    name, colour = _LOOKS[look]
    sketch, radii = Sketch(number), complex(RADIUS, RADIUS)
    for ray in range(10 if lit else 0):
        way = cmath.rect(1, math.tau * (ray + 0.5) / 10)
        ends = way * (RADIUS + 6), way * (RADIUS + (17 if ray % 2 else 13))
        sketch.line(*ends, INK, 6.4)
        sketch.line(*ends, colour, 3.6)
    sketch.disc(2 + 3j, radii * 1.1, SHADOW)
    sketch.disc(0j, radii * 1.12, WHITE)
    sketch.disc(0j, radii, colour if lit else WHITE)
    sketch.ring(0j, radii, width=2.6)
    sketch.add(drawings.drawing("machines", name, Pens(accent=WHITE if lit else colour)))
    if lap:  # the doodles have run out, and go round again with a number
        corner = radii * 0.8
        sketch.disc(corner, 10 + 10j, INK)
        sketch.text(str(lap + 1), corner, 20, WHITE, Font.BODY, width=17)
    return sketch.done()
