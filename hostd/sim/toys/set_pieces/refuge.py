"""Where a player comes back when a tide or a tilt has taken their checkpoint."""

from typing import Protocol

from hostd.sim import spawning
from hostd.sim.toys.behaviour import Stage
from levels import hazards
from levels.set_pieces import reach_of
from protocol.vocabulary import HEAD_RADIUS

PATIENCE_TICKS = 120  # 2 s: a friend who is swinging past a gap comes near a ledge in this long
LOOK_TICKS = 10  # between searches for a ledge, each of which costs a tick or two
ELBOW_ROOM = 2 * HEAD_RADIUS  # px kept from anywhere that a hazard can reach
_UNFELT = (hazards.Laser, hazards.Saw, hazards.Crusher, hazards.Heat)  # by the search for a ledge


class Threat(Protocol):
    def threatens(self, point: complex) -> bool: ...

    def make_way(self, point: complex, awaited: bool) -> None:
        """Gives the point back. It may take its time if someone can wait for that."""


class Refuge:
    """On a ledge beside a friend. If there is none, the checkpoint is given back."""

    def __init__(self, stage: Stage) -> None:
        self.threats: list[Threat] = []
        self._stage = stage
        self._risky = [
            reach_of(hazard).grown(ELBOW_ROOM)
            for hazard in stage.layout.level.hazards
            if isinstance(hazard, _UNFELT)
        ]
        stage.party.refuge = self._find

    def _find(self, checkpoint: complex, overdue: int | None) -> complex | None:
        if not (threats := [each for each in self.threats if each.threatens(checkpoint)]):
            return checkpoint
        friends = [each for each in self._stage.party.living.values() if not each.frozen]
        can_wait = bool(friends) and overdue is not None
        if can_wait and overdue and overdue % LOOK_TICKS:
            return None
        physics, bounds = self._stage.physics, self._stage.layout.level.bounds
        for friend in (each for each in friends if each.tangible and not each.flying):
            for ledge in spawning.ledges_near(physics, bounds, friend.head.at):
                if self._is_safe(ledge):
                    return ledge
        if can_wait and (overdue or 0) < PATIENCE_TICKS:
            return None
        for threat in threats:
            threat.make_way(checkpoint, can_wait)
        not_yet = can_wait and any(threat.threatens(checkpoint) for threat in threats)
        return None if not_yet else checkpoint

    def _is_safe(self, place: complex) -> bool:
        threatened = any(threat.threatens(place) for threat in self.threats)
        return not threatened and not any(box.holds(place) for box in self._risky)
