"""Where something that follows a path is, as a function of time alone."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from levels.schema import Level
from levels.tempo import Cycle, cycle

RAMP_S = 0.5  # to reach full speed, and to stop: any sharper and riders slide or tear off
SHARP_TURN = math.radians(45)  # it stops to turn a corner sharper than this


class _Leg:
    """From one stop to the next: speeding up, cruising, and slowing down."""

    def __init__(self, points: list[complex], speed: float) -> None:
        self._points = points
        self._marks = [0.0, *accumulate(abs(b - a) for a, b in pairwise(points))]
        self._acceleration = speed / RAMP_S
        self._ramp = min(RAMP_S, math.sqrt(self._marks[-1] / self._acceleration))
        self.seconds = self._marks[-1] / (self._acceleration * self._ramp) + self._ramp

    def at(self, time: float) -> complex:
        if time < self._ramp:
            gone = self._acceleration * time**2 / 2
        elif time > self.seconds - self._ramp:
            gone = self._marks[-1] - self._acceleration * (self.seconds - time) ** 2 / 2
        else:
            gone = self._acceleration * self._ramp * (time - self._ramp / 2)
        end = min(max(bisect_right(self._marks, gone), 1), len(self._marks) - 1)
        a, b = self._points[end - 1], self._points[end]
        return a + (b - a) * (gone - self._marks[end - 1]) / abs(b - a)


class Route:
    """Goes to the last point and back, or with `loop` straight on round to the first."""

    def __init__(self, points: Sequence[complex], speed: float, loop: bool) -> None:
        self._start = points[0]
        tour = [points[0]]
        for point in [*points, points[0]] if loop else [*points, *points[-2::-1]]:
            if abs(point - tour[-1]) > 1e-6:
                tour.append(point)
        self._legs: list[_Leg] = []
        if len(tour) > 2 and speed > 1e-6:
            turns = (
                abs(cmath.phase((c - b) / (b - a)))
                for a, b, c in zip(tour, tour[1:], tour[2:], strict=False)
            )
            stops = [at for at, turn in enumerate(turns, 1) if turn > SHARP_TURN]
            ends = pairwise([0, *stops, len(tour) - 1])
            self._legs = [_Leg(tour[first : last + 1], speed) for first, last in ends]
        self._departures = [0.0, *accumulate(leg.seconds for leg in self._legs)]
        self.cycle = Cycle(self._departures[-1]) if self._legs else None  # of one round trip

    def at(self, seconds: float) -> complex:
        if not (self._legs and self.cycle):
            return self._start
        time = self.cycle.at(seconds) * self._departures[-1]
        leg = min(bisect_right(self._departures, time), len(self._legs)) - 1
        return self._legs[leg].at(time - self._departures[leg])


def timed_route(
    level: Level,
    points: Sequence[complex],
    speed: float,
    loop: bool,
    beats: float | None,
    phase: float,
) -> Route:
    """With `beats`, a round trip takes that long whatever the speed."""
    route = Route(points, speed or (1.0 if beats else 0.0), loop)
    if route.cycle:
        route.cycle = cycle(level, route.cycle.seconds, beats, phase)
    return route
