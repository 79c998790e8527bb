"""The palette: a stamp for everything that the schema lets a level hold."""

import itertools
from functools import cache
from typing import NamedTuple

from msgspec import inspect

from client.editor import forms, things, tree, wires
from client.editor.manuscript import RefusedError
from client.editor.things import GRID, snapped
from client.editor.tree import Node, Where
from client.words import N_, _
from levels.polygons import box_round

SHAPE = forms.form_at({}, ("goal", "shape"))
SHAPES: list[str] = [form.tag for form in forms.options(SHAPE)]
STEPS: Where = ("plans", 0, "steps")


class Stamp(NamedTuple):
    name: str
    home: Where  # the list that it joins, or the one thing that it replaces
    node: Node  # round the origin

    @property
    def shaped(self) -> bool:
        return self.node.get("shape", self.node).get("kind") in SHAPES

    def in_shape(self, shape: str) -> Node:
        inner = things.body_path(self.node)
        if not self.shaped or tree.get(self.node, inner)["kind"] == shape:
            return self.node
        node: Node = tree.put(self.node, inner, forms.starter(forms.kinds()[shape]))
        return node


@cache
def palette() -> dict[str, list[Stamp]]:
    def of_kinds(home: Where) -> list[Stamp]:
        kinds = forms.options(forms.form_at({}, (*home, 0)))
        return sorted(Stamp(form.tag, home, forms.starter(form)) for form in kinds)

    def one(name: str, key: str) -> Stamp:
        form = forms.form_at({}, (key,))
        return Stamp(name, (key,), forms.starter(getattr(form, "item_type", form), key))

    piece = forms.starter(forms.form_at({}, ("geometry", 0)))
    materials = forms.form_at({}, ("geometry", 0, "material")).values
    return {
        N_("Ground"): [
            Stamp(
                name, ("geometry",), {"material": name, "render": "drawn", "shape": piece["shape"]}
            )
            for name in sorted(materials, key=lambda name: name != piece["material"])
        ],
        N_("Props"): of_kinds(("props",)),
        N_("Hazards"): of_kinds(("hazards",)),
        N_("Course"): [
            one("spawn", "spawn"),
            one("checkpoint", "checkpoints"),
            one("goal", "goal"),
            one("assist beam", "assistBeams"),
            one("bounds", "bounds"),
        ],
        N_("Scenery"): of_kinds(("decorations",)),
        N_("Plan"): of_kinds(STEPS),
    }


def sized(node: Node, start: complex, end: complex | None, free: bool) -> Node:
    """At its usual size after a click at `start`, or as large as a drag to `end` makes it."""
    inner, first = things.body_path(node), snapped(start, free)
    frame = things.frame_of(tree.get(node, inner))
    if end is None:
        return things.moved(node, snapped(start - frame[1] / 2, free) if frame else first)
    last, least = snapped(end, free), 1 if free else GRID
    if frame:
        box = box_round([first, last])
        node = things.moved(node, corner := complex(box.left, box.top))
        size = complex(max(box.size.real, least), max(box.size.imag, least))
        node = tree.put(node, inner, things.reframed(tree.get(node, inner), corner, size))
    elif "r" in tree.get(node, inner):
        radius = tree.tidy(max(snapped(abs(last - first), free).real, least))
        node = tree.put(things.moved(node, first), (*inner, "r"), radius)
    elif "to" in node:
        node = things.moved(node, first) | {"to": tree.point(last)}
    else:
        node = things.moved(node, last)
    return node


def fresh_id(taken: set[str], stem: str) -> str:
    stem = stem.rstrip("0123456789").removesuffix("-")[:24]
    return next(name for n in itertools.count(1) if (name := f"{stem}-{n}") not in taken)


def toy_ids(document: Node) -> set[str]:
    return {toy["id"] for key in ("props", "hazards") for toy in document[key]}


def added(document: Node, home: Where, node: Node, rewire: bool = True) -> tuple[Node, Where]:
    """A toy gets an id of its own and, with `rewire`, signals named after that."""
    form = forms.form_at(document, home)
    if not isinstance(form, inspect.VarTupleType):
        return tree.put(document, home, node), home
    if len(tree.get(document, home) or ()) == form.max_length:
        refusal = _("There is room for only {most} of those. Move or delete one.")
        raise RefusedError(refusal.format(most=form.max_length))
    if home[0] in ("props", "hazards"):
        id_ = fresh_id(toy_ids(document), node["kind"] if rewire else node["id"])
        keys = wires.sockets(node["kind"]) if rewire else ()
        node = node | {"id": id_} | {it: id_ for it in keys if it and type(node.get(it)) is str}
    elif home[0] == "plans" and tree.get(document, home[:2]) is None:
        document = with_plan(document)
        home = ("plans", len(document["plans"]) - 1, "steps")
    return tree.appended(document, home, node)


def with_plan(document: Node) -> Node:
    id_ = fresh_id({plan["id"] for plan in document.get("plans", ())}, "plan")
    plan = {"id": id_, "players": document["minPlayers"], "steps": []}
    return tree.appended(document, ("plans",), plan)[0]
