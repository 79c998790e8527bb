"""Finds and reads level files."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from levels import checks
from levels.faults import Fault, LevelError, LevelNotFoundError
from levels.schema import VERSION, Level

CAMPAIGN = Path(__file__).parent / "campaign"
MAX_FILE_BYTES = 1 << 20


def shipped_ids() -> list[str]:
    """In the order of play."""
    return sorted(path.stem for path in CAMPAIGN.glob("*.json"))


def load(name: str) -> Level:
    """Loads a shipped level by its id, or any other by its path. Raises LevelError."""
    shipped = shipped_ids()
    id_ = name.strip().lower()
    path = CAMPAIGN / f"{id_}.json" if id_ in shipped else Path(name)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        cause = f"there is no such file, and the game's own levels are {', '.join(shipped)}"
        raise LevelNotFoundError(name, [Fault("", cause)]) from None
    except OSError as error:
        raise LevelNotFoundError(name, [Fault("", error.strerror or str(error))]) from None
    return parse(data, name)


def parse(data: bytes, source: str) -> Level:
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(source, [Fault("", "the file is larger than the limit of 1 MB")])
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
        msgspec.json.encode(document)  # refuses half characters, which nothing could send or draw
    except json.JSONDecodeError as error:
        fault = Fault(f"line {error.lineno}, column {error.colno}", error.msg)
    except UnicodeError as error:
        fault = Fault("", f"the text is not UTF-8: {error}")
    except RecursionError:
        fault = Fault("", "the JSON is nested too deeply")
    except ValueError as error:
        fault = Fault("", str(error))
    else:
        return from_document(document, source)
    raise LevelError(source, [fault])


def from_document(document: Any, source: str) -> Level:
    """Validates parsed JSON."""
    if isinstance(document, dict) and (version := document.get("version", VERSION)) != VERSION:
        cause = f"is {version!r:.40}, and this game reads version {VERSION}"
        raise LevelError(source, [Fault("$.version", cause)])
    try:
        level = msgspec.convert(document, Level)
    except msgspec.ValidationError as error:
        raise LevelError(source, [_schema_fault(str(error))]) from None
    if errors := checks.errors(level):
        raise LevelError(source, errors)
    return level


def to_document(level: Level) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.to_builtins(level)
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is a slip of the editor, and would silently lose its first value."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {key!r:.60} appears twice in one object")
        members[key] = value
    return members


def _schema_fault(message: str) -> Fault:
    """Splits msgspec's message into a path and a cause, in an author's words."""
    cause, found, where = message.rpartition(" - at `")
    cause, where = (cause, where.rstrip("`")) if found else (message, "$")
    if key := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause):
        verdict = "unknown key" if key[1] == "contains unknown" else "missing key"
        return Fault(f"{where}.{key[2]:.60}", f"{verdict} {key[2]!r:.60}")
    if "matching regex" in cause:
        wanted = "a short name with no spaces" if where == "$.id" else "a colour such as #1e2430"
        return Fault(where, f"expected {wanted}")
    return Fault(where, cause[0].lower() + cause[1:200].replace("`", ""))
