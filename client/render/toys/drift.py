"""Doodles that drift across a shape: air, heat and dust, in three `put`s however many there are."""

import math
from collections.abc import Callable
from itertools import pairwise, product

from client.render.canvas import Canvas
from client.render.colours import Colour
from client.render.sketch import Sketch, course, nib, straight
from client.render.toys.picture import Easel
from levels.polygons import Polygon
from levels.shapes import Region

WAVES = 3  # each fades in, slides and fades out in its turn
MAX_DOODLES = 240  # in one shape: a vast one has them further apart
MAX_DASHES = 300  # round one outline, likewise


def scatter(sketch: Sketch, region: Region, spacing: float, span: complex = 0j) -> list[complex]:
    """Evenly but not in rows, each with room in the shape for `span` about it."""
    left, top, _, _ = region.box
    size = region.box.size
    spacing = max(spacing * sketch.coarseness, math.sqrt(size.real * size.imag / MAX_DOODLES))
    columns, rows = (
        max(1, min(round(side / spacing), MAX_DOODLES)) for side in (size.real, size.imag)
    )
    places = []
    for column, row in product(range(columns), range(rows)):
        x, y = column + 0.3 + 0.4 * (row % 2), row + 0.3 + 0.4 * (column % 2)
        x, y = x + sketch.luck.uniform(-0.12, 0.12), y + sketch.luck.uniform(-0.12, 0.12)
        at = complex(left + size.real * x / columns, top + size.imag * y / rows)
        for nudged in (at, at + span / 3, at - span / 3):
            if region.touches(nudged - span / 2) and region.touches(nudged + span / 2):
                places.append(nudged)
                break
    return places or [region.box.centre] * region.touches(region.box.centre)


def dashed(sketch: Sketch, line: Polygon, colour: Colour, width: float, pitch: float = 26) -> None:
    pitch = max(pitch, sum(abs(b - a) for a, b in pairwise(line)) / MAX_DASHES)
    pen = nib(colour, (width, width * 0.8), grain=0.25)
    for a, b in pairwise(line):
        count = sketch.steps(abs(b - a), pitch) if a != b else 0
        for dash in range(count):
            start, end = a + (b - a) * (dash + 0.25) / count, a + (b - a) * (dash + 0.75) / count
            sketch.add(course(straight(start, end)) + pen)


class Drift:
    def __init__(
        self,
        easel: Easel,
        region: Region,
        travel: complex,
        spacing: float,
        doodle: Callable[[Sketch, complex], None],
    ) -> None:
        """Each doodle is to be about half as long as its `travel`."""
        sketches = [easel.sketch(f"wave {wave}") for wave in range(WAVES)]
        places = scatter(sketches[0], region, spacing, travel * 1.3)
        sketches[0].luck.shuffle(places)
        for number, at in enumerate(places):
            doodle(sketches[number % WAVES], at)
        self._waves, self._travel = [sketch.done() for sketch in sketches], travel

    def paint(self, canvas: Canvas, rounds: float, opacity: float = 1.0) -> None:
        for number, wave in enumerate(self._waves if opacity > 0 else ()):
            gone = (rounds + number / WAVES) % 1
            fade = min(1.0, 1.6 * math.sin(math.pi * gone))
            canvas.put(wave, self._travel * (gone - 0.5), opacity=opacity * fade)
