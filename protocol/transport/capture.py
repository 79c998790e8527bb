"""Records both lanes to a file, from a thread of its own so that the disk never delays play."""

import logging
import threading
import time
from collections import deque
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from protocol import capture_file
from protocol.capture_file import Gap, Lane, Record

WRITE_INTERVAL_S = 0.02  # the most that a killed process loses; waking for each frame costs more
MAX_BACKLOG_BYTES = 32 << 20  # frames that find this much waiting for the disk are left out
FRAME_OVERHEAD_BYTES = 200  # what a waiting frame costs besides its content
MAX_BATCH = 256  # frames in one write: each write lets the playing thread have the interpreter
CLOSE_PATIENCE_S = 5.0  # a stalled disk must not keep the program from ending

log = logging.getLogger(__name__)


class Capture:
    """Raises OSError if the file cannot be opened. `record` is for one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path.open("wb")
        self._header = capture_file.header(datetime.now(UTC))
        self._began = time.perf_counter()
        self._backlog: deque[Record] = deque()
        # Each counter is raised by one thread alone, so none needs a lock.
        self._bytes_queued = self._bytes_taken = 0
        self._missed = self._missed_noted = 0
        self._ended = threading.Event()
        self._writer = threading.Thread(target=self._write, name="capture", daemon=True)
        self._writer.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def record(self, peer: str, lane: Lane, sent: bool, frame: str | bytes) -> None:
        if self._ended.is_set():
            return
        if self._bytes_queued - self._bytes_taken > MAX_BACKLOG_BYTES:
            self._missed += 1
            return
        self._bytes_queued += len(frame) + FRAME_OVERHEAD_BYTES
        self._backlog.append(Record(time.perf_counter() - self._began, peer, lane, sent, frame))

    def close(self) -> None:
        self._ended.set()
        self._writer.join(CLOSE_PATIENCE_S)

    def _write(self) -> None:
        try:
            with self._file:
                self._put(self._header)
                while not self._ended.wait(WRITE_INTERVAL_S):
                    self._drain()
                self._drain()
        except OSError as error:
            self._ended.set()
            self._backlog.clear()
            log.warning("The capture to %s has stopped: %s.", self._path, error.strerror or error)

    def _drain(self) -> None:
        while self._backlog:
            batch = [self._backlog.popleft() for _ in range(min(len(self._backlog), MAX_BATCH))]
            self._put(b"".join(map(capture_file.encode, batch)))
            self._bytes_taken += sum(len(record.frame) + FRAME_OVERHEAD_BYTES for record in batch)
        if missed := self._missed - self._missed_noted:
            self._missed_noted += missed
            self._put(capture_file.encode(Gap(time.perf_counter() - self._began, missed)))

    def _put(self, lines: bytes) -> None:
        self._file.write(lines)
        self._file.flush()
