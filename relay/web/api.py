"""What the party board reads, as JSON for any program and as a stream of changes for its page."""

import math
import time
from collections import Counter
from collections.abc import AsyncGenerator
from functools import partial
from http import HTTPStatus

import trio

from assets.catalogues import catalogue
from protocol.invites import Address, InviteError, parse_address
from relay import limits
from relay.peer import network_of
from relay.web import files, joining, leaderboards, scores
from relay.web.cards import Cards
from relay.web.http import JSON, RefusedError, Request, Response
from relay.web.premises import Premises

GLANCE_S = 0.25
PULSE_S = 2.0  # between signs of life, which the page listens for
DIRECTIONS_S = 15.0  # between looks at our own address, as a laptop may change its network
EVENTS = "text/event-stream"
UNBUFFERED = (("Cache-Control", "no-store"), ("X-Accel-Buffering", "no"))
NO_SCORES = scores.encode(scores.NOTHING, "")

Events = dict[bytes, bytes | None]  # the latest of each kind, if there is one


class Api:
    def __init__(self, premises: Premises, viewers: Counter[str]) -> None:
        """It keeps count of the `viewers`, by network."""
        self._premises, self._viewers = premises, viewers
        self._cards, self._scores = Cards(premises.directory), scores.Scores(premises.records)
        self._aside = partial(trio.to_thread.run_sync, limiter=trio.CapacityLimiter(1))

    async def respond(self, request: Request) -> Response:
        """Raises RefusedError."""
        language, path = files.language_of(request), request.path.rstrip("/")
        await self._aside(catalogue, language)
        match path.split("/")[2:]:
            case ["live"]:
                more = partial(self._live, request, language, _seen(request))
                return Response(b"", EVENTS, headers=UNBUFFERED, more=more)
            case ["rooms"]:
                return Response(self._cards.json(language, time.perf_counter()), JSON)
            case ["tonight"]:
                while (found := self._scores.json(language, time.perf_counter())) is None:
                    await trio.sleep(GLANCE_S / 10)
                if not self._scores.available:
                    raise _no_database()
                return Response(found, JSON)
            case ["boards"]:
                return await self._aside(leaderboards.listed, language)
            case ["boards", id_]:
                question = await self._aside(leaderboards.question, id_, request.query, language)
                with trio.move_on_after(scores.PATIENCE_S):
                    if page := await self._premises.records.consult(question.put):
                        return question.answer(page)
                raise _no_database()
        raise RefusedError(HTTPStatus.NOT_FOUND, "There are /api/rooms, tonight, boards and live.")

    async def _live(
        self, request: Request, language: str, seen: Address | None
    ) -> AsyncGenerator[bytes]:
        """A slow reader misses changes, and has no backlog. One too many gets a single look."""
        network, viewers = network_of(request.host), self._viewers
        welcome = viewers[network] < limits.MAX_VIEWERS_PER_ADDRESS
        welcome &= viewers.total() < limits.MAX_VIEWERS
        sent: Events = {}
        directions, pulse_at, directions_at = b"", -math.inf, -math.inf
        viewers[network] += 1
        try:
            while True:
                if time.perf_counter() > directions_at:
                    directions = await self._aside(self._directions, seen, request.host)
                    directions_at = time.perf_counter() + DIRECTIONS_S
                latest = self._events(language, now := time.perf_counter()) | {b"join": directions}
                news = [(kind, it) for kind, it in latest.items() if it and it != sent.get(kind)]
                if news or now > pulse_at:
                    sent, pulse_at = latest, now + PULSE_S
                    events = news or [(b"pulse", b"null")]
                    yield b"".join(b"event: %b\ndata: %b\n\n" % event for event in events)
                if not welcome:
                    return
                await trio.sleep(GLANCE_S - time.perf_counter() % GLANCE_S)  # all wake together
        finally:
            viewers[network] -= 1
            if not viewers[network]:
                del viewers[network]

    def _events(self, language: str, now: float) -> Events:
        """An idle spare may be wanted at any moment, so a look must not load its database."""
        asleep = self._premises.directory.idle and self._premises.records.state == "unopened"
        found = NO_SCORES if asleep else self._scores.json(language, now)
        return {b"rooms": self._cards.json(language, now), b"tonight": found}

    def _directions(self, seen: Address | None, visitor: str) -> bytes:
        premises = self._premises
        return joining.directions(joining.reachable(premises.door, premises.bound, seen, visitor))


def _seen(request: Request) -> Address | None:
    """Only the page knows how it was reached: a proxy may have changed any header."""
    try:
        return parse_address(request.query["at"]) if "at" in request.query else None
    except InviteError:
        return None


def _no_database() -> RefusedError:
    return RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot answer just now.")
