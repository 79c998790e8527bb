"""What each shape in a level file covers."""

import cmath
import math
from functools import cached_property
from itertools import pairwise

from levels.polygons import (
    Box,
    box_round,
    clockwise,
    distance_to_segment,
    dot,
    encloses,
    nearest_on_segment,
    passes_right_of,
    rectangle,
    unit,
)
from levels.props import Boxed
from levels.recall import Recall
from levels.values import Chain, Circle, Poly, Rect, Shape

SHARP_TURN = 0.3  # the cosine of a turn in a chain
STRETCH = 32  # edges of a long outline that share a box, so that most are never looked at

Capsule = tuple[complex, complex, float]  # a segment's ends, and how far round it is covered


def outline(shape: Shape) -> list[complex]:
    """Clockwise corners. Exact for a rect or poly; near enough to draw for the round shapes."""
    match shape:
        case Rect():
            turn = cmath.rect(1, shape.angle)
            return rectangle(complex(shape.x, shape.y), complex(shape.w, shape.h), turn)
        case Poly():
            origin, turn = complex(shape.x, shape.y), cmath.rect(1, shape.angle)
            return clockwise([origin + point.xy * turn for point in shape.points])
        case Circle():
            return _circle(complex(shape.x, shape.y), shape.r)
        case Chain():
            spine = [shape.points[0].xy, *(b.xy for a, b in pairwise(shape.points) if a != b)]
            radius = shape.thickness / 2
            if len(spine) == 1:
                return _circle(spine[0], radius)
            return clockwise(_flank(spine, radius) + _flank(spine[::-1], radius))


def simple_parts(shape: Shape) -> list[Shape]:
    """A chain is cut at each sharp turn, where one outline would pinch or cross itself."""
    if not isinstance(shape, Chain):
        return [shape]
    points = [shape.points[0], *(b for a, b in pairwise(shape.points) if a != b)]
    ways = [unit(b.xy - a.xy) for a, b in pairwise(points)]
    cuts = [at for at, (a, b) in enumerate(pairwise(ways), 1) if dot(a, b) < SHARP_TURN]
    ends = pairwise([0, *cuts, len(points) - 1])
    return [Chain(tuple(points[first : last + 1]), shape.thickness) for first, last in ends]


def _circle(centre: complex, radius: float) -> list[complex]:
    sides = min(96, 12 + int(radius / 4))
    return [centre + cmath.rect(radius, math.tau * side / sides) for side in range(sides)]


def _flank(spine: list[complex], radius: float) -> list[complex]:
    """One side of a thick line, and the cap at its far end."""
    normals = [unit(b - a) * -1j for a, b in pairwise(spine)]
    mitres = [(a + b) * 2 / max(abs(a + b) ** 2, 1.0) for a, b in pairwise(normals)]
    offsets = [normals[0], *mitres, normals[-1]]
    side = [point + offset * radius for point, offset in zip(spine, offsets, strict=True)]
    cap = [spine[-1] + normals[-1] * cmath.rect(radius, math.pi * step / 6) for step in range(1, 6)]
    return side + cap


def footprint(prop: Boxed) -> Rect:
    return Rect(prop.at.x, prop.at.y, prop.size.x, prop.size.y, prop.angle)


class Region:
    """A shape, made ready for many tests of where a point lies."""

    def __init__(self, shape: Shape) -> None:
        self._solid = isinstance(shape, Rect | Poly)
        match shape:
            case Circle():
                centre = complex(shape.x, shape.y)
                self._line, self._radius = [centre, centre], shape.r
            case Chain():
                self._line, self._radius = [p.xy for p in shape.points], shape.thickness / 2
            case _:
                corners = outline(shape) or [complex(shape.x, shape.y)]
                self._line, self._radius = [*corners, corners[0]], 0.0
        box = box_round(self._line)
        self.box: Box = box.grown(self._radius) if self._radius else box

    @property
    def rim(self) -> list[Capsule]:
        """Whatever enters the shape from outside must first touch one of these."""
        return [(a, b, self._radius) for a, b in pairwise(self._line)]

    def distance(self, point: complex) -> float:
        """0 inside the shape."""
        if self._solid and encloses(self._line, point):
            return 0.0
        nearest = min(distance_to_segment(point, a, b) for a, b in pairwise(self._line))
        return max(0.0, nearest - self._radius)

    def touches(self, point: complex, radius: float = 0.0) -> bool:
        left, top, right, bottom = self.box
        x, y = point.real, point.imag
        if not (left - radius <= x <= right + radius and top - radius <= y <= bottom + radius):
            return False
        reach, inside = self._radius + radius, False
        for (left, top, right, bottom), stretch in self._stretches:
            if top - reach <= y <= bottom + reach and x <= right + reach:
                if x >= left - reach and _within(stretch, point, reach):
                    return True
                inside ^= self._solid and passes_right_of(stretch, point)
        return inside

    @cached_property
    def _stretches(self) -> list[tuple[Box, list[complex]]]:
        starts = range(0, len(self._line) - 1, STRETCH)
        stretches = (self._line[start : start + STRETCH + 1] for start in starts)
        return [(box_round(stretch), stretch) for stretch in stretches]


regions_of = Recall(Region)  # for a level's geometry, which several parts of the game look at


def _within(line: list[complex], point: complex, reach: float) -> bool:
    return any(abs(nearest_on_segment(point, a, b) - point) <= reach for a, b in pairwise(line))
