"""An item that the Use button works."""

from hostd.sim.bodies import Tick
from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Presses
from hostd.sim.toys.items.item import Item, Memory
from hostd.sim.toys.players import plays
from levels.items import Carriage
from protocol.vocabulary import Button, Mode


class ToolMemory(Memory, array_like=True):
    ready_at: Tick = 0
    tried: bool = False  # by whoever has it now


class Tool(Item):
    memory: ToolMemory
    rest_ticks: int  # from one use to the next. A press in between is spent, and does nothing.

    def use(self, carrier: Character, clock: int) -> bool:
        """Whether it did anything."""
        raise NotImplementedError

    def gauge(self, carrier: Character, clock: int) -> tuple[int, float]:
        """The count and the amount of its mark."""
        return 0, min(1.0, max(0, self.memory.ready_at - clock) / self.rest_ticks)

    def usable(self, carrier: Character) -> bool:
        return plays(carrier)

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        if not (carrier and (carrier.seat, Button.USE) in presses):
            return
        if self.luggage.in_use(carrier) is self:
            presses.remove((carrier.seat, Button.USE))
            if clock >= self.memory.ready_at and self.use(carrier, clock):
                self.memory.ready_at, self.memory.tried = clock + self.rest_ticks, True

    def given_up(self, carrier: Character, clock: int) -> None:
        self.memory.tried = False

    def show_carried(self, carrier: Character, clock: int) -> None:
        count, amount = self.gauge(carrier, clock)
        prompt = not self.memory.tried and self.luggage.in_use(carrier) is self
        self.show(Mode.CARRIED, Carriage(carrier.seat, count, prompt).detail, amount)
