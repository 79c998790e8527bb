"""Where and when the hazards that keep time will kill."""

import math
from collections.abc import Callable
from typing import NamedTuple

from levels import hazards
from levels.patrols import crusher_route, crusher_stops, saw_route, saw_stops
from levels.polygons import Box, box_round, distance_to_segment
from levels.pulses import laser_pulse
from levels.schema import Level
from levels.shapes import Region

BERTH = 44.0  # px from a head's centre, which is twice what kills
RISKY = 0.6  # added to the cost of a pixel that a hazard passes over
MOST_LEGS = 24  # of a saw's route: one with more is taken to sweep all of its box
CLUTTER_A_LEG = 4  # as every cell looks at each, and at only the lifts that are near it


class _Menace(NamedTuple):
    box: Box
    sweeps: Callable[[complex], bool]  # ever
    strikes: Callable[[complex, float], bool]  # at that time on the run's clock
    constant: bool
    legs: int = 1  # that `sweeps` has to measure


def _laser(laser: hazards.Laser, level: Level) -> _Menace:
    start, end, pulse = laser.start.xy, laser.to.xy, laser_pulse(laser, level)

    def sweeps(at: complex) -> bool:
        return distance_to_segment(at, start, end) < BERTH

    def strikes(at: complex, seconds: float) -> bool:
        return pulse.on(seconds) and sweeps(at)

    return _Menace(box_round([start, end]).grown(BERTH), sweeps, strikes, pulse.share >= 1)


def _saw(saw: hazards.Saw, level: Level) -> _Menace:
    stops, route, reach = saw_stops(saw), saw_route(saw, level), saw.r + BERTH
    legs = list(zip(stops, [*stops[1:], stops[0] if saw.loop else stops[-1]], strict=True))
    box = box_round(stops).grown(reach)

    def sweeps(at: complex) -> bool:
        return any(distance_to_segment(at, *leg) < reach for leg in legs)

    def strikes(at: complex, seconds: float) -> bool:
        return abs(at - route.at(seconds)) < reach

    if route.cycle is None:
        return _Menace(box, lambda at: strikes(at, 0.0), strikes, True)
    if len(legs) > MOST_LEGS:
        return _Menace(box, box.holds, strikes, False)
    return _Menace(box, sweeps, strikes, False, len(legs))


def _crusher(crusher: hazards.Crusher, level: Level) -> _Menace:
    block, route = Region(crusher.shape).box.grown(BERTH), crusher_route(crusher, level)
    corners = complex(block.left, block.top), complex(block.right, block.bottom)
    swept = box_round([corner + stop for corner in corners for stop in crusher_stops(crusher)])
    return _Menace(
        swept, swept.holds, lambda at, seconds: block.holds(at - route.at(seconds)), False
    )


class Lookout:
    """A laser that waits for a signal is left out, as nobody can foresee it."""

    def __init__(self, level: Level) -> None:
        self._menaces: list[_Menace] = []
        for hazard in level.hazards:
            match hazard:
                case hazards.Laser(signal=None):
                    self._menaces.append(_laser(hazard, level))
                case hazards.Saw():
                    self._menaces.append(_saw(hazard, level))
                case hazards.Crusher():
                    self._menaces.append(_crusher(hazard, level))
        self.clutter = CLUTTER_A_LEG * sum(it.legs for it in self._menaces)

    def any_near(self, at: complex, radius: float) -> bool:
        return any(abs(it.box.nearest(at) - at) < radius for it in self._menaces)

    def risk(self, at: complex) -> float:
        """Infinite where it is never safe."""
        near = [it for it in self._menaces if it.box.holds(at) and it.sweeps(at)]
        return math.inf if any(it.constant for it in near) else RISKY * bool(near)

    def strikes(self, at: complex, *times: float) -> bool:
        near = (it for it in self._menaces if it.box.holds(at))
        return any(it.strikes(at, seconds) for it in near for seconds in times)
