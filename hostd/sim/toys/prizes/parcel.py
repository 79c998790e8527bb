"""A hidden gift: a touch unwraps it, and the whole party keeps the sticker."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.players import plays
from levels import props
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, STRETCHED_REACH, EventKind, Mode

RADIUS = 30.0  # px: out to the corners of its box
UNWRAP_TICKS = 132  # 2.2 s: long enough to read the sticker's name
_FURTHEST_TOUCH = RADIUS + 1.5 * STRETCHED_REACH  # px from a head: beyond, its hands need no look


class _Memory(msgspec.Struct, array_like=True):
    ticks: Annotated[int, msgspec.Meta(ge=0, le=UNWRAP_TICKS)] = 0  # since it was touched


class Parcel(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Parcel) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        self._at, self._parcel_id = prop.at.xy, prop.parcel_id

    def react(self, presses: Presses, clock: int) -> None:
        if ticks := self.memory.ticks:
            if ticks < UNWRAP_TICKS:
                self._unwrap(ticks + 1)
            return
        for character in self.stage.party.living.values():
            if abs(character.head.at - self._at) <= _FURTHEST_TOUCH and self._opens(character):
                self.stage.progress.note_parcel(self._parcel_id)
                self.tell(EventKind.PARCEL, self._at, character.seat)
                self._unwrap(1)
                return

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        if mark.mode != Mode.REST:
            self.stage.progress.note_parcel(self._parcel_id)
            self._unwrap(UNWRAP_TICKS)

    def _unwrap(self, ticks: int) -> None:
        self.memory.ticks = ticks
        self.show(Mode.BUSY if ticks < UNWRAP_TICKS else Mode.DONE, amount=ticks / UNWRAP_TICKS)

    def _opens(self, character: Character) -> bool:
        """Never through a wall, nor once the result is in and could not hold the sticker."""
        stage, at, head = self.stage, self._at, character.head.at
        if not plays(character):
            return False
        touching = [head] if abs(head - at) <= RADIUS + HEAD_RADIUS else []
        for arm in character.arms:
            if abs(arm.hand.at - at) <= RADIUS + HAND_RADIUS and not arm.cut_off():
                touching.append(arm.hand.at)
        return stage.progress.tally.cleared_at is None and any(
            not stage.physics.blocked(part, at) for part in touching
        )
