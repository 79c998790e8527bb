"""One attempt at a level, and what has come of it."""

import itertools
import uuid
from functools import cached_property
from typing import Self

from client.session.own_arms import OwnArms
from client.session.steering import Steering
from client.session.timeline import Timeline
from client.session.vetting import Vet
from levels import loader
from levels.parts import Layout
from levels.schema import Level
from protocol.control import MAX_SENTENCE, Result
from protocol.packets import Mark, Snapshot
from protocol.rooms import LevelCard, level_digest
from protocol.script import Names
from protocol.showdown import Match

_numbers = itertools.count(1)


class PackedLevel:
    """A level, with the file that hostd and guests are sent."""

    def __init__(self, level: Level, packed: bytes | None = None) -> None:
        self.level, self._packed = level, packed

    @cached_property
    def packed(self) -> bytes:
        return self._packed or loader.pack(self.level)

    @cached_property
    def card(self) -> LevelCard:
        return LevelCard(level_digest(self.packed), self.level.id, self.level.name[:MAX_SENTENCE])


class Run:
    def __init__(self, id_: str, number: int, file: PackedLevel, steering: Steering) -> None:
        self.id, self.number, self.file = id_, number, file
        self.level = level = file.level
        self.layout = Layout(level)
        self.names = Names(
            self.layout.owners, [each.id for each in level.objectives], self.layout.ids
        )
        self.vet = Vet(self.layout, level)
        self.timeline = Timeline(self.layout)
        self.own_arms = OwnArms(level, steering)
        self.snapshot: Snapshot | None = None  # the newest
        self.recorded = True  # as a replay, if the session has a recorder
        self.paused = False
        self.recovering = False
        self.result: Result | None = None
        self.match: Match | None = None  # of which it is a round
        self.failure: str | None = None

    @property
    def referee(self) -> Mark:
        """In an arena: how the round stood at the newest snapshot."""
        number, marks = len(self.layout.toys) - 1, self.snapshot.marks if self.snapshot else ()
        return next((mark for mark in marks if mark.toy == number), Mark(number))

    @classmethod
    def alone(cls, file: PackedLevel, steering: Steering) -> Self:
        """One that no relay has named."""
        return cls(uuid.uuid4().hex, next(_numbers), file, steering)
