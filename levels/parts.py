"""The moving bodies of each prop: their order, their rest poses, and the routes that they follow.

A snapshot names a body by its index here, and leaves out those at rest or on a route.
"""

import cmath
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from levels import props
from levels.paths import Route
from levels.props import Prop
from levels.schema import Level

ROPE_LINK = 24.0  # px between links
SWING_RADIUS = 8.0  # px: half the width of a swing's bar
RELIC_RADIUS = 16.0  # px

Pose = tuple[complex, float]  # the anchor's place, and the angle about it


class Part(NamedTuple):
    prop: Prop
    rest: Pose
    route: Route | None = None


def _single(prop: Prop) -> list[Part]:
    return [Part(prop, (prop.at.xy, prop.angle))]


def _rope(rope: props.Rope) -> list[Part]:
    step = cmath.rect(ROPE_LINK, rope.angle) * 1j
    return [Part(rope, (rope.at.xy + step * link, 0.0)) for link in range(1, rope.segments + 1)]


def _platform(platform: props.PlatformMoving) -> list[Part]:
    points = [platform.at.xy, *(point.xy for point in platform.path)]
    route = Route(points, platform.speed, platform.loop)
    return [Part(platform, (platform.at.xy, platform.angle), route)]


PARTS: dict[str, Callable[[Any], list[Part]]] = {
    "crate": _single,
    "relic": _single,
    "swing": _single,
    "rope": _rope,
    "platformMoving": _platform,
}

# Kinds that are meant to move count against the limit even while they stand still, so that a level
# which passes today still passes once they do.
_NEVER_MOVE = frozenset({"fan", "magnet", "zeroG", "poseOutline", "plate", "signalRelay"})
_NEVER_MOVE |= {"trampoline", "button"}


def body_count(prop: Prop) -> int:
    match prop:
        case props.Rope():
            return prop.segments
        case props.SkiLift():
            return prop.chairs
    return 0 if prop.kind in _NEVER_MOVE else 1


class Layout:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.parts: list[Part] = []
        self.spans: dict[str, range] = {}  # each moving prop's indices in `parts`
        for prop in level.props:
            if prop.kind in PARTS:
                first = len(self.parts)
                self.parts += PARTS[prop.kind](prop)
                self.spans[prop.id] = range(first, len(self.parts))
        self.owners = [part.prop.id for part in self.parts]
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
