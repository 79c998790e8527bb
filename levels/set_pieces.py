"""What host and clients must agree on about tilts, surges and tides, and what lies in their way."""

import cmath
from collections.abc import Sequence
from typing import NamedTuple, Self

from levels import hazards, props
from levels.parts import Layout, Pose
from levels.polygons import Box, box_round, dot, unit
from levels.shapes import Region

MAX_TURN_RATE = 0.8  # rad/s, on average: a level that turned faster would make its players ill
TIDE_TELL_S = 3.0  # before it sets off: after a wipe, a respawn and two seconds to take a hold
MAX_GRAVITIES = 3.0  # in all: one hand still holds a player, though it can hardly lift them

Lethal = (
    hazards.Spikes | hazards.Void | hazards.Laser | hazards.Saw | hazards.Crusher | hazards.Heat
)


def tilt_seconds(tilt: props.Tilt) -> float:
    return max(tilt.seconds, abs(tilt.turn) / MAX_TURN_RATE)


def surge_pull(surge: props.Surge) -> complex:
    """In gravities, at its height."""
    return unit(surge.dir.xy) * min(surge.force, MAX_GRAVITIES + 1)


def reach_of(hazard: Lethal) -> Box:
    """Round everywhere that it can be."""
    match hazard:
        case hazards.Laser():
            return box_round([hazard.start.xy, hazard.to.xy])
        case hazards.Saw():
            return box_round([at.xy for at in (hazard.at, *(hazard.path or ()))]).grown(hazard.r)
        case hazards.Crusher():
            box = Region(hazard.shape).box
            stops = [box.centre, *(stop.xy for stop in hazard.path)]
            return box_round(stops).grown(max(box.size.real, box.size.imag))
    return Region(hazard.shape).box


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
