"""What each bot saw in a round, and what was done to it. The checks read nothing else."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec

from client.bot_lines import Details


class Head(NamedTuple):
    state: str
    at: complex
    velocity: complex
    grip: str | None  # of the left hand, which makes the chain


class Happening(msgspec.Struct, frozen=True):
    kind: str
    seat: int | None = None
    hand: int | None = None
    id: str | None = None


class Frame(NamedTuple):
    """One snapshot, as it arrived at one bot."""

    at: float
    run: str
    clock: int
    tick: int
    epoch: int
    phase: str
    heads: dict[int, Head]
    events: tuple[Happening, ...] = ()
    referee: str = "rest"  # in an arena, the mode of its mark

    def state(self, seat: int) -> str:
        return head.state if (head := self.heads.get(seat)) else "gone"


class RoomLine(msgspec.Struct, rename="camel"):
    room: str
    invite: str
    my_seats: tuple[int, ...]
    hosting: bool
    epoch: int
    hostd_pid: int | None


class Fate(StrEnum):
    SURVIVED = "survived"
    KILLED = "killed"
    LEFT = "left"
    FROZEN = "frozen"
    WOKEN = "woken"
    JOINED = "joined"
    RETURNED = "returned"

    @property
    def present(self) -> bool:
        return self not in (Fate.KILLED, Fate.LEFT, Fate.FROZEN)


@dataclass
class View:
    """One process's part in the round. A player who returns has two."""

    name: str
    seat: int
    role: str  # before the fault
    fate: Fate
    frames: list[Frame]
    rooms: list[RoomLine]
    details: list[Details]


class Mark(NamedTuple):
    at: float
    text: str


@dataclass
class Record:
    code: str = ""
    run: str = ""
    epoch: int = 0  # before the fault
    clears: tuple[str, ...] = ()  # that the room had before
    grips: dict[int, str] = field(default_factory=dict)  # what each seat hangs from
    views: list[View] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    began: float = math.inf  # the first fault
    ended: float = math.inf  # all was well again, and only the closing clear remained
    takeovers: int = 0  # that the faults called for
    paused: tuple[float, float] | None = None
    let_go: dict[int, float] = field(default_factory=dict)  # when a seat was told to
    taps: dict[int, int] = field(default_factory=dict)  # of each seat's free hand
    match: str = ""  # its id, if one was played. `run` is then its first round.
    foretold: list[tuple[int, ...]] = field(default_factory=list)  # who is to win the first rounds
    stored: list[list[str]] = field(default_factory=list)  # each copy's rounds, in the database

    @property
    def survivors(self) -> list[View]:
        return [view for view in self.views if view.fate is Fate.SURVIVED]

    @property
    def present(self) -> list[View]:
        return [view for view in self.views if view.fate.present]
