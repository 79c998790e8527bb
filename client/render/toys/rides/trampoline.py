"""A striped mat on coil springs, which squashes when it is hit."""

import cmath
import math
from itertools import pairwise

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import INK, RED, STONE, WHITE
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.rides.flourishes import NOISE_S, Echo, paint_noise
from client.words import _
from levels import props
from levels.polygons import rectangle
from levels.shapes import Region, footprint
from protocol.packets import Event

SPRING_SPACING = 52.0  # px
STRIPE = 26.0  # px
WOBBLE_S = 0.6
WOBBLE_RATE = 30.0  # radians a second
HARD_HIT = 1100.0  # px/s: it squashes no further
DEEPEST = 0.6  # of its height
LOUD_HIT = 600.0  # px/s: a softer one is not written down


def trampoline(prop: props.Trampoline, easel: Easel) -> Picture:
    turn, size = cmath.rect(1, prop.angle), prop.size.xy
    foot, drawing = prop.at.xy + size.imag * 1j * turn, _standing(easel.sketch(), size)
    hit, noise = Echo(), Echo(NOISE_S)

    def hear(event: Event, now: float) -> None:
        hit.hear(event, now)
        if event.speed > LOUD_HIT:
            noise.hear(event, now)

    def paint(canvas: Canvas, sight: Sight) -> None:
        squash = 0.0
        if (age := hit.age(sight.now)) < WOBBLE_S:
            depth = DEEPEST * min(hit.speed / HARD_HIT, 1.0)
            squash = depth * (1 - age / WOBBLE_S) ** 2 * math.cos(age * WOBBLE_RATE)
        canvas.put(drawing, foot, turn * (1 - squash / 2), skew=turn * squash / 2)
        paint_noise(canvas, _("boing!"), RED, noise.at + 110 - 50j, noise.age(sight.now))

    return Picture(under=paint, box=Region(footprint(prop)).box.grown(170), hear=hear)


def _standing(sketch: Sketch, size: complex) -> Drawing:
    """With its bottom left corner at the origin."""
    width, height = size.real, size.imag
    mat, base = min(height * 0.3, 18), min(height * 0.15, 9)
    stationery.cut_out(sketch, whole := rectangle(-1j * height, size))
    sketch.fill(whole, WHITE.faded(0.8))
    springs = max(sketch.steps(width, SPRING_SPACING), 2)
    room, girth = height - mat - base, min(10.0, width / springs / 3)
    coils = min(max(round(room / 7), 3), 15)
    for spring in range(springs):
        bottom = complex(width * (spring + 0.5) / springs, -base)
        wire = [
            bottom + complex(girth * (-1) ** coil, -room * (coil + 0.5) / coils)
            for coil in range(coils)
        ]
        for a, b in pairwise([bottom, *wire, bottom - 1j * room]):
            sketch.line(a, b, INK, 3.2)
    plinth = rectangle(-1j * base, complex(width, base))
    sketch.fill(plinth, STONE, Pattern.HATCH)
    sketch.outline(plinth, width=3.2, graphite=False)
    stripes = sketch.steps(width, STRIPE) | 1
    for stripe in range(stripes):
        corner = complex(width * stripe / stripes, -height)
        colour = WHITE if stripe % 2 else RED
        sketch.fill(rectangle(corner, complex(width / stripes, mat)), colour, Pattern.MARKER)
    sketch.outline(rectangle(-1j * height, complex(width, mat)), width=4, graphite=False)
    return sketch.done()
