"""Draws a player who is not there, in pencil."""

import cmath
import math
from collections.abc import Iterable
from functools import cache

from client.render.camera import upright
from client.render.canvas import Canvas
from client.render.colours import GRAPHITE, STONE, WHITE, Pens
from client.render.drawings import drawing
from client.render.puppet import MITTENS, OPEN_EYED, expression, initial, parted
from client.render.sketch import Drawing, Sketch, stroke_mark
from client.session.moment import Figure
from levels.framing import Frame
from levels.polygons import unit
from protocol.vocabulary import HEAD_RADIUS, LEFT, REACH, SeatState

BOW = 0.3  # of an arm's spare length
GRAIN = 0.55  # of the paper, showing through the pencil
LEAN_SPEED = 2500.0  # px/s for a radian


def paint_ghosts(canvas: Canvas, figures: Iterable[Figure], frame: Frame, opacity: float) -> None:
    canvas.look(frame.upright)
    usual, canvas.opacity = canvas.opacity, canvas.opacity * opacity
    for figure in figures:
        if figure.state != SeatState.DEAD:
            _paint(canvas, upright(figure, frame.turn))
    canvas.opacity = usual
    canvas.look(frame)


def _paint(canvas: Canvas, figure: Figure) -> None:
    for side, hand in enumerate(parted(figure)):
        span, outward = hand.at - figure.head, -1 if side == LEFT else 1
        way = unit(span) or outward
        slack = math.sqrt(max(0.0, REACH**2 - abs(span) ** 2)) * BOW
        bend = way * 1j * slack * math.tanh(3 * (-way.imag * outward - 0.8 * way.real))
        arm = (way * HEAD_RADIUS, span * 0.4 + bend, span * 0.75 + bend, span)
        canvas.put(stroke_mark(arm, WHITE, (11.0, 9.0)), figure.head)  # or dark paper hides it
        canvas.put(stroke_mark(arm, GRAPHITE, (6.0, 4.0), grain=GRAIN), figure.head)
        turn, mirror = (0, way) if side == LEFT else (way, 0)
        pens = Pens(ink=GRAPHITE, accent=WHITE if side == LEFT else STONE.toward(GRAPHITE, 0.4))
        canvas.put(drawing("cast", MITTENS[hand.pose], pens), hand.at, turn, skew=mirror)
        canvas.put(initial(side), hand.at)
    lean = max(-0.3, min(0.3, figure.velocity.real / LEAN_SPEED))
    canvas.put(ghost_head(figure.seat, expression(figure)), figure.head, cmath.rect(1, lean))


@cache
def ghost_head(seat: int, face: str) -> Drawing:
    sketch, radii = Sketch(seat), HEAD_RADIUS * (1 + 1j)
    sketch.disc(0j, radii, WHITE)
    sketch.ring(0j, radii, GRAPHITE, 3.2, GRAIN)
    sketch.ring(1 + 1j, radii * 1.1, GRAPHITE.faded(0.6), 1.6, GRAIN)
    pens = Pens(ink=GRAPHITE, accent=STONE)
    parts = [f"hair-{seat}", f"mark-{seat}", face, *["pupils"] * (face in OPEN_EYED)]
    return sketch.done() + b"".join(drawing("cast", part, pens) for part in parts)
