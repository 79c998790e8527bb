"""A lever on its quadrant, with a spring if it returns and a ratchet if it latches."""

import cmath
import math

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import INK, STONE, WOOD
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, stroke_mark, through
from client.render.toys.machines import badges
from client.render.toys.machines.clicks import Click
from client.render.toys.picture import Easel, Picture, Sight
from levels import levers, props
from levels.polygons import rectangle
from protocol.vocabulary import FIRING

QUADRANT = 36.0  # px
SPRING = 50.0  # px long, as it is drawn before it is stretched


def lever(lever: props.Lever, easel: Easel) -> Picture:
    length = lever.length
    knobs = [badges.badge(easel.layout, lever.signal, lit) for lit in (False, True)]
    pivot, rest = lever.at.xy, cmath.rect(1, lever.angle)
    sketch = Sketch(lever.id)
    width = levers.HANDLE_RADIUS
    bar = rectangle(complex(-width, -length), complex(2 * width, length))
    stationery.cut_out(sketch, bar)
    sketch.fill(bar, WOOD, Pattern.HATCH)
    sketch.outline(bar, width=3.2, graphite=False)
    handle, base, arrows = sketch.done(), _base(lever), _arrows(lever, easel.sketch("arrows"))
    spring, click = _spring(easel.sketch("spring")), Click(easel)

    def paint(canvas: Canvas, sight: Sight) -> None:
        turn = cmath.rect(1, sight.poses[0][1])
        on = sight.mark.mode in FIRING
        if not on:
            canvas.put(arrows, pivot, rest)
        if not lever.latching:
            foot = pivot - (QUADRANT + 16) * rest
            span = (pivot - min(length * 0.6, 64) * 1j * turn - foot) / SPRING
            way = span / abs(span)
            canvas.put(spring, foot, (span + way) / 2, skew=(span - way) / 2)
        canvas.put(handle, pivot, turn)
        canvas.put(knobs[on], pivot - 1j * length * turn)
        canvas.put(base, pivot, rest)
        click.paint(canvas, sight.now)

    return Picture(under=paint, radius=length + 90, hear=click.hear)


def _base(lever: props.Lever) -> Drawing:
    sketch = Sketch(lever.id)
    steps = 16 if lever.latching else 10
    dome = [
        cmath.rect(QUADRANT - 7 * (lever.latching and step % 2), math.pi * (1 + step / steps))
        for step in range(steps + 1)
    ]
    sketch.fill(dome, STONE, Pattern.HATCH)
    sketch.outline(dome, width=3.2, graphite=False)
    reach = QUADRANT + (8 if lever.latching else 20)
    sill = rectangle(complex(-reach, -5), complex(2 * reach, 10))
    sketch.fill(sill, STONE.toward(INK, 0.25))
    sketch.outline(sill, width=2.8, graphite=False)
    stationery.pin(sketch, -6j)
    return sketch.done()


def _arrows(lever: props.Lever, sketch: Sketch) -> Drawing:
    """Each way to where it clicks."""
    radius, pencil = lever.length + badges.RADIUS + 16, sketch.ink.faded(0.55)
    for side in (-1, 1):
        end = levers.threshold(lever) * side
        arc = [-1j * cmath.rect(radius, end * (0.2 + 0.8 * step / 6)) for step in range(7)]
        sketch.stroke(through(arc), pencil, 3, grain=0.35)
        for spread in (0.5, -0.5):
            sketch.line(arc[-1], arc[-1] - side * cmath.rect(14, end + spread), pencil, 3)
    return sketch.done()


def _spring(sketch: Sketch) -> Drawing:
    for coil in range(5):
        x = 5 + coil * 8
        for a, b in ((x, x + 4), (x + 4, x + 8)):
            bulge = -9j if a == x else 9j
            sketch.add(stroke_mark((a, a + bulge, b + bulge, b), sketch.ink, (2.3, 2.3)))
    sketch.line(0, 5, width=2.6)
    sketch.line(SPRING - 5, SPRING, width=2.6)
    return sketch.done()
