"""The re-inking wipe at a change of host: a pen crosses the page, and its wash dries behind it."""

import cmath
import math
from functools import cache

from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch, straight, stroke_mark, through
from levels.framing import STAGE

WIPE_S = 0.4
SLANT = -0.26  # px across for each px down: the lean of handwriting
WASH = 430.0  # px from the wet edge to where it has dried
TRAIL = 760.0  # px of loops behind the nib
LOOP = 105.0  # px from one loop to the next
NIB = 190 + 900j  # from the top of the wet edge: low, because the camera keeps heads mid-stage
FIRST_X, LAST_X = -560.0, STAGE.real + TRAIL  # where all of it is off the stage


def paint_wipe(canvas: Canvas, progress: float) -> None:
    """In SCREEN coordinates. Nothing is drawn unless `progress` is between 0 and 1."""
    if not 0 < progress < 1:
        return
    x = FIRST_X + (LAST_X - FIRST_X) * progress
    canvas.put(_wash(), x)
    nib = x + NIB + SLANT * NIB.imag
    sketch, pieces = Sketch(), 72
    curves = through([_loops(nib - TRAIL * (1 - step / pieces)) for step in range(pieces + 1)])
    for step, curve in enumerate(curves):
        widths = (8 * step / pieces, 8 * (step + 1) / pieces)
        sketch.add(stroke_mark(curve, BLUE.toward(INK, 0.55), widths))
    canvas.put(sketch.done())
    canvas.put(drawing("things", "fountain-pen", Pens()), _loops(nib), cmath.rect(1.5, -0.85))


def _loops(along: complex) -> complex:
    turn = cmath.rect(1, -math.tau * along.real / LOOP)
    return along + turn.real * 36 + turn.imag * (44j + 44 * SLANT)


@cache
def _wash() -> Drawing:
    """Dry brush, thin enough to see through, with its wet edge down from the origin."""
    sketch = Sketch("wash")
    luck = sketch.luck
    for spacing, width, strength, reach in (
        (46, 66, 0.11, 1),
        (31, 24, 0.16, 0.7),
        (19, 4, 0.5, 1),
    ):
        for y in range(-40, int(STAGE.imag) + 40, spacing):
            wet = complex(SLANT * y + luck.uniform(-45, 25), y + luck.uniform(-5, 5))
            dry = wet - WASH * reach * luck.uniform(0.4, 1) * (1 - 0.07j)
            widths = (width * 0.08, width * luck.uniform(0.7, 1))
            sketch.add(stroke_mark(straight(dry, wet), BLUE.faded(strength), widths, grain=0.25))
    for _ in range(46):
        down, radius = luck.uniform(0, STAGE.imag), 2 + 7 * luck.random() ** 3
        spray = complex(SLANT * down + luck.uniform(30, 150), down)
        sketch.disc(spray, radius * (1.25 + 1j), BLUE.toward(INK, 0.35).faded(0.8))
    return sketch.done()
