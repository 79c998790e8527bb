"""Enters this screen's profiles for a ranked match at the room's relay, and brings back ratings.

It works on the courier's thread.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import trio

from client.profiles.line import SETTLING_S, Line
from client.profiles.register import Profile
from protocol import ledger
from protocol.invites import Address

ASK_AGAIN_S = 1.0  # while the relay waits for somebody else's entry
MOST_ASKS = 60  # after which the match is taken to have ended at some other relay
KEPT_RATINGS = 32


class Fixture(NamedTuple):
    """A ranked match with players at this screen."""

    match_id: str
    relay: Address  # where its room is now
    key: str  # ours, to that room
    players: dict[int, Profile]  # by seat
    over: bool
    epoch: int = 0  # the room's, so that a rebuild at the same address is noticed


class Steward:
    def __init__(self, line: Callable[[Address], Line], judged: Callable[[str, str], None]) -> None:
        self.ratings: dict[str, ledger.Ratings] = {}  # by match; any thread may read it
        self._line, self._judged = line, judged
        self._fixture: Fixture | None = None
        self._entered = ("", "")  # for which match, and the key of the relay that has it
        self._moved, self._asks = False, 0
        self._done = False  # with this relay, which is then left in peace
        self._errand = trio.CancelScope()

    def follow(self, fixture: Fixture | None) -> None:
        """A relay that has gone silent must not hold up an entry at the next."""
        last, self._fixture = self._fixture or fixture, fixture
        if last and fixture and (last.match_id, last.relay) != (fixture.match_id, fixture.relay):
            self._errand.cancel()
            self._moved, self._asks, self._done = last.match_id == fixture.match_id, 0, False

    async def see_to_fixture(self) -> float:
        """Returns how soon it is due again, if nothing changes. It may raise NoAnswerError."""
        with trio.CancelScope() as self._errand:
            if (fixture := self._fixture) is None or self._done:
                return math.inf
            await self._enter(fixture)
            if fixture.over and fixture.match_id not in self.ratings and self._asks < MOST_ASKS:
                await self._ask_ratings(fixture)
                return ASK_AGAIN_S
            self._done = fixture.over
        return math.inf

    async def _enter(self, fixture: Fixture) -> None:
        """Even after the end: a relay that the room moves to then has yet to rate the match."""
        if self._moved:
            await trio.sleep(SETTLING_S)
            self._moved = False
        line = self._line(fixture.relay)
        if (wanted := (fixture.match_id, await line.key())) == self._entered:
            return
        for seat, profile in fixture.players.items():
            entry = ledger.Enter(fixture.match_id, seat, fixture.key, profile.progress.name.value)
            await line.ask(profile.secret, entry, ledger.Done)
        self._entered = wanted

    async def _ask_ratings(self, fixture: Fixture) -> None:
        self._asks += 1
        asker, request = next(iter(fixture.players.values())), ledger.AskRatings(fixture.match_id)
        answer = await self._line(fixture.relay).ask(asker.secret, request, object)
        if isinstance(answer, ledger.Ratings):
            recent = [*self.ratings.items()][-KEPT_RATINGS:]
            self.ratings = dict([*recent, (fixture.match_id, answer)])
            self._judged(fixture.match_id, answer.unranked)
