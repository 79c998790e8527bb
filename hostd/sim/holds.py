"""Finds what a hand can take hold of: now, a moment ago, or in the picture that its player saw."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import GROUND, HAND, HEAD, Body, Surface
from hostd.sim.history import History
from hostd.sim.physics import Hit, Physics
from levels.polygons import dot
from protocol.vocabulary import HAND_RADIUS

# A handshake beats a headlock, and anything that moves beats the ground behind it.
_PREFERENCE = {HAND: 0, HEAD: 1, GROUND: 3}
_PROP_PREFERENCE = 2
_FELLOW_TRAVELLER = 4  # added for a friend who is steering the same way
_TRAIL_TICKS = tuning.MAX_LAG_TICKS + tuning.LATE_GRAB_TICKS


class Hold(NamedTuple):
    surface: Surface
    at: complex  # where the hand's centre comes to rest
    taken_from: complex  # where the hand was, carried along by the surface since
    passed: bool = False  # the hand has to go back for it


class Holds:
    def __init__(self, physics: Physics, history: History, arms: Mapping[Body, Arm]) -> None:
        self._physics, self._history = physics, history
        self._arms = arms  # by hand
        self.forbids: Callable[[Arm, Surface], bool] | None = None

    def in_reach(self, arm: Arm, clock: int) -> Hold | None:
        return None if arm.ghost and arm.cut_off() else self._best(arm, arm.hand.at, clock)

    def as_seen(self, arm: Arm, clock: int, lag: int) -> Hold | None:
        """What a press would have caught `lag` ticks ago, or since, that the arm can stretch to."""
        head, shunned, seen = arm.head.at, _shunned(arm, clock), clock - lag
        reach, trail = (
            arm.length + tuning.LATE_GRAB_STRETCH + lag * tuning.LAG_REACH,
            arm.press.trail,
        )
        passed = [(seen, at) for when, at in trail if 0 <= seen - when <= tuning.LATE_GRAB_TICKS]
        to_come = [(when, at) for when, at in trail if when > seen]
        for when, place in (*reversed(passed), *to_come):
            if (
                (hold := self._best(arm, place, when, shunned))
                and abs(hold.taken_from - head) <= reach
                and abs(hold.at - head) <= reach
                and not self._physics.blocked(head, hold.taken_from)
            ):
                return hold._replace(passed=True)
        return None

    def for_press(self, arm: Arm, clock: int, lag: int) -> Hold | None:
        """The hand goes back for what its player saw only if nothing as good is in reach now."""
        present = self.in_reach(arm, clock)
        if present and not lag:
            return present
        seen = self.as_seen(arm, clock, lag)
        holds = [hold for hold in (present, seen) if hold]
        return min(holds, key=lambda hold: self._rank(arm, hold.surface), default=None)

    def watch(self, arm: Arm, clock: int) -> bool:
        """Extends an open hand's trail, and says whether a press now would catch something."""
        at, trail = arm.hand.at, arm.press.trail
        if trail and clock - trail[0][0] > _TRAIL_TICKS:
            del trail[0]
        nearest = self._physics.nearest(at, arm.grab_radius, arm.grab_query)
        if nearest and nearest[0].greasy and nearest[2] <= HAND_RADIUS + tuning.COLLISION_SLOP:
            arm.greased_until = clock + tuning.GREASE_TICKS
        if nearest and (
            (not arm.ghost and self._may_take(arm, at, nearest)) or self.in_reach(arm, clock)
        ):
            if nearest[0].piece != _shunned(arm, clock):
                trail.append((clock, at))
            return True
        if not trail or clock - trail[-1][0] > tuning.LATE_GRAB_TICKS:
            return False
        return self.as_seen(arm, clock, lag=0) is not None

    def _best(self, arm: Arm, hand: complex, clock: int, shunned: str | None = None) -> Hold | None:
        sightings = self._history.near(arm, hand, clock)
        if len(sightings) > 1:
            sightings.sort(key=lambda each: (self._rank(arm, each[1][0]), each[1][2]))
        for place, hit in sightings:
            surface, point, _, outward = hit
            if surface.piece != shunned and self._may_take(arm, place, hit):
                if surface.spine is None:
                    return Hold(surface, point + outward * HAND_RADIUS, place)
                along = min(max(surface.body.to_local(place).imag, 0.0), surface.spine)
                return Hold(surface, surface.body.to_world(along * 1j), place)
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

    def _may_take(self, arm: Arm, place: complex, hit: Hit) -> bool:
        """Nothing is grabbed through a wall, and no hand that is cut off behind one."""
        surface, point, distance, outward = hit
        if self.forbids and self.forbids(arm, surface):
            return False
        if self._physics.torn and any(torn(place) for torn in self._physics.torn):
            return False
        if distance > 0.0 and self._physics.blocked(place, point + outward):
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
