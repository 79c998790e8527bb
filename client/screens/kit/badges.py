"""A doodled badge for each assist, so that nobody is secretly playing a different game."""

from functools import cache, lru_cache

import msgspec

from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, WHITE, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from protocol.assists import Assists

RADIUS = 21.0  # px
STEP = 2 * RADIUS + 1


@cache
def badge(name: str) -> Drawing:
    """By the assist's name on the wire."""
    sketch, radii = Sketch(name), complex(RADIUS, RADIUS)
    sketch.disc(0j, radii, WHITE)
    sketch.ring(0j, radii, PENCIL.toward(INK, 0.3), 1.6)
    return sketch.done() + drawing("assists", name, Pens())


@lru_cache(maxsize=32)
def worn(assists: Assists) -> tuple[Drawing, ...]:
    return tuple(map(badge, msgspec.to_builtins(assists)))


def paint_badges(
    canvas: Canvas, assists: Assists, corner: complex, across: int, scale: float
) -> None:
    """In rows that fill to the right and then upward, from the middle of the first."""
    for number, picture in enumerate(worn(assists)):
        row, place = divmod(number, across)
        canvas.put(picture, corner + complex(place, -row) * STEP * scale, scale)
