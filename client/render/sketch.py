"""Builds drawings: runs of marks for the ink shader, made to look as if a hand drew them."""

import cmath
import math
import random
import struct
from collections.abc import Sequence
from itertools import pairwise

from client.render import lettering
from client.render.colours import INK, PENCIL, Colour
from client.render.lettering import Font
from client.render.patterns import NUMBERS, Pattern
from client.render.right_to_left import as_set
from levels.polygons import Polygon, edges, quick_triangles, unit

Drawing = bytes  # whole marks, so two drawings are joined by adding them
Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier

MARK = struct.Struct("20f")  # four points, a colour, the kind and its form, and four more for it
COURSE, NIB = struct.Struct("8f"), struct.Struct("12f")  # a stroke's points, and the rest of it
STROKE, TRIANGLE, OVAL, LETTER, SHADE = range(5)

PEN_LIFT = 0.62  # a stroke's width at its ends
GRAPHITE_OFFSET = 1.5 + 1.5j
OVERSHOOT = 4.0  # px past a corner, at most
BOW_LENGTH = 130.0  # px: a longer line wavers again
DASH_BOW = 0.08  # the range of slopes at which a dashed-off side leaves its corners
VAST = 2.0  # the coarseness at which outlines lose their pencil, and small ones are dashed off
CORNER = math.radians(28)  # the pen lifts at a sharper turn, and flows round a gentler one


def stroke_mark(
    curve: Curve,
    colour: Colour,
    widths: tuple[float, float],
    caps: tuple[bool, bool] = (True, True),
    grain: float = 0.0,
    swell: float = 0.0,
    seed: float = 0.0,
) -> Drawing:
    return course(curve) + nib(colour, widths, caps, grain, swell, seed)


def course(curve: Curve) -> bytes:
    """Where a stroke goes. With a `nib` after it, it is a mark."""
    a, b, c, d = curve
    return COURSE.pack(a.real, a.imag, b.real, b.imag, c.real, c.imag, d.real, d.imag)


def nib(
    colour: Colour,
    widths: tuple[float, float],
    caps: tuple[bool, bool] = (True, True),
    grain: float = 0.0,
    swell: float = 0.0,
    seed: float = 0.0,
) -> bytes:
    return NIB.pack(*colour, STROKE, *widths, seed, *caps, grain, swell)


def triangle_mark(
    corners: Polygon, colour: Colour, pattern: Pattern, lines: Colour | None = None
) -> Drawing:
    a, b, c = corners
    points = (a.real, a.imag, b.real, b.imag, c.real, c.imag, 0, 0)
    form = (TRIANGLE, NUMBERS[pattern], 0, 0)
    return MARK.pack(*points, *colour, *form, *(lines or _darker(colour)))


def shade_mark(corner: complex, size: complex, colour: Colour, soft: float) -> Drawing:
    """For Canvas.shade: a rectangle that covers all but the light, and fades over `soft` px."""
    points = (corner.real, corner.imag, size.real, size.imag, soft, 0, 0, 0)
    return MARK.pack(*points, *colour, SHADE, NUMBERS[Pattern.CROSSHATCH], 0, 0, 0, 0, 0, 0)


def straight(a: complex, b: complex) -> Curve:
    return (a, a + (b - a) / 3, b - (b - a) / 3, b)


def through(points: Sequence[complex]) -> list[Curve]:
    """A smooth line through the points."""
    if len(points) < 2:
        return []
    curves, a, b = [], points[0], points[1]
    leaving = unit(b - a)
    for c in (*points[2:], points[-1]):
        arriving, third = unit(c - a), abs(b - a) / 3
        curves.append((a, a + leaving * third, b - arriving * third, b))
        a, b, leaving = b, c, arriving
    return curves


class Sketch:
    """The same seed draws the same flaws. `coarseness` spaces out detail on a vast level."""

    def __init__(self, seed: int | str = 0, ink: Colour = INK, coarseness: float = 1.0) -> None:
        self.luck = random.Random(seed)
        self.ink = ink
        self.coarseness = coarseness
        self._marks: list[Drawing] = []

    def done(self) -> Drawing:
        return b"".join(self._marks)

    def add(self, drawing: Drawing) -> None:
        self._marks.append(drawing)

    def jitter(self, amount: float) -> complex:
        return complex(self.luck.uniform(-amount, amount), self.luck.uniform(-amount, amount))

    def steps(self, length: float, spacing: float) -> int:
        """How many details fit along a length."""
        return max(1, round(length / (spacing * self.coarseness)))

    def stroke(
        self,
        curves: Sequence[Curve],
        colour: Colour | None = None,
        width: float = 3.0,
        grain: float = 0.08,
        lift: float = PEN_LIFT,
    ) -> None:
        """One touch of the pen along joined curves."""
        if len(curves) == 1:  # a curve's width runs straight from end to end, so give it a middle
            a, b, c, d = curves[0]
            left, middle, right = (a + b) / 2, (b + c) / 2, (c + d) / 2
            centre = (left + 2 * middle + right) / 4
            curves = [
                (a, left, (left + middle) / 2, centre),
                (centre, (middle + right) / 2, right, d),
            ]
        if not curves:
            return
        (red, green, blue, alpha), tip = colour or self.ink, width * lift
        seed, last = 50 * self.luck.random(), len(curves) - 1
        # As `stroke_mark`, in one call: a level is mostly strokes, and this is half the time.
        for at, (a, b, c, d) in enumerate(curves):
            starts, ends = at == 0, at == last
            self._marks.append(
                MARK.pack(
                    a.real, a.imag, b.real, b.imag, c.real, c.imag, d.real, d.imag,
                    red, green, blue, alpha, STROKE,
                    tip if starts else width, tip if ends else width,
                    seed, starts, ends, grain, 1.0,
                )
            )  # fmt: skip

    def line(
        self,
        a: complex,
        b: complex,
        colour: Colour | None = None,
        width: float = 3.0,
        grain: float = 0.08,
    ) -> None:
        self.stroke(self._wavering([a, b]), colour, width, grain)

    def marker(self, a: complex, b: complex, colour: Colour, width: float) -> None:
        """A broad, even swipe."""
        for number, curve in enumerate(curves := self._wavering([a, b])):
            ends = (number == 0, number == len(curves) - 1)
            self.add(stroke_mark(curve, colour, (width, width), ends, 0.1, 0.3))

    def outline(
        self,
        corners: Polygon,
        colour: Colour | None = None,
        width: float = 4.0,
        grain: float = 0.08,
        graphite: bool = True,
    ) -> None:
        """Each side is its own stroke, and runs a little past its corners."""
        if self.coarseness >= VAST and _is_small(corners):
            self._dash_off(corners, colour or self.ink, width, grain)
            return
        graphite = graphite and self.coarseness < VAST
        for side in _sides(corners):
            reach = min(OVERSHOOT, abs(side[1] - side[0]) * 0.12)
            side[0] += unit(side[0] - side[1]) * (reach * self.luck.random())
            side[-1] += unit(side[-1] - side[-2]) * self.luck.uniform(0.3 * reach, reach)
            if graphite:
                under = self._wavering([point + GRAPHITE_OFFSET for point in side], 2.4)
                self.stroke(under, PENCIL.faded(0.5), width * 0.6, grain=0.6)
            self.stroke(self._wavering(side), colour, width, grain)

    def ring(
        self,
        centre: complex,
        radii: complex,
        colour: Colour | None = None,
        width: float = 3.0,
        grain: float = 0.08,
    ) -> None:
        """An oval whose end overlaps its start. `radii` is across + down * 1j."""
        start, arcs = self.luck.uniform(0, math.tau), 6 if abs(radii) < 60 else 12
        sweep = (math.tau + 0.45) / arcs
        pull = 4 / 3 * math.tan(sweep / 4) * 1j
        rim = [
            cmath.rect(1 + self.luck.uniform(-0.02, 0.02), start + sweep * step)
            for step in range(arcs + 1)
        ]

        def placed(point: complex) -> complex:
            return centre + complex(point.real * radii.real, point.imag * radii.imag)

        curves = [
            (placed(a), placed(a + a * pull), placed(b - b * pull), placed(b))
            for a, b in pairwise(rim)
        ]
        self.stroke(curves, colour, width, grain)

    def fill(
        self,
        corners: Polygon,
        colour: Colour,
        pattern: Pattern = Pattern.FLAT,
        lines: Colour | None = None,
    ) -> None:
        paint = triangle_mark((0j, 0j, 0j), colour, pattern, lines)[COURSE.size :]
        self._marks += (
            COURSE.pack(a.real, a.imag, b.real, b.imag, c.real, c.imag, 0, 0) + paint
            for a, b, c in quick_triangles(corners)
        )

    def disc(
        self,
        centre: complex,
        radii: complex,
        colour: Colour,
        pattern: Pattern = Pattern.FLAT,
        lines: Colour | None = None,
    ) -> None:
        lines = lines or _darker(colour)
        points = (centre.real, centre.imag, radii.real, radii.imag, 0, 0, 0, 0)
        self.add(MARK.pack(*points, *colour, OVAL, NUMBERS[pattern], 0, 0, *lines))

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        colour: Colour | None = None,
        font: Font = Font.BODY,
        align: float = 0.5,
        angle: float = 0.0,
        width: float = math.inf,
    ) -> None:
        """One line, shrunk to fit `width`. `at` is halfway up, and `align` of the way along."""
        size = lettering.fitted(text, size, width, font)
        turn = cmath.rect(size, angle)
        pen = complex(-align * lettering.measure(text, 1, font), 0.27)
        for character in as_set(text):
            if not character.isspace():
                corner, extent, place = lettering.sheet().letter(font, character)
                a, b, c = at + (pen + corner) * turn, extent.real * turn, extent.imag * 1j * turn
                points = (a.real, a.imag, b.real, b.imag, c.real, c.imag, 0, 0)
                self.add(MARK.pack(*points, *(colour or self.ink), LETTER, 0, 0, 0, *place))
            pen += lettering.advance(font, character)

    def _dash_off(self, corners: Polygon, colour: Colour, width: float, grain: float) -> None:
        """One slightly bowed mark for each side."""
        chance = self.luck.random
        pen = nib(colour, (width, width * 0.8), (True, True), grain, 1.0, 50 * chance())
        for a, b in edges(corners):
            if a != b:
                third = (b - a) / 3 * complex(1, (chance() - 0.5) * DASH_BOW)
                self._marks.append(course((a, a + third, b - third, b)) + pen)

    def _wavering(self, points: Sequence[complex], waver: float = 1.3) -> list[Curve]:
        path, bends, chance = [points[0]], len(points) > 2, self.luck.random
        for a, b in pairwise(points):
            length = abs(span := b - a)
            # A long straight keeps its line right up to a bend, or ink would part from the solid.
            if held := bends and length > 70:
                path.append(a + span / length * 14)
            pieces = 1 if length <= BOW_LENGTH else self.steps(length, BOW_LENGTH)
            if pieces > 1 or not bends:
                pieces = max(pieces, 2)
                sideways = unit(span) * 1j * min(waver, length * 0.025 * waver)
                for piece in range(1, pieces):
                    path.append(a + span * piece / pieces + sideways * (2 * chance() - 1))
            if held:
                path.append(b - span / length * 14)
            path.append(b)
        return through(path)


def _is_small(corners: Polygon) -> bool:
    """With a few sides, each too short to waver."""
    return len(corners) <= 4 and all(abs(b - a) < BOW_LENGTH for a, b in edges(corners))


def _darker(colour: Colour) -> Colour:
    return Colour(colour.red**3, colour.green**3, colour.blue**3).toward(INK, 0.3)


def _sides(corners: Polygon) -> list[list[complex]]:
    """Splits an outline at its sharp corners."""
    ring = [a for a, b in edges(corners) if a != b]
    sharp = [
        at
        for at, (b, c) in enumerate(edges(ring))
        if abs(cmath.phase((c - b) / (b - ring[at - 1]))) > CORNER
    ] or [0]
    twice = ring + ring
    spans = pairwise([*sharp, sharp[0] + len(ring)])
    return [twice[first : last + 1] for first, last in spans] if ring else []
