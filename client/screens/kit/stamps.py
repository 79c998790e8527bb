"""The small marks that show progress: ticks, stars, medals, bars, and what is yet to be earned."""

import cmath
import math
from functools import cache, lru_cache

from client.profiles.career import Standing
from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import (
    BLUE,
    CARD,
    GREEN,
    PENCIL,
    RED,
    STONE,
    WHITE,
    YELLOW,
    Colour,
    Pens,
)
from client.render.drawings import drawing
from client.render.patterns import NUMBERS, Pattern
from client.render.sketch import MARK, OVAL, STROKE, TRIANGLE, Drawing, Sketch
from levels.polygons import rectangle

METALS = {"bronze": Colour.of("#dc9a62"), "silver": Colour.of("#ccd3dc"), "gold": YELLOW}
SHADING, FAINT_PENCIL = STONE.toward(CARD, 0.55), PENCIL.toward(CARD, 0.3)
BAR_HEIGHT = 20.0  # px
BAR_STEPS = 40  # so that few bars are ever drawn


def stamp(standing: Standing) -> Drawing:
    return drawing("prizes", "paw", Pens()) if standing.pawed else tick()


def parcel() -> Drawing:
    return drawing("prizes", "carton", Pens()) + drawing("prizes", "lid", Pens())


@cache
def tick() -> Drawing:
    sketch = Sketch("tick")
    sketch.disc(0j, 30 + 30j, Pens().paper)
    sketch.ring(0j, 30 + 30j, GREEN, 3.4)
    sketch.line(-15 + 0j, -4 + 14j, GREEN, 7)
    sketch.line(-4 + 14j, 20 - 18j, GREEN, 7)
    return sketch.done()


@cache
def star(colour: Colour = YELLOW) -> Drawing:
    sketch = Sketch("star")
    points = [cmath.rect(9 if at % 2 else 19, cmath.pi * (at / 5 - 0.5)) for at in range(10)]
    sketch.fill(points, colour)
    sketch.outline(points, width=2.2, graphite=False)
    return sketch.done()


@cache
def medal(tier: str) -> Drawing:
    sketch = Sketch(tier)
    for side, colour in ((-1, RED), (1, BLUE)):
        ribbon = [complex(side * x, y) for x, y in ((0, 8), (20, 2), (34, 52), (21, 46), (14, 58))]
        sketch.fill(ribbon, colour, Pattern.MARKER)
        sketch.outline(ribbon, width=2.4, graphite=False)
    sketch.disc(0j, 32 + 32j, METALS[tier], Pattern.MARKER)
    sketch.ring(0j, 32 + 32j, width=3.2)
    return sketch.done() + star(WHITE)


@cache
def dotted_ring(radius: float) -> Drawing:
    sketch, dashes = Sketch("dotted"), round(radius / 2.4)
    for dash in range(dashes):
        ends = (cmath.rect(radius, math.tau * (dash + along) / dashes) for along in (0, 0.55))
        sketch.line(next(ends), next(ends), PENCIL, 2.6, grain=0.3)
    return sketch.done()


@lru_cache(maxsize=256)
def pencilled(picture: Drawing) -> Drawing:
    """As it was before anybody inked it or coloured it in."""
    marks = []
    for fields in map(list, MARK.iter_unpack(picture)):
        kind, alpha = fields[12], fields[11]
        filled = kind in (TRIANGLE, OVAL)
        fields[8:12] = (SHADING if filled else FAINT_PENCIL).faded(alpha)
        if filled:
            fields[13] = NUMBERS[Pattern.FLAT]
        elif kind == STROKE:
            fields[18] = 0.5  # its grain
        marks.append(MARK.pack(*fields))
    return b"".join(marks)


def paint_bar(canvas: Canvas, centre: complex, width: float, share: float) -> None:
    """It looks full only when it is."""
    steps = max(share > 0, int(share * BAR_STEPS))
    canvas.put(_bar(width, steps), centre)


@lru_cache(maxsize=128)
def _bar(width: float, steps: int) -> Drawing:
    sketch, size = Sketch("bar"), complex(width, BAR_HEIGHT)
    sketch.fill(stationery.centred(0j, size), WHITE)
    if steps:
        done = rectangle(-size / 2, complex(width * steps / BAR_STEPS, BAR_HEIGHT))
        colour = GREEN if steps == BAR_STEPS else BLUE
        sketch.fill(done, colour.toward(WHITE, 0.45), Pattern.HATCH)
    sketch.outline(stationery.centred(0j, size), width=2.4, graphite=False)
    return sketch.done()


@cache
def punch_holes() -> Drawing:
    sketch = Sketch("holes")
    stationery.punch_margin(sketch)
    return sketch.done()
