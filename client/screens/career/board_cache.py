"""Pages of the relay's boards, fetched once a screen has rested on one, and kept a while."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from client.profiles.courier import Courier
from client.profiles.register import Profile
from levels.records import record_key
from levels.schema import Level
from protocol import ledger
from protocol.invites import Address
from protocol.ledger import Cursor, Page

RESTING_S = 0.3  # so that walking across the map asks for nothing
FRESH_S, RETRY_S = 60.0, 10.0
MOST_KEPT = 128


class Query(NamedTuple):
    profile: Profile
    board: str
    played_with: bool = False
    after: Cursor | None = None


class Answer(NamedTuple):
    """With neither a page nor trouble, it is on its way."""

    page: Page | None = None
    trouble: str = ""
    stale_at: float = 0.0


def board_of(level: Level, players: int, clean: bool) -> str:
    return ledger.board_of(level.id, record_key(level), players, clean)


class BoardCache:
    def __init__(self, courier: Courier, clock: Callable[[], float] = time.monotonic) -> None:
        self._courier, self._clock = courier, clock
        self._answers: dict[Query, Answer] = {}
        self._asking: tuple[Query, Future[Page]] | None = None  # one, lest a silence queue many
        self._wanted: tuple[Query | None, float] = (None, 0.0)
        self._relay: Address | None = None
        self._verdicts = courier.verdicts

    def look(self, query: Query) -> Answer:
        """Call each frame that it shows. An old page stands until a new one comes."""
        now = self._clock()
        self._catch_up(now)
        if self._wanted[0] != query:
            self._wanted = (query, now)
        answer = self._answers.get(query, Answer())
        due = now >= max(answer.stale_at, self._wanted[1] + RESTING_S)
        if due and self._relay and not self._asking:
            self._asking = (query, self._courier.board(*query))
        return answer

    def _catch_up(self, now: float) -> None:
        courier = self._courier
        if self._relay != courier.relay:
            self._relay, self._answers, self._asking = courier.relay, {}, None
        if self._verdicts is not courier.verdicts:  # the relay has taken a clear, or a match
            self._verdicts, self._asking = courier.verdicts, None
            self._answers = {query: Answer(it.page) for query, it in self._answers.items()}
        if self._asking and self._asking[1].done():
            (query, reply), self._asking = self._asking, None
            old = self._answers.pop(query, Answer())
            self._answers = dict([*self._answers.items()][-MOST_KEPT:])
            self._answers[query] = (
                Answer(old.page, str(error), now + RETRY_S)
                if (error := reply.exception())
                else Answer(reply.result(), "", now + FRESH_S)
            )
