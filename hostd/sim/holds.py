"""Finds what a hand can take hold of: now, or a moment ago."""

from collections.abc import Mapping
from typing import NamedTuple

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import GROUND, HAND, HEAD, Body, Surface
from hostd.sim.physics import Hit, Physics
from levels.polygons import dot
from protocol.vocabulary import HAND_RADIUS

# A handshake beats a headlock, and anything that moves beats the ground behind it.
_PREFERENCE = {HAND: 0, HEAD: 1, GROUND: 3}
_PROP_PREFERENCE = 2
_FELLOW_TRAVELLER = 4  # added for a friend who is steering the same way


class Hold(NamedTuple):
    surface: Surface
    at: complex  # where the hand's centre comes to rest


class Holds:
    def __init__(self, physics: Physics, arms: Mapping[Body, Arm]) -> None:
        self._physics = physics
        self._arms = arms  # by hand

    def in_reach(self, arm: Arm) -> Hold | None:
        return None if arm.ghost and arm.cut_off() else self._best(arm, arm.hand.at)

    def just_passed(self, arm: Arm, clock: int) -> Hold | None:
        """The latest hold on the hand's trail that the arm could still stretch back to."""
        head, shunned = arm.head.at, _shunned(arm, clock)
        for seen_at, place in reversed(arm.press.trail):
            if clock - seen_at > tuning.LATE_GRAB_TICKS:
                break
            if (
                abs(place - head) <= tuning.LATE_GRAB_REACH
                and (hold := self._best(arm, place, shunned))
                and abs(hold.at - head) <= tuning.LATE_GRAB_REACH
                and not self._physics.blocked(head, place)
            ):
                return hold
        return None

    def watch(self, arm: Arm, clock: int) -> bool:
        """Extends an open hand's trail, and says whether a press now would catch something."""
        at, trail = arm.hand.at, arm.press.trail
        if trail and clock - trail[0][0] > tuning.LATE_GRAB_TICKS:
            del trail[0]
        nearest = self._physics.nearest(at, arm.grab_radius, arm.grab_query)
        if nearest and ((not arm.ghost and self._in_sight(arm, at, nearest)) or self.in_reach(arm)):
            if nearest[0].piece != _shunned(arm, clock):
                trail.append((clock, at))
            return True
        return bool(trail) and self.just_passed(arm, clock) is not None

    def _best(self, arm: Arm, place: complex, shunned: str | None = None) -> Hold | None:
        if not self._physics.nearest(place, arm.grab_radius, arm.grab_query):
            return None
        hits = self._physics.around(place, arm.grab_radius, arm.grab_query)
        hits.sort(key=lambda hit: (self._rank(arm, hit[0]), hit[2]))
        for hit in hits:
            surface, point, _, outward = hit
            if surface.piece != shunned and self._in_sight(arm, place, hit):
                if surface.spine is None:
                    return Hold(surface, point + outward * HAND_RADIUS)
                along = min(max(surface.body.to_local(place).imag, 0.0), surface.spine)
                return Hold(surface, surface.body.to_world(along * 1j))
        return None

    def _rank(self, arm: Arm, surface: Surface) -> int:
        rank = _PREFERENCE.get(surface.layer, _PROP_PREFERENCE)
        # Friends who crawl side by side want the floor. Taking each other would stop them both.
        friend = (
            other for other in self._arms.values() if surface.body in (other.hand, other.head)
        )
        if surface.layer in (HAND, HEAD) and any(_same_way(arm, other) for other in friend):
            return rank + _FELLOW_TRAVELLER
        return rank

    def _in_sight(self, arm: Arm, place: complex, hit: Hit) -> bool:
        """Nothing is grabbed through a wall, and no hand that is cut off behind one."""
        surface, point, distance, outward = hit
        if distance > 0 and self._physics.blocked(place, point + outward):
            return False
        other = self._arms.get(surface.body)
        return not (other and not _pinned(other) and other.cut_off())


def _same_way(arm: Arm, other: Arm) -> bool:
    return dot(arm.aim, other.aim) > tuning.SAME_WAY


def _pinned(arm: Arm) -> bool:
    """A hand that holds a ledge is fair game, though its head hangs round the corner."""
    return arm.target is not None and arm.target.anchored


def _shunned(arm: Arm, clock: int) -> str | None:
    press = arm.press
    return press.released if clock - press.released_at <= tuning.REGRAB_TICKS else None
