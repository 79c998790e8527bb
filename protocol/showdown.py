"""A Showdown match as one value, and the rules by which it goes from round to round.

hostd decides each round. Whoever directs it, a relay or a client that plays alone, keeps the match.
"""

import secrets
from collections.abc import Collection, Iterable
from random import Random
from typing import Annotated, Literal, Self

import msgspec
from msgspec.structs import replace

from protocol.control import (
    Bout,
    Count,
    Record,
    Round,
    RoundKind,
    Seat,
    Seats,
    Strength,
    Word,
    check_seats,
)
from protocol.vocabulary import MAX_SEATS

WINS = 5  # that take a match
MOST_WINS = 9
ROUNDS_A_WIN = 5  # four players need at most four, and the rest allow for drawn rounds
KINDS: tuple[RoundKind, ...] = ("race", "survive", "handle")


class Rules(Record, frozen=True, omit_defaults=True):
    ranked: bool = False
    partner: Literal[0, 1, 2, 3] = 0  # of seat 0, in two against two; 0 is everyone for themselves
    computers: Strength | None = None
    size: Annotated[int, msgspec.Meta(ge=2, le=MAX_SEATS)] = MAX_SEATS  # that they fill up to
    wins: Annotated[int, msgspec.Meta(ge=1, le=MOST_WINS)] = WINS
    kinds: Annotated[tuple[RoundKind, ...], msgspec.Meta(min_length=1, max_length=3)] = KINDS
    seed: Count | None = None  # of the playlist; by chance, if there is none

    def __post_init__(self) -> None:
        if self.ranked and (self.computers or self.wins != WINS or self.seed is not None):
            raise ValueError("a ranked match is to five, with no computers and no chosen seed")

    def side_of(self, seat: int) -> int:
        """Named by its lowest seat."""
        if not self.partner:
            return seat
        return 0 if seat in (0, self.partner) else 2 if self.partner == 1 else 1

    def can_begin(self, people: int) -> bool:
        most = max(people, self._filled_to)
        return people > 0 and most >= (MAX_SEATS if self.partner else 2)

    @property
    def _filled_to(self) -> int:
        return 0 if not self.computers else MAX_SEATS if self.partner else self.size

    def filled(
        self, people: Iterable["Entrant"], in_use: Collection[int] = ()
    ) -> tuple["Entrant", ...]:
        """With computers in empty seats: first in those that are `in_use`, for their tallies."""
        entrants = {it.seat: it for it in people}
        free = [seat for seat in range(MAX_SEATS) if seat not in entrants]
        free.sort(key=lambda seat: seat not in in_use)
        wanted = max(0, self._filled_to - len(entrants))
        entrants |= {seat: Entrant(seat, computer=True) for seat in free[:wanted]}
        return tuple(entrants[seat] for seat in sorted(entrants))


class Entrant(Record, frozen=True, omit_defaults=True):
    seat: Seat
    name: Word = ""
    member: Word = ""  # of the room
    computer: bool = False


class Match(Record, frozen=True):
    """A tally belongs to a seat. In a casual match, whoever takes the seat next carries it on."""

    id: Word
    seed: Count
    rules: Rules
    # Of the present round. In a ranked match, of the first: nobody is added or taken off.
    entrants: Annotated[tuple[Entrant, ...], msgspec.Meta(max_length=MAX_SEATS)]
    rounds: Annotated[tuple[Round, ...], msgspec.Meta(max_length=MOST_WINS * ROUNDS_A_WIN)] = ()
    forfeits: Seats = ()  # who left a ranked match, and so have lost it
    winners: Seats | None = None  # once it is over; none, if it was drawn

    def __post_init__(self) -> None:
        check_seats([entrant.seat for entrant in self.entrants])
        if len(set(self.forfeits)) < len(self.forfeits):
            raise ValueError("a seat forfeits twice")

    @classmethod
    def begin(cls, rules: Rules, people: Iterable[Entrant]) -> Self:
        seed = secrets.randbits(32) if rules.seed is None else rules.seed
        return cls(secrets.token_hex(16), seed, rules, rules.filled(people))

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def seats(self) -> list[int]:
        """That are still in it."""
        return [it.seat for it in self.entrants if it.seat not in self.forfeits]

    def can_pause(self, members: int) -> bool:
        """In a room of so many. A pause would let the host spoil a rival's swing."""
        return self.over or (members == 1 and not self.rules.ranked)

    def wins(self, seat: int) -> int:
        """Of that seat's side."""
        side_of = self.rules.side_of
        return sum(side_of(seat) in map(side_of, each.winners) for each in self.rounds)

    def round_of(self, run_id: str) -> Round | None:
        """Once that run has been decided."""
        return next((each for each in reversed(self.rounds) if each.run_id == run_id), None)

    def bout(self, run_id: str) -> Bout:
        """For the present round, which is that run."""
        decided = self.round_of(run_id)
        dice = Random(f"{self.seed} {len(self.rounds) - bool(decided)}")
        computers = {it.seat: self.rules.computers for it in self.entrants if it.computer}
        return Bout(
            seats=tuple(self.seats),
            sides=tuple(map(self.rules.side_of, range(MAX_SEATS))),
            spawns=tuple(dice.sample(range(MAX_SEATS), MAX_SEATS)),
            luck=dice.getrandbits(32),
            computers=tuple((seat, it) for seat, it in computers.items() if it),
            ranked=self.rules.ranked,
            decided=decided.winners if decided else None,
        )

    def after(self, played: Round) -> Self:
        """A round that is reported twice counts once."""
        if self.over or self.round_of(played.run_id):
            return self
        match = replace(self, rounds=(*self.rounds, played)[: MOST_WINS * ROUNDS_A_WIN])
        won = max(map(match.wins, self.seats), default=0) >= self.rules.wins
        if won or len(match.rounds) >= self.rules.wins * ROUNDS_A_WIN:
            return replace(match, winners=match._leaders())
        return match

    def attended_by(self, people: Iterable[Entrant]) -> Self:
        """At any time: with these people in their seats, has anyone forfeited, or won by that?"""
        if self.over:
            return self
        people, match = list(people), self
        if self.rules.ranked:
            present = {it.seat for it in people}
            gone = [seat for seat in self.seats if seat not in present]
            match = replace(self, forfeits=(*self.forfeits, *gone)) if gone else self
        left = match.seats if self.rules.ranked else [it.seat for it in self.rules.filled(people)]
        if len(set(map(self.rules.side_of, left))) >= 2:
            return match
        return replace(match, winners=tuple(seat for seat in match.seats if seat in left))

    def lined_up(self, people: Iterable[Entrant]) -> Self:
        """For the next round. This is when a newcomer comes in, or a computer stands in."""
        if self.rules.ranked:
            return self
        return replace(self, entrants=self.rules.filled(people, self.seats))

    def _leaders(self) -> tuple[int, ...]:
        most = max(map(self.wins, self.seats), default=0)
        leaders = tuple(seat for seat in self.seats if self.wins(seat) == most)
        return leaders if len(set(map(self.rules.side_of, leaders))) == 1 else ()
