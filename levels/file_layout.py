"""Writes a level as the shipped files are laid out: a thing a line, so that diffs can be read."""

import json
from typing import Any

INDENT = "  "
POINTS_INLINE, POINTS_A_LINE = 5, 4


def laid_out(document: dict[str, Any]) -> bytes:
    members = [f"{_text(key)}: {_text(value, 1, True)}" for key, value in document.items()]
    return (_lines(members, "{}", 0) + "\n").encode()


def _text(value: Any, depth: int = 0, listed: bool = False) -> str:
    """A `listed` list has a line for each item."""
    if isinstance(value, dict):
        members = (f"{_text(key)}: {_text(it, depth, key == 'steps')}" for key, it in value.items())
        return "{" + ", ".join(members) + "}"
    if not isinstance(value, list) or not value:
        return json.dumps(value, ensure_ascii=False)
    items = [_text(item, depth + listed) for item in value]
    if listed:
        return _lines(items, "[]", depth)
    if isinstance(value[0], dict) and len(items) > POINTS_INLINE:
        starts = range(0, len(items), POINTS_A_LINE)
        return _lines([", ".join(items[at : at + POINTS_A_LINE]) for at in starts], "[]", depth)
    return "[" + ", ".join(items) + "]"


def _lines(items: list[str], brackets: str, depth: int) -> str:
    body = ",\n".join(INDENT * (depth + 1) + item for item in items)
    return f"{brackets[0]}\n{body}\n{INDENT * depth}{brackets[1]}"
