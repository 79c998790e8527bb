"""A bottle of stretch ink, which lengthens the arms of whoever it is flicked at."""

import math

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.items.tool import Tool, ToolMemory
from hostd.sim.toys.players import aim_of, plays
from levels import props
from levels.polygons import dot, unit
from protocol.vocabulary import TICK_RATE, EventKind

STRETCH_TICKS = 20 * TICK_RATE
FLICK_RANGE = 600.0  # px: a friend on the same screen
FLICK_CONE = math.cos(math.radians(30))  # each way: eight directions then leave no gap


class StretchInk(Tool):
    rest_ticks = 45  # each splash is seen before the next

    def __init__(self, stage: Stage, number: int, prop: props.StretchInk) -> None:
        super().__init__(stage, number, prop, ToolMemory())

    def use(self, carrier: Character, clock: int) -> bool:
        if target := self._target(carrier):
            target.stretch(clock + STRETCH_TICKS)
            self.tell(EventKind.USE, target.head.at, carrier.seat)
        return target is not None

    def gauge(self, carrier: Character, clock: int) -> tuple[int, float]:
        target = self._target(carrier) if self.luggage.in_use(carrier) is self else None
        return target.seat + 1 if target else 0, super().gauge(carrier, clock)[1]

    def _target(self, carrier: Character) -> Character | None:
        """The friend nearest to the aim. With none in range, whoever holds the bottle."""
        at, aim = carrier.head.at, aim_of(carrier)
        alignments = {
            friend: dot(unit(friend.head.at - at), aim)
            for friend in self.stage.party.living.values()
            if friend is not carrier
            and plays(friend)
            and abs(friend.head.at - at) <= FLICK_RANGE
            and not self.stage.physics.blocked(at, friend.head.at)
        }
        if not alignments:
            return carrier
        best = max(alignments, key=alignments.__getitem__)
        return best if alignments[best] >= FLICK_CONE else None
