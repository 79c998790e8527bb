"""All that a profile has done and chosen, and how two accounts of it become one.

`merged` loses nothing, and gives the same result however often and in whatever order it is used.
So windows, linked devices, relays and imported files all agree without taking turns.
"""

import hashlib
import time
from collections.abc import Iterable
from typing import Annotated, Generic, Self, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from protocol.assists import Assists
from protocol.control import Count, Result, Word
from protocol.outfits import PLAIN, Outfit
from protocol.vocabulary import MAX_SEATS

MAX_TOTAL = 100_000_000  # of any counter: more than a lifetime's
CLEARS_A_PART = 100  # so that a part fits one message
MAX_BINDINGS = 16_000  # characters: every key moved, on every layout and on 16 models of pad

Value = TypeVar("Value")
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
TextSize = Annotated[float, msgspec.Meta(ge=1, le=1.3)]


class Clear(msgspec.Struct, frozen=True, array_like=True):
    """The best of all runs of one edit of a level, by one size of party."""

    level_id: Word  # empty for a custom level
    level_key: Word
    players: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)]
    ticks: Count
    clean_ticks: Count | None  # None while every run has been an assisted one
    objectives: frozenset[Word]
    pawed: bool  # Inkblot helped every time
    flawless: bool  # nobody died, at least once

    @classmethod
    def of(cls, result: Result, level_id: str) -> Self:
        party, won = len(set(result.seats)), frozenset(result.objectives)
        times = result.ticks, result.ticks if result.clean else None
        marks = "cat" in result.assists, not result.deaths
        return cls(level_id, result.level_key, party, *times, won, *marks)

    @property
    def heading(self) -> tuple[str, str, int]:
        return self.level_id, self.level_key, self.players

    def best_of(self, other: "Clear") -> "Clear":
        clean = [it for it in (self.clean_ticks, other.clean_ticks) if it is not None]
        return replace(
            self,
            ticks=min(self.ticks, other.ticks),
            clean_ticks=min(clean, default=None),
            objectives=self.objectives | other.objectives,
            pawed=self.pawed and other.pawed,
            flawless=self.flawless or other.flawless,
        )


class Counts(msgspec.Struct, frozen=True, omit_defaults=True):
    deaths: Count = 0
    metres: Count = 0  # swung
    chains: Count = 0  # of four players
    rescues: Count = 0  # by Inkblot
    matches: Count = 0  # of Showdown
    wins: Count = 0

    def __add__(self, other: "Counts") -> "Counts":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Counts(*(min(MAX_TOTAL, one + two) for one, two in pairs))


class Preferences(msgspec.Struct, frozen=True, rename="camel"):
    """The settings that belong to a person, and not to a machine."""

    mouse_aim: bool = False
    toggle_grip: bool = False
    rumble: bool = True
    race_best: bool = True
    keys: Assists | None = None  # None for the usual ones
    pad: Assists | None = None
    phone: Assists | None = None
    reduced_motion: bool = False
    shake: Share = 1.0
    rumble_strength: Share = 0.6  # full strength tires the hands within a level
    name_tags: bool = False
    text_size: TextSize = 1.0
    # Text with a version of its own, so that nothing between two games has to understand it.
    bindings: Annotated[str, msgspec.Meta(max_length=MAX_BINDINGS)] = ""


class Chosen(msgspec.Struct, Generic[Value], frozen=True, array_like=True):
    value: Value
    at: Count = 0  # ms since 1970; 0 if nothing was chosen, and 1 if the game chose

    def then(self, value: Value) -> "Chosen[Value]":
        """Later than this one, even if the clock has been put back."""
        return Chosen(value, min(max(time.time_ns() // 10**6, self.at + 1), 2**52 - 1))

    def later(self, other: "Chosen[Value]") -> "Chosen[Value]":
        return max(self, other, key=lambda it: (it.at, msgspec.json.encode(it.value)))


class Progress(msgspec.Struct, frozen=True):
    name: Chosen[Word] = Chosen("")
    outfit: Chosen[Outfit] = Chosen(PLAIN)
    preferences: Chosen[Preferences] = Chosen(Preferences())
    clears: tuple[Clear, ...] = ()
    parcels: frozenset[Word] = frozenset()
    poses: frozenset[Word] = frozenset()
    recipes: frozenset[Word] = frozenset()
    # By device. Each raises only its own, so merging takes the higher, and never counts twice.
    counts: dict[Word, Counts] = {}

    @property
    def totals(self) -> Counts:
        return sum(self.counts.values(), Counts())

    def merged(self, other: "Progress") -> "Progress":
        counts = dict(self.counts)
        for device, theirs in other.counts.items():
            counts[device] = Counts(*map(max, astuple(theirs), astuple(counts.get(device, theirs))))
        return Progress(
            self.name.later(other.name),
            self.outfit.later(other.outfit),
            self.preferences.later(other.preferences),
            _best([*self.clears, *other.clears]),
            self.parcels | other.parcels,
            self.poses | other.poses,
            self.recipes | other.recipes,
            counts,
        )

    def counted(self, device: str, more: Counts) -> "Progress":
        return replace(
            self, counts=self.counts | {device: self.counts.get(device, Counts()) + more}
        )

    def parts(self) -> list["Progress"]:
        """Which merge back into the whole."""
        starts = range(0, len(self.clears), CLEARS_A_PART)
        clears = (Progress(clears=self.clears[at : at + CLEARS_A_PART]) for at in starts)
        return [replace(self, clears=()), *clears]

    def encoded(self) -> str:
        return msgspec.json.encode(self, order="deterministic").decode()

    def digest(self) -> str:
        return hashlib.sha256(self.encoded().encode()).hexdigest()[:24]


decoded = msgspec.json.Decoder(Progress).decode


def _best(clears: Iterable[Clear]) -> tuple[Clear, ...]:
    best: dict[tuple[str, str, int], Clear] = {}
    for clear in clears:
        known = best.get(heading := clear.heading, clear)
        best[heading] = known if known == clear else known.best_of(clear)
    return tuple(best[heading] for heading in sorted(best))
