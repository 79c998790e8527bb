"""The things on the page: where each lies, and how it is moved and turned.

All of it goes by the keys that the schema's kinds share, so a new kind needs nothing here.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from client.editor import forms, tree
from client.editor.tree import Node, Where, point, xy
from levels.levers import SHOWDOWN_LENGTH
from levels.parts import ROPE_LINK
from levels.polygons import Box, area, box_round, distance_to_segment, edges, encloses, rectangle
from levels.shapes import outline
from levels.values import Circle, Shape

GRID = 16  # px
DOT = 30.0  # px: the radius of a thing that has only a place
ANGLE_DECIMALS = 4
VECTORS = ("dir", "aim", "openOffset")  # points that are not places
BOUNDS: Where = ("bounds",)
LISTS = ("decorations", "geometry", "assistBeams", "hazards", "props", "checkpoints", "spawn")
UNPLACED_STEP = 70 - 50j  # px from the step before
# Kinds that reach far from their place, by which key and which way, so that a click finds them.
LIMBS = {
    "rope": ("segments", ROPE_LINK * 1j),
    "swing": ("length", 1j),
    "lever": ("length", -1j),
    "catapult": ("length", -1),
}

_SHAPES = {form.tag for form in forms.options(forms.form_at({}, ("goal", "shape")))}


class Thing(NamedTuple):
    where: Where
    node: Node
    corners: list[complex]
    box: Box


def snapped(at: complex, free: bool = False) -> complex:
    """To the grid or, if `free`, to a whole px."""
    step = 1 if free else GRID
    return complex(round(at.real / step), round(at.imag / step)) * step


def body_path(node: Node) -> Where:
    """The part of a thing that has its place and size."""
    return ("shape",) if "shape" in node else ()


def anchor(node: Node) -> complex | None:
    body = node.get("shape", node)
    places = [body, body.get("at"), body.get("from"), *body.get("points", ())[:1]]
    return next((xy(place) for place in places if place and "x" in place), None)


def frame_of(body: Node) -> tuple[complex, complex, complex] | None:
    """The corner, size and turn of anything that is a box."""
    turn = cmath.rect(1, body.get("angle", 0))
    if "w" in body:
        return xy(body), complex(body["w"], body["h"]), turn
    return (xy(body["at"]), xy(body["size"]), turn) if tree.get(body, ("size", "x")) else None


def reframed(body: Node, corner: complex, size: complex) -> Node:
    if "w" in body:
        return body | point(corner) | {"w": tree.tidy(size.real), "h": tree.tidy(size.imag)}
    return body | {"at": point(corner), "size": point(size)}


def corners_of(node: Node, otherwise: complex = 0j) -> list[complex]:
    body = node.get("shape", node)
    if frame := frame_of(body):
        return rectangle(*frame)
    if body.get("kind") in _SHAPES:
        return outline(msgspec.convert(body, Shape)) or [anchor(body) or 0j]
    at = otherwise if (place := anchor(body)) is None else place
    if "to" in body:
        return _strip(at, xy(body["to"]) - at, DOT / 2)
    if limb := LIMBS.get(body.get("kind", "")):
        return _strip(at, body[limb[0]] * limb[1] * cmath.rect(1, body.get("angle", 0)), DOT)
    if body.get("kind") == "handle":
        return _strip(at, SHOWDOWN_LENGTH * -1j * cmath.rect(1, body.get("angle", 0)), DOT)
    if "textKey" in body:  # roughly: only the renderer can measure writing
        size = complex(body.get("width", 320), 2 * body.get("size", 44))
        return rectangle(at - size / 2, size)
    radius = body.get("r", DOT * (1.7 * body.get("scale", 1) if "sprite" in body else 1))
    return outline(Circle(at.real, at.imag, radius))


def _strip(start: complex, span: complex, margin: float) -> list[complex]:
    turn, spare = cmath.rect(1, cmath.phase(span)), margin * (1 + 1j)
    return rectangle(start - spare * turn, abs(span) + 2 * spare, turn)


def moved(node: Node, by: complex) -> Node:
    shifted: Node = _mapped(node, lambda at: at + by)
    return shifted


def turned(node: Node, pivot: complex, angle: float) -> Node:
    turn = cmath.rect(1, angle)
    whole: Node = _mapped(node, lambda at: pivot + (at - pivot) * turn)
    body = whole.get("shape", whole)
    if body.get("kind") in forms.kinds_with("angle"):
        total = tree.tidy(math.remainder(body.get("angle", 0) + angle, math.tau), ANGLE_DECIMALS)
        level = abs(total) < 1e-3  # what the rounding of a full circle of steps leaves
        whole = tree.put(whole, (*body_path(whole), "angle"), None if level else total)
    return whole | {key: point(xy(whole[key]) * turn) for key in VECTORS if key in whole}


def _mapped(value: Any, move: Callable[[complex], complex]) -> Any:
    if isinstance(value, list):
        return [_mapped(item, move) for item in value]
    if not isinstance(value, dict):
        return value
    if "x" in value:  # a polygon's points are offsets from here, so they stay
        return value | point(move(xy(value)))
    fixed = (*VECTORS, "size")
    return {key: it if key in fixed else _mapped(it, move) for key, it in value.items()}


class Survey:
    """Every thing in a document, from the back of the page to the front."""

    def __init__(self, document: Node, earlier: "Survey | None" = None) -> None:
        self.document = document
        self.things: dict[Where, Thing] = {}
        known = earlier.things if earlier else {}
        for where, node in _standing(document):
            old = known.get(where)
            self.things[where] = old if old and old.node is node else _thing(where, node)
        named = {it.node["id"]: it.box.centre for it in self.things.values() if "id" in it.node}
        for number, plan in enumerate(document.get("plans", ())):
            at = xy(document["spawn"][0])
            for place, step in enumerate(plan.get("steps", ())):
                where = ("plans", number, "steps", place)
                near = named.get(step.get("id"), at) + UNPLACED_STEP
                self.things[where] = _thing(where, step, near)
                at = self.things[where].box.centre

    def under(self, at: complex, slack: float = 0.0) -> list[Thing]:
        """What is in play before what is scenery, and the smallest first."""
        reach = box_round([at]).grown(slack)
        near = (it for it in reversed(self.things.values()) if it.box.overlaps(reach))
        hits = [it for it in near if _touches(it, at, slack)]
        return sorted(hits, key=lambda it: (it.where[0] == "decorations", abs(area(it.corners))))

    def inside(self, box: Box) -> list[Where]:
        return [
            where
            for where, thing in self.things.items()
            if where != BOUNDS and all(map(box.holds, thing.corners))
        ]

    def owner(self, where: Where) -> Where | None:
        """The thing that a place in the file belongs to."""
        return next((where[:n] for n in range(len(where), 0, -1) if where[:n] in self.things), None)


def _standing(document: Node) -> Iterator[tuple[Where, Node]]:
    yield BOUNDS, document["bounds"]
    yield ("goal",), document["goal"]
    for key in LISTS:
        for at, node in enumerate(document[key]):
            yield (key, at), node


def _thing(where: Where, node: Node, otherwise: complex = 0j) -> Thing:
    corners = corners_of(node, otherwise)
    return Thing(where, node, corners, box_round(corners))


def _touches(thing: Thing, at: complex, slack: float) -> bool:
    if thing.where != BOUNDS and encloses(thing.corners, at):
        return True
    return any(distance_to_segment(at, a, b) <= slack for a, b in edges(thing.corners))
