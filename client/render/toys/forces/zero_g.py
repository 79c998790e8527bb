"""A room without gravity: a patch of night sky, where the stars and an apple hang."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.colours import YELLOW, Colour
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Sketch
from client.render.toys.drift import Drift, dashed
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.shapes import Region, footprint, outline

NIGHT = Colour.of("#7a68d8")
TWINKLE_RATE = 0.12  # rounds a second
ROOMY = 260.0  # px: a narrower room has no space for a planet


def zero_g(room: props.ZeroG, easel: Easel) -> Picture:
    sketch, shape, size = easel.sketch(), footprint(room), room.size.xy
    corners, region, turn = outline(shape), Region(shape), cmath.rect(1, room.angle)
    sketch.fill(corners, NIGHT.faded(0.22 - 0.12 * room.g), Pattern.MARKER)
    dashed(sketch, [*corners, *corners[:1]], NIGHT, 4.2, 30)
    # Where some gravity is left, the stars sink.
    stars = Drift(easel, region, 10 + 70j * room.g, 105, _star)
    narrowest = min(size.real, size.imag)
    scale = min(1.0, narrowest / 170)
    sign_at = room.at.xy + (76 + 62j) * scale * turn
    planet_at = room.at.xy + (size.real - 86 + 66j) * turn
    apple, planet, fall = (
        drawing("forces", name, easel.pens)
        for name in ("apple", "planet", "slow-fall" if room.g else "no-fall")
    )

    def paint(canvas: Canvas, sight: Sight) -> None:
        stars.paint(canvas, sight.now * TWINKLE_RATE * (1 + 2 * room.g))
        sway = math.sin(sight.now * 0.9)
        canvas.put(apple, sign_at - (28 + 5j * sway) * scale, cmath.rect(scale, 0.3 * sway - 0.3))
        canvas.put(fall, sign_at + 28 * scale, scale)
        if narrowest >= ROOMY:
            canvas.put(planet, planet_at + 3j * sway)

    return Picture(sketch.done(), paint, box=region.box.grown(60))


def _star(sketch: Sketch, at: complex) -> None:
    if sketch.luck.random() < 0.35:
        sketch.ring(at, 4 + 4j, NIGHT, 2.4)
        return
    size, tilt = sketch.luck.uniform(9, 14), sketch.luck.uniform(0, math.tau)
    points = [
        at + cmath.rect(size * (0.45 if point % 2 else 1), tilt + point * math.tau / 10)
        for point in range(10)
    ]
    sketch.fill(points, YELLOW)
    sketch.outline(points, NIGHT, 2, graphite=False)
