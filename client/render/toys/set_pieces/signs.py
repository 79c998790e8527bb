"""The tell of something that happens everywhere: a sign held up in the view."""

import cmath
import math
from functools import cache, lru_cache

from client.render.canvas import Canvas
from client.render.colours import CARD, RED, SHADOW, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from levels.parts import Layout

TOP = 0.5 + 0.2j  # of the view: under the HUD's banner, and over the players' heads
RADIUS = 66.0  # px on the stage
POP_SHARE = 0.12  # of the tell, in which it comes, and half of that in which it goes
WAGS = 4  # in the whole tell


@cache
def art(name: str) -> Drawing:
    """These are cut from white paper, so they keep their dark ink on any page."""
    return drawing("set_pieces", name, Pens(accent=RED))


def paint_sign(
    canvas: Canvas, face: Drawing, told: float, way: complex = 0j, flip: bool = False
) -> None:
    """`told` is how far through the tell it is. It points along `way`, on the page."""
    at, turn = canvas.pinned(TOP)
    turn *= pop(told / POP_SHARE) * min(1.0, (1.02 - told) / POP_SHARE * 2)
    if way:
        canvas.put(art("beak"), at, way * abs(turn))
    turn *= cmath.rect(1, 0.1 * math.sin(told * WAGS * math.tau))
    canvas.put(_disc(), at, turn)
    canvas.put(face, at, 0 if flip else turn, skew=-turn if flip else 0)


@lru_cache(maxsize=8)
def numbers_of(layout: Layout, kind: str) -> list[int]:
    """The first toy of a kind draws whatever all of them share."""
    return [number for number, toy in enumerate(layout.toys) if toy.kind == kind]


@cache
def _disc() -> Drawing:
    sketch, radii = Sketch("sign"), complex(RADIUS, RADIUS)
    sketch.disc(5 + 6j, radii + 4 + 4j, SHADOW)
    sketch.disc(0j, radii + 5 + 5j, CARD)
    sketch.ring(0j, radii, RED, 6)
    return sketch.done()
