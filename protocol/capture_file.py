"""The format of a capture: a header, then a JSON line for each frame, with its secrets masked."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec
import orjson

FORMAT = "bumsrush-capture"
VERSION = 1
SECRET_KEYS = ("key", "formerKeys", "secret", "token", "keeper")
MASK = "***"
MAX_TEXT = 128 << 10  # characters kept of a frame: masking more would hold up the playing thread

Lane = Literal["ws", "udp"]


class CaptureError(ValueError):
    """A file that is not a capture that this version can read."""


class Record(NamedTuple):
    time: float  # s since the capture began
    peer: str
    lane: Lane
    sent: bool
    frame: str | bytes


class Gap(NamedTuple):
    """Frames that were left out, because the disk could not keep up."""

    time: float
    missed: int


class Damage(NamedTuple):
    """A line that cannot be read. If it is cut off, its writer was stopped in the middle of it."""

    line: int
    cause: str
    cut_off: bool


class _FrameLine(msgspec.Struct):
    time: float
    peer: str
    lane: Lane
    sent: bool
    text: str | None = None
    hex: str | None = None


def _any_spelling(name: str) -> str:
    return "".join(rf"(?:{letter}|\\u(?i:{ord(letter):04x}))" for letter in name)


_SECRET_NAME = re.compile(
    rf"(?:{'|'.join(map(_any_spelling, SECRET_KEYS))})(?:\\{{0,8}}[\"']|\s{{0,8}}[:=])"
)


def mask(text: str) -> str:
    """Masks each secret's value. Where a value has no sure end, all that follows it goes too."""
    if not _SECRET_NAME.search(text):
        return text
    try:
        return orjson.dumps(_masked(orjson.loads(text))).decode()
    except (orjson.JSONDecodeError, orjson.JSONEncodeError, RecursionError):
        return _masked_to_the_end(text)


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            _masked_to_the_end(name): _hidden(inner) if name in SECRET_KEYS else _masked(inner)
            for name, inner in value.items()
        }
    if isinstance(value, list):
        return [_masked(inner) for inner in value]
    return _masked_to_the_end(value) if isinstance(value, str) else value


def _hidden(secret: Any) -> Any:
    """Keeps whether there was a secret, and how many: that often explains a refusal."""
    if isinstance(secret, list):
        return [MASK] * len(secret)
    return secret if secret in (None, "") else MASK


def _masked_to_the_end(text: str) -> str:
    name = _SECRET_NAME.search(text)
    return text[: name.end()] + MASK if name else text


def _line(fields: dict[str, Any]) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


def _without_surrogates(text: str) -> str:
    return text.encode(errors="replace").decode()


def header(began: datetime) -> bytes:
    return _line({"format": FORMAT, "version": VERSION, "began": began})


def encode(entry: Record | Gap) -> bytes:
    time = round(entry.time, 6)
    if isinstance(entry, Gap):
        return _line({"time": time, "missed": entry.missed})
    _, peer, lane, sent, frame = entry
    fields = {"time": time, "peer": _without_surrogates(peer), "lane": lane, "sent": sent}
    if isinstance(frame, str):
        cut = f" [{len(frame) - MAX_TEXT} more characters]" if len(frame) > MAX_TEXT else ""
        return _line({**fields, "text": mask(_without_surrogates(frame[:MAX_TEXT])) + cut})
    return _line({**fields, "hex": frame.hex()})


def read(lines: Iterable[bytes]) -> Iterator[Record | Gap | Damage]:
    """Raises CaptureError for a wrong header. A bad line after that spoils no other."""
    lines = iter(lines)
    _check_header(next(lines, b""))
    for number, line in enumerate(lines, start=2):
        if line.strip():
            try:
                yield _entry(orjson.loads(line))
            except (ValueError, msgspec.ValidationError) as error:
                yield Damage(number, str(error), cut_off=not line.endswith(b"\n"))


def _check_header(line: bytes) -> None:
    try:
        fields = orjson.loads(line.decode("utf-8-sig"))
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise CaptureError("it is not a capture: its first line is not a capture's header")
    if (version := fields.get("version")) != VERSION:
        raise CaptureError(f"it is a capture of version {version!r:.20}, and this reads {VERSION}")


def _entry(fields: Any) -> Record | Gap:
    if isinstance(fields, dict) and "missed" in fields:
        return msgspec.convert((fields.get("time"), fields["missed"]), Gap)
    line = msgspec.convert(fields, _FrameLine)
    frame = line.text if line.hex is None else bytes.fromhex(line.hex)
    if frame is None:
        raise ValueError("it has neither `text` nor `hex`")
    return Record(line.time, line.peer, line.lane, line.sent, frame)
