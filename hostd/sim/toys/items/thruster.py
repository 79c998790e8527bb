"""A thruster: each charge is a puff away from the aim, and only footing refills it."""

import cmath

from hostd.sim import tuning
from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.items.carriers import has_footing
from hostd.sim.toys.items.tool import Tool, ToolMemory
from hostd.sim.toys.players import aim_of, upward
from levels import props
from protocol.control import Count
from protocol.vocabulary import EventKind, limit

REFILL_TICKS = 30  # of footing for each charge: longer than any bounce off a floor


class _Memory(ToolMemory, array_like=True):
    burnt: Count = 0  # charges
    refilling: Count = 0  # ticks toward the next


class Thruster(Tool):
    memory: _Memory
    rest_ticks = 12  # as fast as anyone can aim

    def __init__(self, stage: Stage, number: int, prop: props.Thruster) -> None:
        super().__init__(stage, number, prop, _Memory())
        self._impulse, self._charges = min(prop.impulse, tuning.MAX_SPEED), prop.charges

    def usable(self, carrier: Character) -> bool:
        return super().usable(carrier) and self.memory.burnt < self._charges

    def use(self, carrier: Character, clock: int) -> bool:
        head = carrier.head
        wanted = head.velocity + self._heading(carrier) * self._impulse
        boost = limit(wanted, tuning.MAX_SPEED) - head.velocity
        for body in (head, *(arm.hand for arm in carrier.arms if not arm.grip)):
            body.set_velocity(body.velocity + boost)
        self.memory.burnt += 1
        self.memory.refilling = 0
        self.tell(EventKind.USE, head.at, carrier.seat, self._impulse)
        return True

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        memory = self.memory
        if carrier and memory.burnt:
            memory.refilling = memory.refilling + 1 if has_footing(carrier, self.stage) else 0
            if memory.refilling >= REFILL_TICKS:
                memory.burnt, memory.refilling = memory.burnt - 1, 0
        super().travel(carrier, presses, clock)

    def perch(self, carrier: Character, top: complex, up: complex) -> complex:
        """Its nose shows the way that a puff would go."""
        top = super().perch(carrier, top, up)
        self.body.angle = cmath.phase(self._heading(carrier) * 1j)
        return top

    def gauge(self, carrier: Character, clock: int) -> tuple[int, float]:
        memory = self.memory
        return max(0, self._charges - memory.burnt), min(1.0, memory.refilling / REFILL_TICKS)

    def renew(self) -> None:
        self.memory.burnt = self.memory.refilling = 0

    def _heading(self, carrier: Character) -> complex:
        return -aim_of(carrier) or upward(self.stage.physics)
