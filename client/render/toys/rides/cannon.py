"""A circus cannon with a ring to pull, and the dotted path of its shot."""

import cmath
import math
from functools import cache, cached_property

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, INK, ORANGE, RED, STONE, WHITE, WOOD, YELLOW
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, through
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.rides.flourishes import Echo, dial, paint_noise, wheel, written
from client.words import _
from levels import props, rides
from levels.polygons import rectangle
from levels.shapes import Region
from protocol.packets import Event
from protocol.vocabulary import GRAVITY, EventKind, Mode

BORE = 33.0  # px: half the barrel's width
WHEEL_RADIUS = 30.0  # px
AXLE = 30j  # from the pivot, which so belongs 60 px above a floor
FUSE_TIP = -34 - 58j  # in the barrel's frame
DOTS = 16
DOT_S = 0.07  # of flight between dots
RECOIL = 22.0  # px
PUFF_S = 0.6
LOADED = (Mode.CARRIED, Mode.BUSY, Mode.WARNING)


def cannon(prop: props.PopCannon, easel: Easel) -> Picture:
    drawn = _Cannon(prop, easel)
    sketch, pivot = easel.sketch("arc"), prop.at.xy
    half = min(abs(prop.arc) / 2, math.pi)
    for tick in range((ticks := math.ceil(half * 8)) + 1):
        way = cmath.rect(1, prop.angle + half * (2 * tick / max(ticks, 1) - 1))
        length = 16 if tick in (0, ticks) else 7
        sketch.line(pivot + way * 122, pivot + way * (122 + length), sketch.ink.faded(0.5), 2.6)
    return Picture(sketch.done(), drawn.under, drawn.over, radius=drawn.reach, hear=drawn.hear)


class _Cannon:
    def __init__(self, prop: props.PopCannon, easel: Easel) -> None:
        self._prop, self._pivot, self._solids = prop, prop.at.xy, easel.solids
        self._facing, self._handle = rides.facing(prop.angle), rides.handle_of(prop)
        self._barrel = _barrel(easel.sketch())
        self._trail = _trail(easel.sketch("trail"), self._handle - self._pivot)
        sketch = easel.sketch("wheel")
        wheel(sketch, AXLE, WHEEL_RADIUS, YELLOW, 8)
        stationery.pin(sketch, AXLE, BLUE)
        self._wheel = sketch.done()
        sketch = easel.sketch("dot")
        sketch.disc(0j, 7.5 + 7.5j, easel.pens.paper)
        sketch.disc(0j, 5.5 + 5.5j, sketch.ink)
        self._dot = sketch.done()
        self.reach = 200 + rides.shot_speed(prop, manned=True) * DOTS * DOT_S
        self._shot = Echo()
        self._aimed: tuple[float, bool, int] | None = None
        self._dots: list[complex] = []

    @cached_property
    def _near(self) -> list[Region]:
        pivot = self._pivot
        return [it for it in self._solids if abs(it.box.nearest(pivot) - pivot) < self.reach]

    def hear(self, event: Event, now: float) -> None:
        if event.kind is EventKind.LAUNCH:
            self._shot.hear(event, now)

    def under(self, canvas: Canvas, sight: Sight) -> None:
        canvas.put(self._trail, self._pivot)
        if sight.mark.mode not in LOADED:
            self._paint_gun(canvas, sight)
            return
        aimed = sight.poses[0][1], sight.mark.mode is Mode.BUSY, sight.mark.detail
        if aimed != self._aimed:
            self._aimed, self._dots = aimed, self._flight(*aimed)
        for number, at in enumerate(self._dots):
            canvas.put(self._dot, at, 1 - 0.4 * number / DOTS, 1 - 0.6 * number / DOTS)

    def over(self, canvas: Canvas, sight: Sight) -> None:
        _toy, mode, _down, amount = sight.mark
        above = self._pivot - self._facing * 56 - 96j
        if mode in LOADED:  # it hides all but the face
            self._paint_gun(canvas, sight)
        if mode is Mode.RECOVERING:
            canvas.put(dial(amount, STONE), above)
        elif mode is Mode.WARNING:
            canvas.put(dial(amount, GREEN), above)
        elif mode is Mode.BUSY or (mode is Mode.CARRIED and amount >= 1):
            canvas.put(written(_("Let go!"), RED, 36), above - self._facing * 20)
        elif mode is Mode.CARRIED:
            canvas.put(written(_("Grip to fire"), BLUE, 34), above - self._facing * 36)
        if (age := self._shot.age(sight.now)) < 1:
            way = (self._shot.at - self._pivot) / rides.BARREL_SEAT
            if (share := age / PUFF_S) < 1:
                spread = way * (0.6 + 0.9 * share**0.5)
                canvas.put(_puff(), self._shot.at, spread, min(1.0, 2 * (1 - share)))
            paint_noise(canvas, _("pop!"), RED, self._shot.at - self._facing * 30 - 100j, age)

    def _paint_gun(self, canvas: Canvas, sight: Sight) -> None:
        turn, mark = cmath.rect(1, sight.poses[0][1]), sight.mark
        at = self._pivot - turn * RECOIL * math.exp(-8 * self._shot.age(sight.now))
        upright, mirrored = (turn, 0j) if self._facing > 0 else (0j, turn)
        canvas.put(self._barrel, at, upright, skew=mirrored)
        fuse = at + upright * FUSE_TIP + mirrored * FUSE_TIP.conjugate()
        if mark.mode is Mode.BUSY or (mark.mode is Mode.CARRIED and mark.amount):
            canvas.put(_spark(), fuse, cmath.rect(1, sight.scene.seconds * 7))
        canvas.put(self._wheel, self._pivot)

    def _flight(self, angle: float, manned: bool, down: int) -> list[complex]:
        """As far as the first thing in the way."""
        way, fall = cmath.rect(1, angle), cmath.rect(GRAVITY, math.tau * down / rides.COMPASS)
        velocity, dots = way * rides.shot_speed(self._prop, manned), []
        for dot in range(1, DOTS + 1):
            seconds = dot * DOT_S
            at = self._pivot + way * rides.BARREL_SEAT + (velocity + fall * seconds / 2) * seconds
            if any(solid.touches(at, 12) for solid in self._near):
                break
            dots.append(at)
        return dots


def _barrel(sketch: Sketch) -> Drawing:
    """Along the x axis from its pivot."""
    length = rides.BARREL_LENGTH
    breech = [cmath.rect(BORE + 3, math.pi * (0.5 + step / 8)) - 12 for step in range(9)]
    corners = [*breech, complex(length - 12, 3 - BORE), complex(length - 12, BORE - 3)]
    lip = rectangle(complex(length - 16, -BORE - 4), complex(16, 2 * BORE + 8))
    sketch.stroke(through([-30 - 30j, -38 - 40j, -30 - 48j, FUSE_TIP]), width=3.6)
    stationery.cut_out(sketch, corners)
    stationery.cut_out(sketch, lip)
    sketch.fill(corners, RED, Pattern.MARKER)
    band = rectangle(complex(-20, -BORE - 3), complex(11, 2 * BORE + 6))
    sketch.outline(corners, width=4.2, graphite=False)
    for hoop in (band, lip):
        sketch.fill(hoop, YELLOW, Pattern.HATCH)
        sketch.outline(hoop, width=3.4, graphite=False)
    sketch.fill(star := _star(28, 17, 5), WHITE)
    sketch.outline(star, INK, 2.2, graphite=False)
    return sketch.done()


def _trail(sketch: Sketch, handle: complex) -> Drawing:
    """The carriage's tail, and the post on it that carries the handle."""
    heel = handle + AXLE + (WHEEL_RADIUS - 7) * 1j
    for a, b in ((heel, handle), (AXLE, heel)):
        sketch.marker(a, b, sketch.ink, 15)
        sketch.marker(a, b, WOOD, 9)
    radii = rides.HANDLE_RADIUS * (1 + 1j)
    sketch.disc(handle, radii + 8 + 8j, WHITE)
    sketch.disc(handle, radii + 3 + 3j, ORANGE, Pattern.HATCH)
    sketch.ring(handle, radii + 3 + 3j, width=3.4)
    sketch.disc(handle, radii * 0.55, WHITE)
    sketch.ring(handle, radii * 0.55, INK, 2.6)
    return sketch.done()


def _star(centre: complex, radius: float, points: int) -> list[complex]:
    spokes = range(2 * points)
    return [
        centre + cmath.rect(radius / (1 + it % 2 * 1.2), math.pi * it / points) for it in spokes
    ]


@cache
def _spark() -> Drawing:
    sketch = Sketch()
    sketch.fill(star := _star(0j, 16, 7), YELLOW)
    sketch.outline(star, ORANGE, 2.4, graphite=False)
    return sketch.done()


@cache
def _puff() -> Drawing:
    sketch = Sketch(3)
    lobes = [(22 + cmath.rect(27, it * 0.9), sketch.luck.uniform(15, 22)) for it in range(7)]
    for rim, colour in ((2.6, INK), (0.0, WHITE)):
        for at, radius in [(22 + 0j, 24.0), *lobes]:
            sketch.disc(at, (radius + rim) * (1 + 1j), colour)
    for spread in (-0.7, -0.25, 0.25, 0.7):
        sketch.line(cmath.rect(84, spread), cmath.rect(108, spread), ORANGE, 4)
    return sketch.done()
