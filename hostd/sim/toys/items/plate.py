"""A plate, which takes the relics that its recipe lists."""

import cmath
from collections.abc import Sequence

import msgspec

from hostd.sim.bodies import Motion
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import props, schema
from levels.items import SHOWN_SLOTS
from levels.parts import Pose
from protocol.control import Count
from protocol.packets import Mark
from protocol.vocabulary import EventKind, Mode

SERVING_HEIGHT = 20.0  # px above its middle, which an author may put right on the floor


class _Memory(msgspec.Struct, array_like=True):
    filled: set[Count] = set()  # slots
    done: bool = False


class Kitchen:
    def __init__(self, stage: Stage) -> None:
        self.plates: list[Plate] = []
        self.servings = 0  # it changes when what the plates want does


class Plate(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Plate) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        self.prop = prop
        self.at = prop.at.xy + cmath.rect(SERVING_HEIGHT, prop.angle) * -1j
        self._kitchen = stage.shared(Kitchen)
        self._kitchen.plates.append(self)
        self._slots: dict[str, set[int]] = {}
        for slot, relic_id in enumerate(prop.slots):
            self._slots.setdefault(relic_id, set()).add(slot)

    def room_for(self, relic_id: str) -> set[int]:
        return self._slots.get(relic_id, set()) - self.memory.filled

    def serve(self, relic_id: str, seat: int) -> None:
        self.memory.filled.add(min(self.room_for(relic_id)))
        self._kitchen.servings += 1
        self.tell(EventKind.SERVE, self.at, seat)
        self._review()

    def check_lost(self, clock: int) -> None:
        if not (self.prop.slots or self.memory.done):
            self._review()

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        if any(slot >= len(self.prop.slots) for slot in self.memory.filled):
            raise ValueError("a plate has filled a slot that it lacks")

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        slots, done = range(len(self.prop.slots)), mark.mode is Mode.DONE
        self.memory.filled = {slot for slot in slots if done or mark.detail >> slot & 1}
        self._review()

    def _review(self) -> None:
        memory, prop = self.memory, self.prop
        memory.done = len(memory.filled) == len(prop.slots)
        bits = sum(1 << slot for slot in memory.filled if slot < SHOWN_SLOTS)
        if not memory.done:
            self.show(
                Mode.BUSY if memory.filled else Mode.REST,
                bits,
                len(memory.filled) / len(prop.slots),
            )
        else:
            self.show(Mode.DONE, bits, 1.0)
            self.stage.progress.award(self._is_its_recipe, self.at)
            if prop.signal:
                self.fire(prop.signal, True)

    def _is_its_recipe(self, objective: schema.Objective) -> bool:
        return isinstance(objective, schema.Recipe) and objective.recipe_id == self.prop.recipe_id
