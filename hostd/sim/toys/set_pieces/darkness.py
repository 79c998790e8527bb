"""A dark room's dimmer. The dark itself is only drawn."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import props
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import Mode

FADE_TICKS = 45  # from dark to light, or back: however a switch is worked, the room cannot flash


class Dimmer(msgspec.Struct, array_like=True):
    lit: Annotated[int, msgspec.Meta(ge=0, le=FADE_TICKS)] = 0


class Darkness(Behaviour):
    memory: Dimmer

    def __init__(self, stage: Stage, number: int, prop: props.Darkness) -> None:
        super().__init__(stage, number)
        self._signal, self.memory = prop.signal, Dimmer()

    def drive(self, clock: int) -> None:
        wanted, lit = FADE_TICKS * (self._signal in self.stage.signals), self.memory.lit
        if lit != wanted:
            self._dim(lit + (1 if wanted else -1))

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        self._dim(round(mark.amount * FADE_TICKS))

    def _dim(self, lit: int) -> None:
        self.memory.lit = lit
        self.show(Mode.ON if lit else Mode.REST, amount=lit / FADE_TICKS)
