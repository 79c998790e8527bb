"""A dotted silhouette, which scores once players have filled it for a moment."""

import itertools
from collections.abc import Sequence
from typing import Annotated

import msgspec

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from levels import poses, props, schema
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import Mode

HOLD_TICKS = 36  # 600 ms: swinging through it is no pose
CHEER_TICKS = 60  # for which it celebrates


class _Memory(msgspec.Struct, array_like=True):
    ticks: Annotated[int, msgspec.Meta(ge=0, le=HOLD_TICKS + CHEER_TICKS)] = 0  # held, then since


class PoseOutline(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.PoseOutline) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        self._prop, self._pose = prop, poses.placed(prop)
        self._first_head, self._tolerance = self._pose[0].head, prop.tolerance

    def react(self, presses: Presses, clock: int) -> None:
        ticks = self.memory.ticks
        if ticks < HOLD_TICKS:
            if self._filled():
                self._count(ticks + 1)
            elif ticks:
                self._count(0)
        elif ticks < HOLD_TICKS + CHEER_TICKS:
            self._count(ticks + 1)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        if mark.mode == Mode.DONE:
            self._count(HOLD_TICKS + CHEER_TICKS)

    def _count(self, ticks: int) -> None:
        self.memory.ticks = ticks
        if ticks < HOLD_TICKS:
            self.show(Mode.BUSY if ticks else Mode.REST, amount=ticks / HOLD_TICKS)
        else:
            self.show(Mode.DONE, amount=(ticks - HOLD_TICKS) / CHEER_TICKS)
        if ticks == HOLD_TICKS:
            self.stage.progress.award(self._scores, self._prop.at.xy)

    def _scores(self, objective: schema.Objective) -> bool:
        return isinstance(objective, schema.Pose) and objective.pose_id == self._prop.pose_id

    def _filled(self) -> bool:
        """Each stance takes a player of its own. Statues may help, but cannot do it all."""
        living = self.stage.party.living.values()
        for character in living:
            if abs(character.head.at - self._first_head) <= self._tolerance:
                break
        else:
            return False
        fitting = ([each for each in living if self._fits(each, stance)] for stance in self._pose)
        return any(
            len(set(troupe)) == len(troupe) and not all(each.frozen for each in troupe)
            for troupe in itertools.product(*fitting)
        )

    def _fits(self, character: Character, stance: poses.Stance) -> bool:
        left, right = character.arms
        return (
            character.tangible
            and not character.flying
            and all(stance.fit(character.head.at, (left.hand.at, right.hand.at), self._tolerance))
        )
