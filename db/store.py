"""Keeps each clear once, from a thread of its own, so that no disk can hold up play."""

import asyncio
import logging
import threading
from concurrent.futures import Future
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from db.errors import UnusableError
from db.models import Run
from db.opening import opened
from protocol.control import Result

MAX_BACKLOG = 10_000  # clears in memory while the disk fails; any more are lost, and counted
MAX_BATCH = 200  # clears in one commit, as building their rows takes the GIL from play
FIRST_RETRY_S = 0.5  # it doubles with each failure in a row
LONGEST_RETRY_S = 30.0  # which also spaces the log's lines through a long outage
CLOSING_S = 30.0  # after which a disk that does not answer is left behind

log = logging.getLogger(__name__)


class _Report(NamedTuple):
    result: Result
    at: datetime


class Store:
    def __init__(self, path: Path) -> None:
        """Waits until the file is checked and migrated. Raises UnusableError."""
        self._path = path
        self._news = threading.Condition()  # guards the next three; never held over I/O
        self._backlog: dict[str, _Report] = {}  # by run id, until it is on disk
        self._turned_away = 0
        self._closing = False
        self._retry_s = 0.0  # 0 while all is well
        self._ready: Future[None] = Future()
        # Tortoise is asyncio-only. aiosqlite's thread is a daemon too, as it starts from this one.
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        self._ready.result()

    def keep(self, result: Result) -> None:
        """Returns at once and never raises. The first report of a run is the one that stands."""
        with self._news:
            if result.run_id in self._backlog:
                return
            if len(self._backlog) < MAX_BACKLOG:
                self._backlog[result.run_id] = _Report(result, datetime.now(UTC))
                self._news.notify()
            else:
                self._turned_away += 1

    def close(self) -> None:
        """Writes what is waiting. A failing disk gets one more try."""
        with self._news:
            self._closing = True
            self._news.notify()
        self._thread.join(CLOSING_S)
        self._log_turned_away()
        if self._backlog:
            log.error("clears lost, as %s cannot be written: %d", self._path, len(self._backlog))

    async def _run(self) -> None:
        """The thread's only task, so it is free to block, and nothing ever cancels it."""
        while True:
            last_try = self._closing
            try:
                # Anew after each failure, which may have left a transaction half done.
                async with opened(self._path):
                    if not self._ready.done():
                        self._ready.set_result(None)
                    await self._write_until_closed()
                return
            except Exception as error:  # a bad disk comes out of three libraries as many kinds
                cause = getattr(error, "strerror", None) or error
                if not self._ready.done():
                    self._ready.set_exception(UnusableError(f"cannot use {self._path}: {cause}"))
                    return
                waiting = len(self._backlog)
                log.error("cannot write to %s: %s (clears waiting: %d)", self._path, cause, waiting)
            if last_try:
                return
            self._log_turned_away()
            self._retry_s = min(2 * self._retry_s or FIRST_RETRY_S, LONGEST_RETRY_S)
            with self._news:
                self._news.wait_for(lambda: self._closing, self._retry_s)

    async def _write_until_closed(self) -> None:
        while batch := self._next_batch():
            await Run.bulk_create([_row(*report) for report in batch], ignore_conflicts=True)
            with self._news:
                for report in batch:
                    del self._backlog[report.result.run_id]
            if self._retry_s:
                self._retry_s = 0.0
                log.warning("writing to %s again", self._path)
            self._log_turned_away()

    def _next_batch(self) -> list[_Report]:
        """Waits for clears. Empty once the store is closing and they are all written."""
        with self._news:
            self._news.wait_for(lambda: self._backlog or self._closing)
            return list(islice(self._backlog.values(), MAX_BATCH))

    def _log_turned_away(self) -> None:
        with self._news:
            lost, self._turned_away = self._turned_away, 0
        if lost:
            log.error("clears lost, as %d were already waiting: %d", MAX_BACKLOG, lost)


def _row(result: Result, at: datetime) -> Run:
    return Run(
        run_id=result.run_id,
        level_id=result.level_id,
        level_key=result.level_key,
        player_count=len(set(result.seats)),
        ticks=result.ticks,
        deaths=result.deaths,
        objectives=list(result.objectives),
        seats=list(result.seats),
        parcels=list(result.parcels),
        assists=list(result.assists),
        reported_at=at,
    )
