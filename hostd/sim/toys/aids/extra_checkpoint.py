"""An optional checkpoint, which exists only for the seats that have asked for more."""

from collections.abc import Sequence

import msgspec

from hostd.sim import spawning, tuning
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.players import plays
from levels import toys
from levels.parts import Pose
from protocol.control import Seat
from protocol.packets import Mark
from protocol.vocabulary import MAX_SEATS, EventKind, Mode


class _Memory(msgspec.Struct, array_like=True):
    owed: set[Seat] = set()  # had passed it when the last host was lost, and are not back yet


class ExtraCheckpoint(Behaviour):
    """Its mark has a bit for each seat that it is for, and above those, each that has passed."""

    def __init__(self, stage: Stage, number: int, toy: toys.ExtraCheckpoint) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        self._order = toy.number
        self._at = spawning.above_ground(stage.physics, toy.at.xy)

    def react(self, presses: Presses, clock: int) -> None:
        stage, seats = self.stage, 0
        for seat, member in stage.party.members.items():
            if member.assists.extra_checkpoints:
                if seat in self.memory.owed:
                    self.memory.owed.remove(seat)
                    member.checkpoint = max(member.checkpoint, self._order)
                passed = max(member.checkpoint, stage.progress.tally.checkpoint) >= self._order
                if not passed and (passed := self._reached_by(seat)):
                    member.checkpoint = self._order
                    self.tell(EventKind.SWITCH, self._at, seat)
                seats |= (1 | passed << MAX_SEATS) << seat
        if seats or self.number in stage.marks:
            self.show(Mode.ON if seats else Mode.REST, seats)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        self.memory.owed = {s for s in range(MAX_SEATS) if mark.detail >> MAX_SEATS + s & 1}

    def _reached_by(self, seat: int) -> bool:
        character = self.stage.party.living.get(seat)
        return bool(
            character
            and abs(character.head.at - self._at) <= tuning.CHECKPOINT_RADIUS
            and plays(character)
            and not self.stage.physics.blocked(character.head.at, self._at)
        )
