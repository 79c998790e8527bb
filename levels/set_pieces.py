"""What host and clients must agree on about a turned level and a tide's front."""

import cmath
from collections.abc import Sequence
from typing import NamedTuple, Self

from levels import hazards, props
from levels.parts import Layout, Pose
from levels.polygons import dot, unit


class Tilts:
    """Each tilt's part is turned from its rest pose by as much as it has turned the level."""

    def __init__(self, layout: Layout) -> None:
        self._parts = [
            (span.start, toy.angle)
            for toy, span in zip(layout.toys, layout.toy_spans, strict=True)
            if isinstance(toy, props.Tilt)
        ]

    def turn(self, poses: Sequence[Pose]) -> complex:
        """From the page's directions to the screen's."""
        return cmath.rect(1, sum(poses[part][1] - rest for part, rest in self._parts))


class Front(NamedTuple):
    """A straight line without end, which has swallowed everything behind it."""

    at: complex  # any point on it
    way: complex  # that it faces, of length 1

    @classmethod
    def of(cls, tide: hazards.Tide) -> Self:
        """Where it starts. One that goes nowhere faces up."""
        span = tide.to.xy - tide.start.xy
        return cls(tide.start.xy, unit(span) if abs(span) > 1e-6 else -1j)

    def lead(self, point: complex) -> float:
        """How far ahead of it the point lies."""
        return dot(point - self.at, self.way)

    def abreast(self, point: complex) -> complex:
        """The nearest point on it."""
        return point - self.way * self.lead(point)
