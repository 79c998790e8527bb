"""A tide of ketchup or, with a tint, of sea, ink or slime."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from client.render.canvas import Canvas
from client.render.colours import INK, WHITE, Colour
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, through
from client.render.toys.set_pieces.fronts import (
    RED_PEN,
    SKIRT,
    TILE,
    Stretch,
    luck_of,
    ragged,
    wash,
)

TROUGH = ((0.1, 9), (0.28, 18), (0.5, 21), (0.72, 18), (0.9, 9))  # how far across, and px down
CACHED = 16  # liquids: any level can name another


class Liquid(NamedTuple):
    body: Colour
    deep: Colour
    shine: Colour
    pen: Colour  # of its lethal edge
    floaters: tuple[str | None, ...]  # in turn along the front
    squiggle: Colour | None = None

    @classmethod
    def tinted(cls, tint: Colour) -> Self:
        deep, shine = tint.toward(INK, 0.35), tint.toward(WHITE, 0.65)
        return cls(tint, deep, shine, RED_PEN, ("paper-boat", None, None, None, None))

    @property
    def streak(self) -> Colour:
        return self.body.toward(self.deep, 0.55)


KETCHUP = Liquid(
    Colour.of("#e2573f"),
    Colour.of("#ad3126"),
    Colour.of("#ffc2ab"),
    pen=Colour.of("#ad3126").toward(INK, 0.55),
    floaters=("chip", "gherkin", "bottle", "chip"),
    squiggle=Colour.of("#f5c531"),  # mustard
)


def flood(canvas: Canvas, stretch: Stretch, liquid: Liquid = KETCHUP) -> None:
    """Two waves that slide across each other, with things afloat between them."""
    seconds, turn = stretch.seconds, stretch.turn
    sway, heave = 150 * math.sin(seconds * 0.5), (2 + 4 * stretch.stir) * math.sin(seconds * 2.3)
    for tile in stretch.tiles:
        canvas.put(_wave(liquid, near=False), stretch.at(tile * TILE - sway, -14 - heave), turn)
    for place in stretch.places(3):
        if floater := liquid.floaters[place % len(liquid.floaters)]:
            bob, x = math.sin(seconds * 1.7 + place * 2.1), (place + luck_of(place) / 2) * TILE / 3
            rocked = turn * cmath.rect(1, luck_of(place + 9) - 0.5 + 0.16 * bob)
            stretch.put_debris(canvas, floater, stretch.at(x, 5 * bob - 8), rocked)
    wash(canvas, stretch, liquid.body, Pattern.STREAK, liquid.streak)
    for tile in stretch.tiles:
        canvas.put(_wave(liquid, near=True), stretch.at(tile * TILE + sway, heave), turn)
    bubble = _bubble(liquid)
    for place in stretch.places(5):
        risen = (seconds * 0.22 + luck_of(place)) % 1
        at = stretch.at((place + luck_of(place + 3)) * TILE / 5, 30 + 330 * (1 - risen))
        canvas.put(bubble, at, turn * (0.35 + 0.75 * risen), min(1, 9 * risen * (1 - risen)))


@lru_cache(maxsize=2 * CACHED)
def _wave(liquid: Liquid, near: bool) -> Drawing:
    """Gloopy troughs between pointed crests, in red pen like every other lethal edge."""
    colour = liquid.body if near else liquid.deep
    sketch = Sketch(str(colour))
    crests = ragged(sketch, 90, -13, -15)
    troughs = [
        [a, *(a + (b - a) * along + 1j * dip for along, dip in TROUGH), b]
        for a, b in pairwise(crests)
    ]
    surface = [point for trough in troughs for point in trough[:-1]] + [crests[-1]]
    skirt = [complex(TILE + 1, SKIRT + 30), (SKIRT + 30) * 1j]
    sketch.fill([*surface, crests[-1] + 1, *skirt], colour, Pattern.STREAK, liquid.streak)
    for number, trough in enumerate(troughs):
        sketch.stroke(through(trough), liquid.pen, 5, lift=0.9)
        if near:
            shine = [point + 13j for point in trough[1 : 4 + number % 2]]
            sketch.stroke(through(shine), liquid.shine, 5.5, lift=0.3)
            sketch.disc(trough[5] + 15j, 3 + 2.4j, liquid.shine)
    if near and liquid.squiggle:
        loops = [complex(200 + 13 * step, 62) + cmath.rect(19, step * 1.4) for step in range(22)]
        sketch.stroke(through([point + 2 + 3j for point in loops]), liquid.deep, 9)
        sketch.stroke(through(loops), liquid.squiggle, 8)
    return sketch.done()


@lru_cache(maxsize=CACHED)
def _bubble(liquid: Liquid) -> Drawing:
    sketch = Sketch("bubble")
    sketch.disc(0j, 17 + 17j, liquid.body.toward(liquid.shine, 0.25))
    sketch.ring(0j, 17 + 17j, liquid.deep, 3)
    sketch.stroke(through([-10 + 0j, -7 - 7j, -10j]), WHITE, 3.4)
    return sketch.done()
