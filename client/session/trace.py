"""Writes a state line for each snapshot, without letting the reader hold up play."""

import queue
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from client.session.run import Run
from protocol.counters import TICK
from protocol.packets import Event, Snapshot
from protocol.script import state_line
from protocol.vocabulary import TICK_RATE

MAX_BACKLOG = 10 * TICK_RATE  # lines: a reader further behind misses states, but not events
KEPT_EVENTS = 4096
CLOSE_WAIT_S = 1.0


class Trace:
    def __init__(self, stream: BinaryIO, states: bool = True) -> None:
        """Without `states`, it writes only the lines that it is handed."""
        self._states = states
        # Beneath any buffer: Python flushes that at exit, and fails if the pipe is shut or full.
        self._stream: BinaryIO = getattr(stream, "raw", stream)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._events: deque[Event] = deque(maxlen=KEPT_EVENTS)
        self._run: Run | None = None
        self._writer = threading.Thread(target=self._write, name="trace", daemon=True)
        self._writer.start()

    @property
    def open(self) -> bool:
        """False once the reader has gone."""
        return self._writer.is_alive()

    def add_line(self, line: bytes) -> None:
        self._lines.put(line)

    def add_events(self, events: Iterable[Event], run: Run) -> None:
        """Each goes on the first line that is written at or after its tick."""
        self._follow(run)
        self._events += events

    def add_snapshot(self, snapshot: Snapshot, run: Run) -> None:
        if not (self._states and self.open) or self._lines.qsize() >= MAX_BACKLOG:
            return
        self._follow(run)
        events = []
        for _ in range(len(self._events)):
            event = self._events.popleft()
            if TICK.ahead(event.tick, snapshot.tick) > 0:
                self._events.append(event)
            elif event.run == snapshot.run:
                events.append(event)
        poses = run.layout.poses(snapshot.clock / TICK_RATE, snapshot.moved)
        self._lines.put(state_line(snapshot, events, run.layout.by_prop(poses), run.names))

    def close(self) -> None:
        self._lines.put(b"")
        self._writer.join(CLOSE_WAIT_S)

    def _follow(self, run: Run) -> None:
        """An event's indexes mean nothing in another run's level."""
        if run is not self._run:
            self._run = run
            self._events.clear()

    def _write(self) -> None:
        with suppress(OSError, ValueError):  # the pipe or the file was closed
            while line := self._lines.get():
                while line:
                    line = line[self._stream.write(line) :]
                self._stream.flush()
