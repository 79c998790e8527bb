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
    edges,
    encloses,
    rectangle,
    unit,
)
from levels.props import Boxed
from levels.values import Chain, Circle, Poly, Rect, Shape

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
        self._shape = shape
        self._outline = outline(shape)
        self.box: Box = box_round(self._outline)
        self._near_box = self.box.grown(2)  # a round shape bulges past its outline's corners

    @cached_property
    def rim(self) -> list[Capsule]:
        """Whatever enters the shape from outside must first touch one of these."""
        match shape := self._shape:
            case Circle():
                return [(complex(shape.x, shape.y), complex(shape.x, shape.y), shape.r)]
            case Chain():
                return [(a.xy, b.xy, shape.thickness / 2) for a, b in pairwise(shape.points)]
        return [(a, b, 0.0) for a, b in edges(self._outline)]

    def distance(self, point: complex) -> float:
        """0 inside the shape."""
        shape = self._shape
        if isinstance(shape, Circle):
            return max(0.0, abs(point - complex(shape.x, shape.y)) - shape.r)
        if isinstance(shape, Chain):
            gaps = (distance_to_segment(point, a.xy, b.xy) for a, b in pairwise(shape.points))
            return max(0.0, min(gaps) - shape.thickness / 2)
        if encloses(self._outline, point):
            return 0.0
        return min(distance_to_segment(point, a, b) for a, b in edges(self._outline))

    def touches(self, point: complex, radius: float = 0.0) -> bool:
        left, top, right, bottom = self._near_box
        return (
            left - radius <= point.real <= right + radius
            and top - radius <= point.imag <= bottom + radius
            and self.distance(point) <= radius
        )
