"""What lasers, saws and heat share: each is shown the heads that have come near it."""

from abc import ABC, abstractmethod

from hostd.sim import tuning
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.zones import Zones
from levels.polygons import Box
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

TENDER_RADIUS = HEAD_RADIUS - 6.0  # px from a head's centre: a graze is forgiven
LONGEST_STRIDE = 2 * tuning.MAX_SPEED / TICK_RATE  # px a tick: any further was put, not flown


def _dangers(stage: Stage) -> Zones["Danger"]:
    return Zones()


class Danger(Behaviour, ABC):
    def __init__(self, stage: Stage, number: int, reach: Box) -> None:
        super().__init__(stage, number)
        self._zones = stage.shared(_dangers)
        self._keeps_watch = self._zones.add(self, reach.grown(HEAD_RADIUS + LONGEST_STRIDE))

    @abstractmethod
    def threaten(self, seat: int, before: complex, after: complex, clock: int) -> None:
        """A head that can be hurt has moved nearby, in the tick that ends at `clock`."""

    def strike(self, clock: int) -> None:
        if not self._keeps_watch:
            return
        for seat, character in self.stage.party.living.items():
            before, after = character.was_at, character.head.at
            dangers = self._zones.near(after)
            if dangers and character.tangible and not (character.frozen or character.flying):
                before = before if abs(after - before) <= LONGEST_STRIDE else after
                for danger in dangers:
                    danger.threaten(seat, before, after, clock)
