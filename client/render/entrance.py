"""Sketching a player in: a pencil draws a circle, and the head is inked over it mark by mark."""

import cmath
import math
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import PENCIL, Pens
from client.render.drawings import drawing
from client.render.sketch import MARK, Drawing, Sketch, through
from protocol.vocabulary import HEAD_RADIUS

SKETCH_S = 0.3
INKED_FROM = 0.35  # of the way through
TURNS, STEPS = 1.6, 24  # of the pencil


def paint_pencil(canvas: Canvas, seat: int, head: complex, share: float) -> None:
    going = min(1.0, 5 * (1 - share))
    canvas.put(so_far(_guide(), share), head, opacity=going)
    pencil = drawing("flourishes", "pencil", Pens.of_seat(seat))
    canvas.put(pencil, head + _point(share), cmath.rect(1, -0.9), going)


def inked(share: float) -> float:
    return max(0.0, share - INKED_FROM) / (1 - INKED_FROM)


def so_far(picture: Drawing, share: float) -> Drawing:
    return picture[: math.ceil(len(picture) // MARK.size * share) * MARK.size]


def _point(share: float) -> complex:
    return cmath.rect(HEAD_RADIUS + 5 - 5 * share, math.tau * TURNS * share - 2)


@cache
def _guide() -> Drawing:
    sketch = Sketch("guide")
    sketch.stroke(through([_point(step / STEPS) for step in range(STEPS + 1)]), PENCIL, 3.4, 0.3)
    return sketch.done()
