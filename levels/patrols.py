"""Where saws and crushers are, as a function of the run's clock."""

import math
from itertools import pairwise

from levels import hazards
from levels.paths import RAMP_S, Route, timed_route
from levels.schema import Level
from levels.tempo import cycle
from levels.values import Chain

MAX_CRUSHER_SPEED = 720.0  # px/s: 12 px a tick, so a pinned head is found before it is half buried


def saw_stops(saw: hazards.Saw) -> list[complex]:
    return [point.xy for point in (saw.at, *(saw.path or ()))]


def saw_route(saw: hazards.Saw, level: Level) -> Route:
    return timed_route(level, saw_stops(saw), saw.speed, saw.loop, saw.beats, saw.phase)


def crusher_stops(crusher: hazards.Crusher) -> list[complex]:
    """As offsets from where its shape is written."""
    shape = crusher.shape
    anchor = shape.points[0].xy if isinstance(shape, Chain) else complex(shape.x, shape.y)
    return [0j, *(point.xy - anchor for point in crusher.path)]


def crusher_route(crusher: hazards.Crusher, level: Level) -> Route:
    """One that is given too few beats takes a multiple of them, and so stays in time."""
    stops, beats = crusher_stops(crusher), crusher.beats
    speed = MAX_CRUSHER_SPEED if beats else min(crusher.speed, MAX_CRUSHER_SPEED)
    route = timed_route(level, stops, speed, False, None, crusher.phase)
    if beats and route.cycle and (asked := cycle(level, 0, beats)):
        length = sum(abs(b - a) for a, b in pairwise(stops))
        top_speed = min(speed, math.sqrt(length * speed / RAMP_S))
        haste = top_speed * route.cycle.seconds / asked.seconds / MAX_CRUSHER_SPEED
        route.cycle = cycle(level, 0, beats * max(1, math.ceil(haste)), crusher.phase)
    return route
