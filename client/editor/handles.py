"""The handles on a selected thing, and what dragging each does to it."""

import cmath
import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from client.editor import forms, things, tree
from client.editor.things import GRID, Thing, snapped
from client.editor.tree import Node, Where, point, xy
from levels.polygons import edges, unit

TURN_STEP = math.radians(15)
STALK = 46.0  # px on the stage from a thing to the handles that stand off it
STANDOFF = 11.0  # px on the stage outside a box, so that a thin one can still be picked up
POINTER_LENGTH = 110.0  # px: a direction has no length of its own
RADII = ("r", "radius")
SCALED = ("length", "segments", "width", "scale", "size", "thickness")


class Grip(Enum):
    SIZE = auto()
    POINT = auto()
    ADD = auto()
    TURN = auto()
    PLUG = auto()


class Handle(NamedTuple):
    at: complex
    grip: Grip
    drag: Callable[[complex, bool], Node]  # to a place, and whether that is free of the grid
    point: Where = ()  # in the thing, if it is one of a list
    root: complex | None = None  # a line is drawn from here


def handles_of(thing: Thing, zoom: float) -> list[Handle]:
    node, inner = thing.node, things.body_path(thing.node)
    if (origin := things.anchor(node)) is None:
        return []
    body, stalk = tree.get(node, inner), STALK / zoom
    found = [
        *_sides(node, inner, STANDOFF / zoom),
        *_vectors(thing),
        *_measures(thing, inner, origin, stalk),
    ]
    if "points" in body:
        local = (xy(body), cmath.rect(1, body.get("angle", 0))) if "x" in body else (0j, 1 + 0j)
        found += _line(node, (*inner, "points"), local, None, stalk)
    if "path" in node:
        found += _line(node, ("path",), (0j, 1 + 0j), origin, stalk)
    for key in ("from", "to") if "to" in node else ():
        found.append(Handle(xy(node[key]), Grip.POINT, partial(_placed, node, (key,), (0j, 1))))
    if body.get("kind") in forms.kinds_with("angle") or "points" in body:
        found.append(_turner(thing, body.get("angle", 0), stalk))
    return found


def _placed(
    node: Node, where: Where, local: tuple[complex, complex], to: complex, free: bool
) -> Node:
    placed: Node = tree.put(node, where, point((snapped(to, free) - local[0]) / local[1]))
    return placed


def _sides(node: Node, inner: Where, standoff: float) -> Iterator[Handle]:
    body = tree.get(node, inner)
    if (frame := things.frame_of(body)) is None:
        return
    corner, size, turn = frame

    def outward(across: float, down: float) -> complex:
        return complex(2 * across - 1, 2 * down - 1) * standoff * turn

    def drag(across: float, down: float, to: complex, free: bool) -> Node:
        upright, to = turn == 1, to - outward(across, down)
        local = snapped(to, free) - corner if upright else snapped((to - corner) / turn, free)
        least = 1 if free else GRID
        left, right = _stretched(size.real, across, local.real, least)
        top, bottom = _stretched(size.imag, down, local.imag, least)
        start = complex(left, top)
        box = things.reframed(body, corner + start * turn, complex(right, bottom) - start)
        resized: Node = tree.put(node, inner, box)
        return resized

    for across, down in product((1, 0, 0.5), repeat=2):
        if (across, down) != (0.5, 0.5):
            at = corner + complex(size.real * across, size.imag * down) * turn
            yield Handle(at + outward(across, down), Grip.SIZE, partial(drag, across, down))


def _stretched(length: float, end: float, to: float, least: float) -> tuple[float, float]:
    return min(to, length - least) if end == 0 else 0, max(to, least) if end == 1 else length


def _measures(thing: Thing, inner: Where, origin: complex, stalk: float) -> Iterator[Handle]:
    node, body = thing.node, tree.get(thing.node, inner)
    known = {key: body[key] for key in (*RADII, *SCALED) if type(body.get(key)) in (int, float)}
    known = {key: value for key, value in _defaults(body).items() if key not in known} | known
    grip = complex(thing.box.right, thing.box.bottom) + stalk * (0.4 + 0.4j)

    def drag(key: str, to: complex, free: bool) -> Node:
        if key in RADII:
            value = max(snapped(abs(to - origin), free).real, 1 if free else GRID)
        else:
            value = known[key] * abs(to - origin) / max(abs(grip - origin), 1)
            value = max(round(value, 1), 0.1) if key == "scale" else max(round(value), 1)
        resized: Node = tree.put(node, (*inner, key), tree.tidy(value))
        return resized

    for key, value in known.items():
        at = origin + value if key in RADII else grip
        yield Handle(at, Grip.SIZE, partial(drag, key), root=origin if key in RADII else None)


def _defaults(body: Node) -> dict[str, float]:
    fields = forms.fields(forms.kinds().get(body.get("kind", "")))
    found = {key: forms.default_of(fields[key]) for key in (*RADII, *SCALED) if key in fields}
    return {key: value for key, value in found.items() if value}


def _vectors(thing: Thing) -> Iterator[Handle]:
    node, root = thing.node, thing.box.centre

    def drag(key: str, to: complex, free: bool) -> Node:
        if key.endswith("Offset"):
            return node | {key: point(snapped(to - root, free))}
        return node | {key: point(cmath.rect(1, _stepped(cmath.phase(to - root), free)))}

    for key in filter(node.__contains__, things.VECTORS):
        way = xy(node[key]) if key.endswith("Offset") else unit(xy(node[key])) * POINTER_LENGTH
        yield Handle(root + way, Grip.POINT, partial(drag, key), root=root)


def _line(
    node: Node, where: Where, local: tuple[complex, complex], start: complex | None, stalk: float
) -> Iterator[Handle]:
    """A handle on each point, and one between each two that adds a point. `start` leads a path."""
    listed = tree.get(node, where)
    points = [local[0] + xy(each) * local[1] for each in listed]
    for number, at in enumerate(points):
        place = (*where, number)
        yield Handle(at, Grip.POINT, partial(_placed, node, place, local), place)
    line = points if start is None else [start, *points]
    closed = tree.get(node, (*where[:-1], "kind")) == "poly"
    gaps = [
        (a + b) / 2 if abs(b - a) > stalk else None
        for a, b in (edges if closed else pairwise)(line)
    ]
    if not closed:
        gaps.append(line[-1] + (unit(line[-1] - line[-2]) or 1) * stalk)
    for number, middle in enumerate(gaps, start is None):
        if middle is not None:
            longer = tree.put(node, where, [*listed[:number], listed[0], *listed[number:]])
            yield Handle(middle, Grip.ADD, partial(_placed, longer, (*where, number), local))


def _turner(thing: Thing, angle: float, stalk: float) -> Handle:
    pivot = thing.box.centre
    top = complex(pivot.real, thing.box.top)

    def drag(to: complex, free: bool) -> Node:
        wanted = _stepped(angle + cmath.phase((to - pivot) * 1j), free)
        return things.turned(thing.node, pivot, wanted - angle)

    return Handle(top - stalk * 1j, Grip.TURN, drag, root=top)


def _stepped(angle: float, free: bool) -> float:
    return angle if free else round(angle / TURN_STEP) * TURN_STEP
