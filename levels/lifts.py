"""A ski lift's cable, and where each chair is on it, as a function of time alone."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from levels import props
from levels.polygons import edges, unit

WHEEL_RADIUS = 40.0  # px: the way back runs two of these above the way out
WHEEL_SIDES = 8  # of the half turn at each end
CHAIR_DROP = 76.0  # px from the cable down to the seat
CHAIR_WIDTH = 60.0  # px
TOP_SPEED = 1200.0  # px/s: whatever the level asks for, so that a snagged rider stays out of walls
ACCELERATION = 300.0  # px/s²: a chain of four sways, and holds
JOLT = 36.0  # px/s: the most that a bend may change a chair's velocity at once
CREEP = 0.001  # px/s: a slower lift stands still
SAME_PLACE = 1e-3  # px


class _Stretch(NamedTuple):
    """A straight piece of the trip, at one acceleration."""

    start: complex
    velocity: complex
    acceleration: complex


class Cable:
    """Out along the path, round a wheel, back above it, and round another. It slows for bends."""

    def __init__(self, lift: props.SkiLift) -> None:
        self.stops = _distinct([lift.at.xy, *(point.xy for point in lift.path)])
        first, last = self.stops[0], self.stops[-1]
        ahead = unit(last - first) if abs(last - first) > SAME_PLACE else 1
        self.rise = ahead * WHEEL_RADIUS * (-1j if ahead.real >= 0 else 1j)  # from a stop to a hub
        turns = [math.pi * side / WHEEL_SIDES for side in range(1, WHEEL_SIDES)]
        rim = [ahead * WHEEL_RADIUS * math.sin(it) - self.rise * math.cos(it) for it in turns]
        self.corners = [
            *self.stops,
            *(last + self.rise + spoke for spoke in rim),
            *(stop + 2 * self.rise for stop in reversed(self.stops)),
            *(first + self.rise - spoke for spoke in rim),
        ]
        self.runs = lift.speed >= CREEP
        self.seconds = 0.0  # once round
        self._stretches: list[_Stretch] = []
        self._departures: list[float] = []
        cruise = min(lift.speed, TOP_SPEED) if self.runs else 1.0
        speeds = _corner_speeds(self.corners, cruise)
        for at, (a, b) in enumerate(edges(self.corners)):
            self._add_span(a, b, speeds[at], cruise, speeds[(at + 1) % len(speeds)])

    def at(self, seconds: float) -> complex:
        seconds %= self.seconds
        index = bisect_right(self._departures, seconds) - 1
        start, velocity, acceleration = self._stretches[index]
        since = seconds - self._departures[index]
        return start + (velocity + acceleration * since / 2) * since

    def _add_span(self, a: complex, b: complex, first: float, cruise: float, last: float) -> None:
        length, way = abs(b - a), unit(b - a)
        peak = min(cruise, math.sqrt(ACCELERATION * length + (first**2 + last**2) / 2))
        level = length - (2 * peak**2 - first**2 - last**2) / (2 * ACCELERATION)
        for speed, gain, seconds in (
            (first, ACCELERATION, (peak - first) / ACCELERATION),
            (peak, 0.0, level / peak),
            (peak, -ACCELERATION, (peak - last) / ACCELERATION),
        ):
            if seconds > 0:
                self._stretches.append(_Stretch(a, way * speed, way * gain))
                self._departures.append(self.seconds)
                self.seconds += seconds
                a += way * (speed + gain * seconds / 2) * seconds


class Chair(NamedTuple):
    cable: Cable
    lead: float  # seconds ahead of the first

    def at(self, seconds: float) -> complex:
        return self.cable.at(self.lead + seconds * self.cable.runs)


def chairs(lift: props.SkiLift) -> list[Chair]:
    cable = Cable(lift)
    return [Chair(cable, cable.seconds * number / lift.chairs) for number in range(lift.chairs)]


def _distinct(points: Sequence[complex]) -> list[complex]:
    kept = [points[0]]
    for point in points:
        if abs(point - kept[-1]) > SAME_PLACE:
            kept.append(point)
    return kept


def _corner_speeds(corners: Sequence[complex], cruise: float) -> list[float]:
    """As fast as each bend allows, with room to brake for the next and to gather speed."""
    spans = [b - a for a, b in edges(corners)]
    bends = [abs(unit(span) - unit(spans[at - 1])) for at, span in enumerate(spans)]
    speeds = [JOLT / max(bend, JOLT / cruise) for bend in bends]
    laps = [*range(len(spans))] * 2
    for at in laps + laps[::-1]:
        room = 2 * ACCELERATION * abs(spans[at - 1])
        for one, other in ((at, at - 1), (at - 1, at)):
            speeds[one] = min(speeds[one], math.sqrt(speeds[other] ** 2 + room))
    return speeds
