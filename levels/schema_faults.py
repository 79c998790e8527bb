"""Puts msgspec's complaints about a level into an author's words."""

import difflib
import re
from functools import reduce
from typing import Any

from msgspec import inspect

from levels.faults import Fault
from levels.schema import Level

_TYPE_NAMES = {
    "float": "a number",
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}


def explain(message: str, document: Any) -> Fault:
    cause, where = message, "$"
    if located := re.fullmatch(r"(.*) - at `(\$[\w.\[\]]*)`", message, re.DOTALL):
        cause, where = located.groups()
    steps = re.findall(r"\w+", where)
    if key := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return Fault(f"{where}.{key[1]}", f"missing key {key[1]!r}")
    if key := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = [field.encode_name for field in _type_at(steps, document).fields]
        step = f".{key[1]}" if re.fullmatch(r"\w{1,60}", key[1]) else f"[{key[1]!r:.60}]"
        return Fault(where + step, f"unknown key {key[1]!r:.60}{_hint(key[1], known)}")
    value = reduce(_member, steps, document)
    if cause.startswith(("Invalid value", "Invalid enum value")):
        choices = _choices(steps, document)
        return Fault(where, f"{value!r:.60} is not one of {', '.join(map(str, choices))}")
    if "matching regex" in cause:
        wanted = "a short name with no spaces" if where == "$.id" else "a colour such as #1e2430"
        return Fault(where, f"expected {wanted}, got {value!r:.60}")
    cause = re.sub(r"`([a-z |]+)`", lambda names: _in_words(names[1]), cause)
    if isinstance(value, int | float) and "got" not in cause:
        cause += f", got {value!r:.60}"
    return Fault(where, cause[0].lower() + cause[1:])


def _in_words(names: str) -> str:
    return " or ".join(_TYPE_NAMES.get(name, name) for name in names.split(" | "))


def _hint(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key[:60], known, n=1)
    return f": did you mean {close[0]!r}?" if close else f": the keys here are {', '.join(known)}"


def _member(value: Any, step: str) -> Any:
    return value[step] if isinstance(value, dict) else value[int(step)]


def _choices(steps: list[str], document: Any) -> list[Any]:
    if steps[-1] == "kind":
        return [kind.tag for kind in _type_at(steps[:-1], document).types]
    return list(_type_at(steps, document).values)


def _type_at(steps: list[str], value: Any) -> Any:
    """The schema of the value at this path. A union is narrowed if the value says how."""
    schema: Any = inspect.type_info(Level)
    for step in steps:
        if isinstance(schema, inspect.StructType):
            schema = next(field.type for field in schema.fields if field.encode_name == step)
        else:
            schema = schema.item_type
        value = _member(value, step)
        if isinstance(schema, inspect.UnionType):
            kind = value.get("kind") if isinstance(value, dict) else None
            fitting = (option for option in schema.types if getattr(option, "tag", None) == kind)
            schema = next(fitting, schema)
    return schema
