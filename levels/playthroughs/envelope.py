"""The outside of a playthrough file: a label that is cheap to read, and a sealed body."""

import lzma
import struct
import zlib
from pathlib import Path
from typing import Annotated

import msgspec

from levels.values import Name, SeatCount

MAGIC, VERSION = b"BRPT", 1
MAX_TICKS = 72_000  # twenty minutes
MAX_FILE_BYTES = 4 << 20  # four analogue sticks, for that long
MAX_BODY_BYTES = 32 << 20

_OPENING = struct.Struct("<4sBIH")  # magic, version, checksum of all that follows it, label's size
_LZMA = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 20, "lc": 1, "pb": 0}]


class PlaythroughError(Exception):
    """A playthrough that cannot be read or does not hold. Its text is one sentence."""


class Label(msgspec.Struct, frozen=True, array_like=True):
    plan: Name
    players: SeatCount
    ticks: Annotated[int, msgspec.Meta(ge=1, le=MAX_TICKS)]
    proves: tuple[Name, ...]  # every objective and parcel that it wins
    by_hand: bool  # a person played it, and not the solver
    level_key: Name  # the record key of the level as it was then


def seal(label: Label, body: bytes) -> bytes:
    written = msgspec.msgpack.encode(label)
    rest = written + lzma.compress(body, lzma.FORMAT_RAW, filters=_LZMA)
    return _OPENING.pack(MAGIC, VERSION, zlib.crc32(rest), len(written)) + rest


def read_label(path: Path) -> Label:
    """Raises PlaythroughError."""
    return _open(path)[0]


def read(path: Path) -> tuple[Label, bytes]:
    """Raises PlaythroughError."""
    label, packed = _open(path)
    inflater = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=_LZMA)
    try:
        body = inflater.decompress(packed, MAX_BODY_BYTES)
    except lzma.LZMAError:
        raise damaged() from None
    if not inflater.eof:
        raise PlaythroughError(f"the file is damaged, or unpacks to over {MAX_BODY_BYTES >> 20} MB")
    return label, body


def damaged() -> PlaythroughError:
    return PlaythroughError("the file is damaged")


def _open(path: Path) -> tuple[Label, bytes]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PlaythroughError(f"the file cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PlaythroughError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    if not data.startswith(MAGIC):
        raise PlaythroughError("the file is not a playthrough")
    if len(data) < _OPENING.size:
        raise damaged()
    _, version, checksum, size = _OPENING.unpack_from(data)
    if version != VERSION:
        raise PlaythroughError(f"the file is of version {version}, and this game reads {VERSION}")
    rest = data[_OPENING.size :]
    if zlib.crc32(rest) != checksum:
        raise damaged()
    try:
        return msgspec.msgpack.decode(rest[:size], type=Label), rest[size:]
    except (ValueError, RecursionError):
        raise damaged() from None
