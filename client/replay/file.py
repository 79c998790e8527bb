"""The replay file: a signature and a version, then records that each carry their own checksum.

They are a heading, the level, a stretch for each second, and an ending unless it was cut off.
"""

import os
import stat
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple

import msgspec
import numpy as np

from client.replay import columns
from client.replay.columns import Legend, Sheaf, Stretch
from client.replay.film import Film
from client.session.vetting import Vet
from client.words import _
from levels import loader
from levels.faults import LevelError
from levels.parts import Layout
from protocol.packets import Event, Snapshot
from protocol.vocabulary import TICK_RATE

SUFFIX = ".bumsreplay"
SIGNATURE = b"Bum's Rush replay\r\n\x1a"
VERSION = 1  # rises only for a change that the legend cannot describe; older ones must still open
MAX_FILE_BYTES = 64 << 20
MAX_TICKS = 60 * 60 * TICK_RATE  # an hour of play, after which a run is no longer recorded
MAX_EVENTS = 200_000  # in a file: four players mashing for that hour make about half as many
STRETCH_TICKS = TICK_RATE  # what a crash can lose, and what a seek must unpack
MAX_STRETCHES = 4 * MAX_TICKS // STRETCH_TICKS  # a pause ends one early
MAX_STRETCH_BYTES = 1 << 20  # unpacked: twice that of the most seats, bodies and marks
SHEAF_BYTES = 2 << 20  # unpacked, that are checked together: about half a minute
MAX_HEADING_BYTES = 64 << 10

_OPENING = struct.Struct(f">{len(SIGNATURE)}sH")
_FRAME = struct.Struct(">BII")  # a record's kind, length and CRC-32
_CHECK = struct.Struct(">I")  # the frame's own CRC-32, so a damaged length is not taken for a cut
_ENDING = struct.Struct(">IIHB?")
_FRAME_BYTES = _FRAME.size + _CHECK.size


class ReplayError(Exception):
    """Its text is for the player, and names the file and the cause."""


class Kind(IntEnum):
    HEADING = 0
    LEVEL = 1
    STRETCH = 2
    ENDING = 3


class Heading(msgspec.Struct):
    game: str  # the release that recorded it
    archive: str  # the data folder that it was recorded into, by a random name
    name: str  # the file's, at the time
    began: Annotated[float, msgspec.Meta(ge=0, le=1e10)]  # s since 1970
    title: str  # the level's
    digest: str  # of the level's content
    legend: Legend


class Ending(NamedTuple):
    length: int  # ticks
    cleared_in: int  # ticks on the run's clock, or 0
    deaths: int
    players: int
    ours: bool  # recorded from its start, and cleared with a seat at this screen


class Replay(NamedTuple):
    path: Path
    heading: Heading
    film: Film
    ending: Ending | None  # None if it was cut off


def opening(heading: Heading, packed_level: bytes) -> bytes:
    return (
        _OPENING.pack(SIGNATURE, VERSION)
        + record(Kind.HEADING, zlib.compress(msgspec.json.encode(heading)))
        + record(Kind.LEVEL, packed_level)
    )


def stretch_record(stretch: Stretch) -> bytes:
    return record(Kind.STRETCH, zlib.compress(columns.pack(stretch)))


def ending_record(ending: Ending) -> bytes:
    return record(Kind.ENDING, _ENDING.pack(*ending))


def record(kind: int, body: bytes) -> bytes:
    frame = _FRAME.pack(kind, len(body), zlib.crc32(body))
    return frame + _CHECK.pack(zlib.crc32(frame)) + body


def glance(path: Path) -> tuple[Heading, Ending | None]:
    """Reads only the two ends of the file. Raises ReplayError."""
    with _opened(path) as file:
        heading = _heading(_records(file))
        file.seek(-_FRAME_BYTES - _ENDING.size, os.SEEK_END)
        try:
            return heading, Ending(*_ENDING.unpack(_expect(_records(file), Kind.ENDING)))
        except (ValueError, EOFError):
            return heading, None


def read(path: Path) -> Replay:
    """Checks all of it, but keeps it packed. Raises ReplayError."""
    with _opened(path) as file:
        records = _records(file)
        heading = _heading(records)
        layout = Layout(loader.unpack(_expect(records, Kind.LEVEL)))
        reel, ending = _Reel(layout, heading.legend), None
        for count, (kind, body) in enumerate(records):
            if count > MAX_STRETCHES:
                raise ValueError("it has too many records")
            if kind == Kind.STRETCH:
                reel.add(body)
            elif kind == Kind.ENDING:
                ending = Ending(*_ENDING.unpack(body))
        reel.check()
        if not reel.places:
            raise EOFError
        film = Film(layout, reel.places, reel.clocks, reel.snapshot, reel.events)
        return Replay(path, heading, film, ending)


class _Reel:
    """Call `check` after the last `add`."""

    def __init__(self, layout: Layout, legend: Legend) -> None:
        self.places: list[int] = []
        self.clocks: list[int] = []  # which never fall, though a new host's may
        self.events: list[tuple[int, Event]] = []
        self._legend, self._vet = legend, Vet(layout, layout.level)
        self._bodies: list[bytes] = []  # of the stretches
        self._firsts: list[int] = []  # the index of each one's first snapshot
        self._unchecked: list[bytes] = []  # the latest of them, inflated
        self._unchecked_bytes = 0
        self._unpack = lru_cache(maxsize=8)(self._unpacked)

    def add(self, body: bytes) -> None:
        self._bodies.append(body)
        self._unchecked.append(data := _inflate(body, MAX_STRETCH_BYTES))
        self._unchecked_bytes += len(data)
        if self._unchecked_bytes > SHEAF_BYTES:
            self.check()

    def check(self) -> None:
        if not (count := len(self._unchecked)):
            return
        sheaf = Sheaf(self._unchecked, self._legend, self._vet.origin)
        self._unchecked, self._unchecked_bytes = [], 0
        places, events = sheaf.places.tolist(), sheaf.events()
        if places and (places[-1] > MAX_TICKS or (self.places and places[0] <= self.places[-1])):
            raise ValueError("its times are out of order, or longer than an hour")
        # A level allows each field a range, so whatever lies between the extremes fits it too.
        if not all(map(self._vet.snapshot, sheaf.extremes())):
            raise ValueError("a snapshot does not fit its level")
        self._firsts += (len(self.places) + sheaf.stretches.searchsorted(range(count))).tolist()
        self.places += places
        clock = self.clocks[-1] if self.clocks else 0
        self.clocks += np.maximum.accumulate(sheaf.clocks.clip(clock)).tolist()
        self.events += events
        if len(self.events) > MAX_EVENTS:
            raise ValueError("it has too many events")
        if not all(self._vet.event(event) for _place, event in events):
            raise ValueError("an event does not fit its level")

    def snapshot(self, index: int) -> Snapshot:
        stretch = bisect_right(self._firsts, index) - 1
        return self._unpack(stretch).snapshots[index - self._firsts[stretch]][1]

    def _unpacked(self, stretch: int) -> Stretch:
        data = _inflate(self._bodies[stretch], MAX_STRETCH_BYTES)
        return columns.unpack(data, self._legend, self._vet.origin)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Positioned at the first record. Whatever goes wrong inside becomes a ReplayError."""

    def refusal(text: str, **more: object) -> ReplayError:
        return ReplayError(text.format(file=path, **more))

    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise refusal(_("{file} is not a replay."))
        with path.open("rb") as file:
            start = file.read(_OPENING.size)
            if len(start) < _OPENING.size or not start.startswith(SIGNATURE):
                raise refusal(_("{file} is not a replay."))
            if _OPENING.unpack(start)[1] > VERSION:
                raise refusal(_("{file} is from a newer version of the game."))
            if status.st_size > MAX_FILE_BYTES:
                text = _("{file} is larger than a replay's limit of {limit} MB.")
                raise refusal(text, limit=MAX_FILE_BYTES >> 20)
            yield file
    except OSError as error:
        raise refusal(_("{file} cannot be read ({reason})."), reason=error.strerror) from None
    except EOFError:
        raise refusal(_("{file} was cut off before any play was recorded.")) from None
    except LevelError:
        raise refusal(_("{file} holds a level that this version cannot play.")) from None
    except (ValueError, RecursionError, struct.error, zlib.error, msgspec.DecodeError) as error:
        raise refusal(_("{file} is damaged: {reason}."), reason=error) from None


def _records(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Up to any cut. A power failure may leave zeros in place of the last that were written."""
    while len(frame := file.read(_FRAME_BYTES)) == _FRAME_BYTES:
        kind, length, checksum = _FRAME.unpack_from(frame)
        sound = frame.endswith(_CHECK.pack(zlib.crc32(frame[: _FRAME.size])))
        body = file.read(min(length, MAX_FILE_BYTES)) if sound else b""
        if sound and len(body) < length:
            return
        if not sound or zlib.crc32(body) != checksum:
            if (frame + body).endswith(b"\0") and set(file.read(MAX_FILE_BYTES)) == {0}:
                return
            raise ValueError("a checksum is wrong")
        yield kind, body


def _expect(records: Iterator[tuple[int, bytes]], wanted: Kind) -> bytes:
    for kind, body in records:
        if kind != wanted:
            raise ValueError(f"its {wanted.name.lower()} is missing")
        return body
    raise EOFError


def _heading(records: Iterator[tuple[int, bytes]]) -> Heading:
    text = _inflate(_expect(records, Kind.HEADING), MAX_HEADING_BYTES)
    return msgspec.json.decode(text, type=Heading)


def _inflate(body: bytes, most: int) -> bytes:
    inflater = zlib.decompressobj()
    data = inflater.decompress(body, most)
    if not inflater.eof:
        raise ValueError("a record is too large, or incomplete")
    return data
