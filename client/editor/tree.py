"""A level as its file's JSON. An edit copies the way to what changed, and shares the rest."""

import re
from typing import Any

Node = dict[str, Any]
Where = tuple[str | int, ...]

DECIMALS = 2  # of a px: finer than anybody can see or feel


def get(root: Any, where: Where) -> Any:
    """None if there is no such place."""
    for step in where:
        try:
            root = root[step]
        except (LookupError, TypeError):
            return None
    return root


def put(root: Any, where: Where, value: Any) -> Any:
    """None removes what is there, and an index just past the end of a list adds to it."""
    if not where:
        return value
    step, rest = where[0], where[1:]
    inner = put(get(root, (step,)), rest, value)
    if isinstance(step, int):
        items = root or []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    return {key: it for key, it in {**(root or {}), step: inner}.items() if it is not None}


def appended(root: Node, where: Where, value: Any) -> tuple[Node, Where]:
    place = (*where, len(get(root, where) or ()))
    return put(root, place, value), place


def where_of(json_path: str) -> Where:
    """From a fault's `$.props[2].signal`."""
    return tuple(int(at) if at else key for key, at in re.findall(r"\.(\w+)|\[(\d+)\]", json_path))


def tidy(number: float, decimals: int = DECIMALS) -> float:
    """As an author would type it: 3, and not 2.9999999 or 3.0."""
    rounded = round(float(number), decimals)
    return int(rounded) if rounded.is_integer() else rounded


def point(at: complex) -> Node:
    return {"x": tidy(at.real), "y": tidy(at.imag)}


def xy(node: Node) -> complex:
    return complex(node["x"], node["y"])
