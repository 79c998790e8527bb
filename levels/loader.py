"""Finds and reads level files."""

import json
import re
import zlib
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from levels import checks
from levels.faults import Fault, LevelError, LevelNotFoundError
from levels.schema import VERSION, Level
from levels.schema_faults import explain

CAMPAIGN = Path(__file__).parent / "campaign"
ARENAS = Path(__file__).parent / "arenas"
MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 16  # lists and objects inside one another; the format needs six
MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES  # a file's 3 may be written back as 3.0
NEGLIGIBLE = 1e-9  # a smaller number is read as 0: products underflow, and cmath.phase then raises

_NUMBERS = (int, float)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_HAS_HALF_CHARACTER = r"has one half of a pair of \u escapes"


def shipped_ids() -> list[str]:
    """The campaign's, in the order of play."""
    return list(_ids_in(CAMPAIGN))


def arena_ids() -> list[str]:
    return list(_ids_in(ARENAS))


@cache
def _ids_in(folder: Path) -> tuple[str, ...]:
    """Menus ask many times a frame."""
    return tuple(sorted(path.stem for path in folder.glob("*.json")))


def shipped_path(id_: str) -> Path | None:
    """Of a campaign level or an arena."""
    if id_ in shipped_ids():
        return CAMPAIGN / f"{id_}.json"
    return ARENAS / f"{id_}.json" if id_ in arena_ids() else None


def is_shipped_file(path: Path) -> bool:
    return path.resolve().parent in (CAMPAIGN.resolve(), ARENAS.resolve())


def path_of(name: str) -> Path:
    return shipped_path(name.strip().lower()) or Path(name)


def load(name: str) -> Level:
    """Loads a shipped level by its id, or any other by its path. Raises LevelError."""
    try:
        with path_of(name).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        first, *_, last = shipped_ids()
        cause = f"there is no such file, and the game's own levels are {first} to {last}"
        raise LevelNotFoundError(name, [Fault("", cause)]) from None
    except (OSError, ValueError) as error:  # the second, for a name that no file can have
        cause = getattr(error, "strerror", None) or str(error)
        raise LevelNotFoundError(name, [Fault("", cause)]) from None
    return parse(data, name)


@lru_cache(maxsize=2)  # opening a level reads its file for several purposes
def parse(data: bytes, source: str) -> Level:
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(source, [Fault("", "the file is larger than the limit of 1 MB")])
    return _parse_json(data, source)


def pack(level: Level) -> bytes:
    """The level as it travels to hostd and to a room's guests, who need none of its plans."""
    return zlib.compress(msgspec.json.encode(msgspec.structs.replace(level, plans=())))


def unpack(packed: bytes) -> Level:
    """Raises LevelError. The bytes may be anybody's, so they get every check that a file does."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, MAX_UNPACKED_BYTES)
    except zlib.error:
        data = b""
    if not inflater.eof:
        raise LevelError("level", [Fault("", "it is damaged, or larger than the limit")])
    return _parse_json(data, "level")


def _parse_json(data: bytes, source: str) -> Level:
    try:
        document = json.loads(data, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        fault = Fault(f"line {error.lineno}, column {error.colno}", _syntax_cause(error))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        fault = Fault(f"line {line}", "this is not UTF-8 text: save the file as UTF-8")
    except RecursionError:
        fault = Fault("", "the JSON is nested too deeply")
    except ValueError:
        fault = Fault("", "a number has thousands of digits")
    else:
        if (unusable := _check_json(document)) is None:
            return from_document(document, source)
        fault = unusable
    raise LevelError(source, [fault])


def from_document(document: Any, source: str) -> Level:
    """Validates parsed JSON."""
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version != VERSION:
        cause = f"is {version!r:.40}, and this game reads version {VERSION}"
        raise LevelError(source, [Fault("$.version", cause)])
    try:
        level = msgspec.convert(document, Level)
    except msgspec.ValidationError as error:
        raise LevelError(source, [explain(str(error), document)]) from None
    if errors := checks.errors(level):
        raise LevelError(source, errors)
    return level


def to_document(level: Level) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.to_builtins(level)
    return document


def _syntax_cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "the file is empty"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments: put remarks in authorNotes"
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"JSON allows no comma before this {after[0]}"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return cause[0].lower() + cause[1:]


def _number(text: str) -> float:
    """JSON has one kind of number, and many programs write 3 as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() or abs(value) < NEGLIGIBLE else value


class _Repeating(dict[str, Any]):
    """An object that has a key twice: a slip that would silently lose the first value."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        [(self.repeated, _)] = Counter(key for key, _ in pairs).most_common(1)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _Repeating(pairs)


def _check_json(value: Any, path: tuple[str | int, ...] = ()) -> Fault | None:
    """Finds what Python's JSON reader lets through, and nothing could use."""
    if isinstance(value, str) and _HALF_CHARACTER.search(value):
        return Fault(_json_path(path), _HAS_HALF_CHARACTER)
    if not isinstance(value, (dict, list)):
        return None
    if len(path) >= MAX_DEPTH:
        return Fault(_json_path(path), "the JSON is nested too deeply")
    if isinstance(value, _Repeating):
        return Fault(_json_path(path), f"the key {value.repeated!r:.60} appears twice")
    if isinstance(value, dict) and _HALF_CHARACTER.search("".join(value)):
        return Fault(_json_path(path), f"a key {_HAS_HALF_CHARACTER}")
    for step, member in value.items() if isinstance(value, dict) else enumerate(value):
        plain = type(member) in _NUMBERS or (type(member) is str and member.isascii())
        if not plain and (fault := _check_json(member, (*path, step))):
            return fault
    return None


def _json_path(path: tuple[str | int, ...]) -> str:
    steps = (f".{s:.60}" if str(s).isidentifier() else f"[{s!r:.60}]" for s in path)
    return "$" + "".join(steps)
