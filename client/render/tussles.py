"""In Showdown: the bubble round a player who cannot be held yet, and a hold that is slipping."""

import cmath
import math
from collections.abc import Iterable

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.session.moment import Figure
from protocol.vocabulary import GRIP_SEAT, MAX_SEATS, Condition

DROPS = 3
DROPS_A_SECOND = 2.2  # from each of them

_SHIELDED, _SLIPPING = int(Condition.SHIELDED), int(Condition.SLIPPING)


def paint_tussles(canvas: Canvas, figures: Iterable[Figure], pens: Pens, now: float) -> None:
    for figure in figures:
        if figure.condition & _SHIELDED:
            wobble = 0.04 * math.sin(7 * now + figure.seat)
            canvas.put(drawing("showdown", "bubble", pens), figure.head, skew=wobble)
        if figure.condition & _SLIPPING:
            for hand in figure.hands:
                if 0 <= hand.grip - GRIP_SEAT < MAX_SEATS:
                    _paint_slipping(canvas, hand.at, now)


def _paint_slipping(canvas: Canvas, fist: complex, now: float) -> None:
    shaken = cmath.rect(1, 0.25 * math.sin(17 * now))
    canvas.put(drawing("showdown", "tremble", Pens()), fist, shaken)
    for drop in range(DROPS):
        flown = (now * DROPS_A_SECOND + drop / DROPS) % 1
        way = cmath.rect(1, -math.pi * (drop + 1) / (DROPS + 1))
        sweat = drawing("showdown", "sweat", Pens())
        canvas.put(sweat, fist + way * (24 + 46 * flown), way, min(1.0, 3 * (1 - flown)))
