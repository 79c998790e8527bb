"""The relay's way to its database. No room waits for it, and answers come back on trio's thread."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, TypeVar

import trio

from db.clerk import Clerk
from protocol.control import Result
from protocol.rooms import AskKey, Listing, Sealed, Unavailable
from protocol.showdown import Match
from relay import limits
from relay.limits import Buckets
from relay.peer import Peer

if TYPE_CHECKING:
    from relay.desk import Desk
    from relay.directory import Directory

GLANCE_S = 0.1  # at our own rooms, for one that the other relays should know of
POSTING_S = 2.0

Outcome = TypeVar("Outcome")

log = logging.getLogger(__name__)


class Records:
    def __init__(self, clerk: Clerk) -> None:
        self.elsewhere: list[Listing] = []  # the public rooms of relays that share the database
        self.clears = self.matches = 0  # that rooms have reported
        self._clerk = clerk
        self._url: str | None = None  # ours, once we are in the shared directory
        self._requests = Buckets(limits.REQUESTS)

    @cached_property
    def _desk(self) -> "Desk":
        """Only for the clerk's thread, where the import delays no packet."""
        from relay.desk import Desk

        return Desk()

    @property
    def state(self) -> Literal["unopened", "up", "down"]:
        """As the database was last found."""
        if self._clerk.trouble:
            return "down"
        return "up" if self._clerk.opened.done() else "unopened"

    def keep(self, result: Result, doubt: str | None, names: Mapping[int, str]) -> None:
        at = datetime.now(UTC)
        self.clears += 1
        self._clerk.insist(result.run_id, lambda: self._desk.keep(result, at, doubt, names))

    def keep_match(self, match: Match) -> None:
        at = datetime.now(UTC)
        self.matches += 1
        self._clerk.insist((Match, match.id), lambda: self._desk.keep_match(match, at))

    def answer(self, peer: Peer, asked: AskKey | Sealed, now: float) -> None:
        sorry = Unavailable(asked.number)
        if self._requests.take(peer.network, now):
            self.ask(
                lambda: self._desk.answer(asked, peer.network), lambda it: peer.send(it or sorry)
            )
        else:
            peer.send(sorry)

    def look_up(self, code: str, then: Callable[[str | None], None]) -> None:
        """`then` is given the URL of the other relay that has this room, if one has."""
        if self._url is None:
            return then(None)
        from db import lodgings

        now = datetime.now(UTC)
        return self.ask(
            lambda: lodgings.find(code, now), lambda it: then(None if it == self._url else it)
        )

    def sweep(self, now: float) -> None:
        self._requests.sweep(now)

    async def share_rooms(
        self, directory: "Directory", url: str, clock: Callable[[], float]
    ) -> None:
        from db import lodgings

        self._url, posted, due, answered = url, None, 0.0, trio.Event()

        def heard(listings: list[Listing] | None) -> None:
            self.elsewhere = listings or []
            answered.set()

        while True:
            if posted != set(directory.rooms) or clock() > due:
                posted, due, answered = set(directory.rooms), clock() + POSTING_S, trio.Event()
                rooms = {code: room.listing(clock()) for code, room in directory.rooms.items()}
                self.ask(partial(lodgings.post, url, rooms, datetime.now(UTC)), heard)
                await answered.wait()
            await trio.sleep(GLANCE_S)

    async def consult(self, job: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
        """As `ask`, for a task that can wait."""
        post, box = trio.open_memory_channel[Outcome | None](1)
        self.ask(job, post.send_nowait)
        return await box.receive()

    def ask(
        self, job: Callable[[], Awaitable[Outcome]], then: Callable[[Outcome | None], None]
    ) -> None:
        """`then` is given None if the database cannot answer."""
        token = trio.lowlevel.current_trio_token()

        def guarded(done: Future[Outcome]) -> None:
            try:
                then(None if done.exception() else done.result())
            except Exception:  # which would otherwise end trio, and every room with it
                log.exception("failed on the database's answer")

        def come_back(done: Future[Outcome]) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(guarded, done)

        self._clerk.ask(job).add_done_callback(come_back)
