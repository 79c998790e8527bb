"""A pencilled socket, and the prize lever that springs from it. Nothing here blinks."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.colours import YELLOW, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from client.render.toys.picture import Easel, Picture, Sight
from levels import levers, props
from protocol.packets import Event
from protocol.vocabulary import Mode

SOCKET_OPACITY = 0.45
POP_S = 0.35
HOMING_S, HOMING_FROM = 0.9, 5.0  # a ring closes in from so many times its size, to draw the eye
GLORY = 170.0  # px: the radius of the rays behind it
RAYS = 12
BECKON_AT, BECKON_BOB = 175.0, 16.0  # px from the pivot


def handle(prop: props.Handle, easel: Easel) -> Picture:
    spot = _Spot(prop, easel)
    return Picture(
        under=spot.paint_lever,
        over=spot.paint_pointers,
        radius=GLORY * HOMING_FROM + BECKON_AT,
        hear=spot.hear,
    )


class _Spot:
    def __init__(self, prop: props.Handle, easel: Easel) -> None:
        self._pivot, self._rest = prop.at.xy, cmath.rect(1, prop.angle)
        self._middle = self._pivot - 0.8j * levers.SHOWDOWN_LENGTH * self._rest
        self._socket = drawing("showdown", "socket", easel.pens)
        self._rays, self._ring = _rays(easel.sketch("rays")), _ring(easel.sketch("ring"))
        self._appeared_at = -math.inf

    def hear(self, event: Event, now: float) -> None:
        self._appeared_at = now

    def paint_lever(self, canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode is Mode.REST:
            canvas.put(self._socket, self._pivot, self._rest, SOCKET_OPACITY)
            return
        grown = pop((sight.now - self._appeared_at) / POP_S)
        canvas.put(self._rays, self._middle, cmath.rect(grown, 0.35 * sight.now))
        canvas.put(_art("handle"), self._pivot, cmath.rect(grown, sight.poses[0][1]))
        canvas.put(_art("plinth"), self._pivot, self._rest)

    def paint_pointers(self, canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode is not Mode.WARNING:
            return
        age = sight.now - self._appeared_at
        away = BECKON_AT + BECKON_BOB * math.sin(5 * sight.now)
        tip = self._pivot - 1j * away * self._rest
        canvas.put(_art("beckon"), tip, self._rest * pop(age / POP_S))
        if 0 < (left := 1 - age / HOMING_S) <= 1:
            size = 1 + (HOMING_FROM - 1) * left**2
            canvas.put(self._ring, self._middle, size, min(1.0, 4 * left, 6 * (1 - left)))


def _art(name: str) -> Drawing:
    """In dark ink on any paper, as the rays are behind it."""
    return drawing("showdown", name, Pens())


def _rays(sketch: Sketch) -> Drawing:
    sketch.disc(0j, 0.55 * GLORY * (1 + 1j), YELLOW.faded(0.55))
    for ray in range(RAYS):
        way, half = cmath.rect(GLORY, math.tau * ray / RAYS), cmath.rect(1, math.pi / RAYS / 2)
        sketch.fill([0j, way / half, way * half], YELLOW.faded(0.6))
        between = way * half**2
        sketch.line(0.78 * between, (1.0 + 0.12 * (ray % 2)) * between, width=5.5)
    return sketch.done()


def _ring(sketch: Sketch) -> Drawing:
    sketch.ring(0j, GLORY * (1 + 1j), YELLOW, 9)
    sketch.ring(0j, (GLORY + 6) * (1 + 1j), width=2.5)
    return sketch.done()
