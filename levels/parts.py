"""The moving bodies of each toy: their order, their rest poses, and the routes that they follow.

A snapshot names a body by its index here, and leaves out those at rest or on a route.
"""

import cmath
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from levels import hazards, props
from levels.lifts import chairs
from levels.paths import Route, timed_route
from levels.schema import Level
from levels.toys import Toy, toys_of

ROPE_LINK = 24.0  # px between links
SWING_RADIUS = 8.0  # px: half the width of a swing's bar
RELIC_RADIUS = 16.0  # px

Pose = tuple[complex, float]  # the anchor's place, and the angle about it


class Course(Protocol):
    def at(self, seconds: float, /) -> complex: ...


class Part(NamedTuple):
    rest: Pose
    route: Course | None = None


def _single(prop: props.Prop, level: Level) -> list[Part]:
    return [Part((prop.at.xy, prop.angle))]


def _rope(rope: props.Rope, level: Level) -> list[Part]:
    step = cmath.rect(ROPE_LINK, rope.angle) * 1j
    return [Part((rope.at.xy + step * link, 0.0)) for link in range(1, rope.segments + 1)]


def platform_route(platform: props.PlatformMoving, level: Level) -> Route:
    points = [platform.at.xy, *(point.xy for point in platform.path)]
    return timed_route(level, points, platform.speed, platform.loop, platform.beats, platform.phase)


def _platform(platform: props.PlatformMoving, level: Level) -> list[Part]:
    route = platform_route(platform, level)
    return [Part((route.at(0), platform.angle), None if platform.signal else route)]


def _tide(tide: hazards.Tide, level: Level) -> list[Part]:
    return [Part((tide.start.xy, 0.0))]


_SINGLES = (
    *("crate", "swing", "platformFalling", "conveyor", "lever", "door", "popCannon", "catapult"),
    *("relic", "key", "camera", "lantern", "paperweight", "stretchInk", "thruster"),
    *("rescueDrone", "tilt", "handle"),
)
PARTS: dict[str, Callable[[Any, Level], list[Part]]] = dict.fromkeys(_SINGLES, _single) | {
    "rope": _rope,
    "platformMoving": _platform,
    "skiLift": lambda lift, level: [Part((route.at(0), 0.0), route) for route in chairs(lift)],
    "tide": _tide,
}


_COUNTED_ANYWAY = ("crusher", "parcel")  # for its cost in a tick; to bound a result's list


def body_count(toy: Toy) -> int:
    """Without building them, as a file may ask for millions."""
    match toy:
        case props.Rope():
            return toy.segments
        case props.SkiLift():
            return toy.chairs
    return int(toy.kind in PARTS or toy.kind in _COUNTED_ANYWAY)


class Layout:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.toys = toys_of(level)
        self.parts: list[Part] = []
        self.toy_spans: list[range] = []  # each toy's indices in `parts`
        for toy in self.toys:
            first = len(self.parts)
            self.parts += PARTS[toy.kind](toy, level) if toy.kind in PARTS else []
            self.toy_spans.append(range(first, len(self.parts)))
        self.ids = [toy.id for toy in self.toys]
        self.spans = {id_: span for id_, span in zip(self.ids, self.toy_spans, strict=True) if span}
        self.owners = [id_ for id_, span in self.spans.items() for _ in span]
        self._rests = [part.rest for part in self.parts]
        self._routed = [(at, part.route) for at, part in enumerate(self.parts) if part.route]

    def poses(self, seconds: float, moved: Mapping[int, Pose]) -> list[Pose]:
        """Every part's pose, from the run's clock and the bodies that a snapshot holds."""
        poses = self._rests.copy()
        for index, route in self._routed:
            poses[index] = (route.at(seconds), poses[index][1])
        for index, (at, angle) in moved.items():
            if index < len(poses):
                poses[index] = (at, math.remainder(angle, math.tau))
        return poses

    def by_prop(self, poses: list[Pose]) -> dict[str, list[Pose]]:
        return {id_: poses[span.start : span.stop] for id_, span in self.spans.items()}
