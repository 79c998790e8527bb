"""Does all work on one database from a thread of its own, so that no disk can hold up play.

Tortoise is slow to import, so that waits for the thread too.
"""

import logging
import threading
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import Future
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from db.errors import UnusableError
from db.location import Place

MAX_BACKLOG = 10_000  # writes in memory while the disk fails; any more are lost, and counted
MAX_QUESTIONS = 1000  # waiting for an answer
MAX_BATCH = 200  # writes in one commit, as building their rows takes the GIL from play
FIRST_RETRY_S = 0.5  # it doubles with each failure in a row
LONGEST_RETRY_S = 30.0  # which also spaces the log's lines through a long outage
CLOSING_S = 30.0  # after which a disk that does not answer is left behind

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


class _Errand(NamedTuple):
    job: Callable[[], Awaitable[Any]]
    done: Future[Any]


class Clerk:
    """No call waits, but for `close`."""

    def __init__(self, place: Place, delay_s: float = 0.0) -> None:
        """It opens the database `delay_s` after `start` or a first write, or at a question."""
        self.place = place
        self.opened: Future[None] = Future()  # the outcome of the first try; it goes on trying
        self.trouble: str | None = None  # why it cannot be written just now
        self._news = threading.Condition()  # guards the next four; never held over I/O
        self._backlog: dict[Hashable, _Errand] = {}
        self._questions: list[_Errand] = []
        self._turned_away = 0
        self._closing = False
        self._wait_s = delay_s
        self._complaint = ""
        # aiosqlite's thread is a daemon too, as it starts from this one.
        self._thread = threading.Thread(target=self._work, name="clerk", daemon=True)

    def start(self) -> None:
        with self._news:
            if not (self._thread.ident or self._closing):
                self._thread.start()
            self._news.notify()

    def insist(self, key: Hashable, job: Callable[[], Awaitable[Outcome]]) -> Future[Outcome]:
        """In a transaction, and again until one commits. Of two with one key, the first stands."""
        errand = _Errand(job, Future())
        with self._news:
            if key in self._backlog or len(self._backlog) < MAX_BACKLOG:
                errand = self._backlog.setdefault(key, errand)
            else:
                self._turned_away += 1
        self.start()
        return errand.done

    def ask(self, job: Callable[[], Awaitable[Outcome]]) -> Future[Outcome]:
        """Once, after the writes that are waiting. It may end in UnusableError."""
        errand = _Errand(job, Future())
        with self._news:
            if refused := self.trouble or (len(self._questions) >= MAX_QUESTIONS and "it is busy"):
                errand.done.set_exception(UnusableError(refused))
            else:
                self._questions.append(errand)
        self.start()
        return errand.done

    def close(self) -> None:
        """Writes what is waiting. A failing disk gets one more try."""
        with self._news:
            self._closing = True
            self._news.notify()
        if self._thread.ident:
            self._thread.join(CLOSING_S)
        self._log_turned_away()
        if self._backlog:
            log.error("writes lost, as %s cannot be written: %d", self.place, len(self._backlog))

    def _work(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._closing or self._questions, self._wait_s)
                if (last_try := self._closing) and not self._backlog:
                    return
            try:
                import asyncio  # Tortoise knows no other

                # Anew after each failure, which may have left a transaction half done.
                asyncio.run(self._serve())
                return
            except Exception as error:  # a bad disk comes out of three libraries as many kinds
                self._fail(error)
            if last_try:
                return

    async def _serve(self) -> None:
        """The thread's only task, so it is free to block, and nothing ever cancels it."""
        from db.opening import opened, writing

        async with opened(self.place):
            if not self.opened.done():
                self.opened.set_result(None)
            while True:
                with self._news:
                    if not self.trouble:
                        self._news.wait_for(
                            lambda: self._backlog or self._questions or self._closing
                        )
                    batch = dict(islice(self._backlog.items(), MAX_BATCH))
                    asked = len(self._questions) if len(batch) == len(self._backlog) else 0
                    if self._closing and not batch:
                        return
                if batch:
                    async with writing():
                        outcomes = [await errand.job() for errand in batch.values()]
                    with self._news:
                        for key in batch:
                            del self._backlog[key]
                    for errand, outcome in zip(batch.values(), outcomes, strict=True):
                        errand.done.set_result(outcome)
                if self.trouble:
                    self.trouble, self._wait_s = None, 0.0
                    log.warning("writing to %s again", self.place)
                self._log_turned_away()
                for _ in range(asked):
                    if not await self._answer():
                        async with writing():  # which raises, if it is the database that failed
                            pass

    async def _answer(self) -> bool:
        with self._news:
            job, done = self._questions.pop(0)
        try:
            outcome = await job()
        except Exception as error:
            if (cause := _cause(error)) != self._complaint:
                self._complaint = cause
                log.error("%s could not answer: %s", self.place, cause)
            done.set_exception(UnusableError(cause))
            return False
        done.set_result(outcome)
        return True

    def _fail(self, error: Exception) -> None:
        with self._news:
            retrying, self.trouble = self.trouble, _cause(error)
            questions, self._questions = self._questions, []
        self._wait_s = min(2 * self._wait_s, LONGEST_RETRY_S) if retrying else FIRST_RETRY_S
        if not self.opened.done():
            kind = type(error) if isinstance(error, UnusableError) else UnusableError
            self.opened.set_exception(kind(self.trouble))
        elif self._backlog or not retrying:
            log.error(
                "cannot write to %s: %s (waiting: %d)", self.place, self.trouble, len(self._backlog)
            )
        for errand in questions:
            errand.done.set_exception(UnusableError(self.trouble))
        self._log_turned_away()

    def _log_turned_away(self) -> None:
        with self._news:
            lost, self._turned_away = self._turned_away, 0
        if lost:
            log.error("writes lost, as %d were already waiting: %d", MAX_BACKLOG, lost)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
