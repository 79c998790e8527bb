"""Writes each run to the archive from a thread of its own, so that no disk can hold up play."""

import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from client.replay import file
from client.replay.archive import Archive
from client.replay.columns import LEGEND, Stretch
from client.replay.file import Ending, Heading, ReplayError
from client.screens.kit.writing import level_title
from client.session.run import Run
from client.words import _
from levels.records import record_key
from protocol.counters import TICK
from protocol.packets import Event, Snapshot
from protocol.version import GAME_VERSION
from protocol.vocabulary import TICK_RATE, Phase

BEAT_S = 0.25  # it wakes this seldom, as each waking takes the GIL from play
MAX_BACKLOG = 30 * TICK_RATE  # packets: behind a disk that is stuck for longer, some are left out
LONGEST_GAP = TICK_RATE // 2  # ticks: a longer loss of the link is not sat through again
LATE_START = 3 * TICK_RATE  # ticks that a guest may miss while it loads, and still have it all
CHEERING = 2 * TICK_RATE  # ticks that are kept after the clear
RECALLED = 4 * TICK_RATE  # snapshots to which a late event can still be pinned
MAX_STRETCH_EVENTS = 1024  # in a second: more than play can make
SPARE_BYTES = 2 * file.MAX_STRETCH_BYTES  # short of a file's limit, for its last records
CLOSE_WAIT_S = 3.0

log = logging.getLogger(__name__)


class Recorder:
    """Any thread may call it, and no call but `close` waits."""

    def __init__(self, archive: Archive | None = None) -> None:
        self.archive = archive or Archive()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._take: _Take | None = None
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._work, name="recorder", daemon=True)
        self._thread.start()

    def add(self, run: Run, packets: Sequence[Snapshot | Event], seated: bool) -> None:
        """Vetted packets. `seated` is whether anybody at this screen is playing."""
        if run.recorded and self._jobs.qsize() < MAX_BACKLOG:
            self._jobs.put(partial(self._add, run, packets, seated))

    def finish(self, run_id: str | None = None) -> Future[Path]:
        """Ends that run's file, or the latest. The outcome is its path, or a ReplayError."""
        outcome: Future[Path] = Future()

        def finish() -> None:
            take = self._take
            if take and run_id in (None, take.run.id):
                take.end()
                if take.path:
                    outcome.set_result(take.path)
                    return
            text = _("This run was not recorded ({reason}).")
            reason = take.trouble if take and take.trouble else _("none of it was seen")
            outcome.set_exception(ReplayError(text.format(reason=reason)))

        self._jobs.put(finish)
        self._wake.set()
        return outcome

    def catch_up(self) -> None:
        """Waits until the archive has all that has been added, unless the disk is stuck."""
        done = threading.Event()
        self._jobs.put(done.set)
        self._wake.set()
        done.wait(CLOSE_WAIT_S)

    def follow(self, run: Run | None) -> None:
        """Says which run is being played, so that any other's file is ended."""
        self._jobs.put(partial(self._end_unless, run))

    def close(self) -> None:
        self.follow(None)
        self._closing = True
        self._wake.set()
        self._thread.join(CLOSE_WAIT_S)

    def _work(self) -> None:
        while not (self._closing and self._jobs.empty()):
            self._wake.wait(BEAT_S)
            self._wake.clear()
            while not self._jobs.empty():
                self._jobs.get()()

    def _end_unless(self, run: Run | None) -> None:
        if self._take and not (run and run.id == self._take.run.id):
            self._take.end()
            self._take = None

    def _add(self, run: Run, packets: Sequence[Snapshot | Event], seated: bool) -> None:
        self._end_unless(run)
        take = self._take = self._take or _Take(run, self.archive)
        take.run = run  # a room that is rebuilt has the same run in a new object
        for packet in packets:
            take.add(packet, seated)


class _Take:
    """One run, on its way into one file."""

    def __init__(self, run: Run, archive: Archive) -> None:
        self.run, self._archive = run, archive
        self.path: Path | None = None  # once it holds something to watch
        self.trouble = ""
        self._began, self._over = time.time(), False
        self._stretch = Stretch([], [])
        self._recent: deque[tuple[int, Snapshot]] = deque(maxlen=RECALLED)
        self._waiting: deque[Event] = deque(maxlen=MAX_STRETCH_EVENTS)
        self._from_the_start = self._seated = False
        self._cleared_at: int | None = None
        self._bytes = self._events = self._stretches = 0

    def add(self, packet: Snapshot | Event, seated: bool) -> None:
        if self._over:
            return
        if isinstance(packet, Event):
            self._waiting.append(packet)
        elif self._recent:
            place, last = self._recent[-1]
            if packet.clock != last.clock or packet.phase == Phase.CLEARED != last.phase:
                self._keep(place + min(max(1, packet.clock - last.clock), LONGEST_GAP), packet)
            elif packet.phase == Phase.PAUSED:  # which is when a window is most often killed
                self._flush()
        else:
            self._from_the_start = packet.clock <= LATE_START
            self._keep(0, packet)
        if self._cleared_at is None:
            self._seated = seated

    def end(self) -> None:
        if self._over or not self._recent:
            return
        self._pin_events()
        self._flush()
        (place, last), result = self._recent[-1], self.run.result
        if self.run.level.arena and self._cleared_at is not None:  # a round is nobody's best
            ending = Ending(place, max(1, self._cleared_at), last.deaths, len(last.seats), False)
        elif result and self._cleared_at is not None:
            ours = self._from_the_start and self._seated
            ticks = min(max(1, result.ticks), file.MAX_TICKS)
            ending = Ending(place, ticks, last.deaths, len(set(result.seats)), ours)
        else:
            ending = Ending(place, 0, last.deaths, len(last.seats), False)
        self._write(file.ending_record(ending))
        self._over = True
        if self.path:
            self._archive.thin_out(self.path)

    def _keep(self, place: int, snapshot: Snapshot) -> None:
        if snapshot.phase == Phase.CLEARED and self._cleared_at is None:
            self._cleared_at = place
        cheered = self._cleared_at is not None and place > self._cleared_at + CHEERING
        if (cheered and self.run.result) or self._full(place):
            self.end()
            return
        self._recent.append((place, snapshot))
        self._stretch.snapshots.append((place, snapshot))
        self._pin_events()
        if place - self._stretch.snapshots[0][0] >= file.STRETCH_TICKS - 1:
            self._flush()

    def _full(self, place: int) -> bool:
        return (
            place > file.MAX_TICKS
            or self._bytes > file.MAX_FILE_BYTES - SPARE_BYTES
            or self._events > file.MAX_EVENTS - 2 * MAX_STRETCH_EVENTS
            or self._stretches >= file.MAX_STRETCHES - 2
        )

    def _pin_events(self) -> None:
        """Each to the first snapshot that shows it, whichever of the two came first."""
        for _each in range(len(self._waiting)):
            event, pinned = self._waiting.popleft(), None
            for place, snapshot in reversed(self._recent):
                if TICK.ahead(event.tick, snapshot.tick) > 0:
                    break
                pinned = place
            if pinned is None:
                self._waiting.append(event)
            elif len(self._stretch.events) < MAX_STRETCH_EVENTS:
                self._stretch.events.append((pinned, event))
                self._events += 1

    def _flush(self) -> None:
        if any(self._stretch):
            stretch, self._stretch = self._stretch, Stretch([], [])
            self._stretches += 1
            self._write(file.stretch_record(stretch))

    def _write(self, records: bytes) -> None:
        """After a failure nothing more is written, so the file plays up to that point."""
        if self._over:
            return
        path = self.path
        try:
            if path is None:
                level = self.run.level
                path, archive = self._archive.new_place(level.id)
                about = (self._began, level_title(level), record_key(level), LEGEND)
                heading = Heading(GAME_VERSION, archive, path.name, *about)
                records = file.opening(heading, self.run.file.packed) + records
            with path.open("r+b" if self.path else "xb") as stream:
                stream.seek(self._bytes)
                stream.write(records)
        except OSError as error:
            self._over, self.trouble = True, error.strerror or str(error)
            log.warning("this run cannot be recorded in %s: %s", self._archive.folder, self.trouble)
            if path and not self.path and not isinstance(error, FileExistsError):
                with suppress(OSError):
                    path.unlink()
        else:
            self.path, self._bytes = path, self._bytes + len(records)
