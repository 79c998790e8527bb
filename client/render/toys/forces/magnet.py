"""A horseshoe magnet, and rings of arrowheads that close in on it or spread from it."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.drawings import drawing
from client.render.sketch import through
from client.render.toys.drift import WAVES, dashed
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.power import power_of
from levels import props
from levels.polygons import box_round

RIPPLE_RATE = 0.45  # rounds a second
SPOKES = 10
INNERMOST = 0.3  # of the radius: where a ring ends or begins


def magnet(magnet: props.Magnet, easel: Easel) -> Picture:
    pens, at, radius = easel.pens, magnet.at.xy, magnet.radius
    draws_in = magnet.force * magnet.polarity >= 0
    page, sides = easel.sketch("reach"), max(12, min(round(radius / 4.5), 120))
    page.disc(at, radius * (1 + 1j), pens.accent.faded(0.07))
    rim = [at + cmath.rect(radius, math.tau * side / sides) for side in range(sides + 1)]
    dashed(page, rim, pens.accent.faded(0.6), 2.8, 40)
    sketch, barb = easel.sketch(), min(16.0, radius / 6) * (1 if draws_in else -1)
    for spoke in range(SPOKES):
        way = cmath.rect(1, math.tau * spoke / SPOKES)
        arc = [way * cmath.rect(radius, math.tau / SPOKES * step / 8) for step in range(2, 7)]
        sketch.stroke(through(arc), pens.accent.faded(0.55), 3.4, lift=0.3)
        for side in (1j, -1j):
            tip = way * (radius - barb / 2)
            sketch.line(tip, tip + way * barb * (1.2 + side), pens.accent, 6)
    ring, tilt = sketch.done(), cmath.rect(max(0.5, min(1.0, radius / 120)), magnet.angle)
    horseshoe, crackle, sign = (
        drawing("forces", name, pens)
        for name in ("horseshoe", "crackle", "plus" if draws_in else "minus")
    )

    def paint(canvas: Canvas, sight: Sight) -> None:
        power = power_of(magnet.signal, sight.mark) if magnet.force else 0.0
        for wave in range(WAVES if power else 0):
            gone = (sight.now * RIPPLE_RATE + wave / WAVES) % 1
            size = INNERMOST + (1 - INNERMOST) * (1 - gone if draws_in else gone)
            canvas.put(ring, at, size, power * min(1.0, 2 * math.sin(math.pi * gone)))
        canvas.put(horseshoe, at, tilt)
        canvas.put(sign, at, tilt)
        if power:
            canvas.put(crackle, at, tilt * (1 + 0.04 * math.sin(sight.now * 7)), power)

    return Picture(page.done(), paint, box=box_round([at]).grown(radius + 90))
