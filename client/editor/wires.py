"""Joins switches to what they work, by giving both ends one signal."""

from functools import cache

import msgspec
from msgspec import inspect

from client.editor import forms, tree
from client.editor.manuscript import RefusedError
from client.editor.tree import Node, Where
from client.words import _
from levels import signals
from levels.toys import KINDS, Toy

_PROBE = "probe"


@cache
def sockets(kind: str) -> tuple[str | None, str | None]:
    """The key that names what a kind fires, and the key that names what it awaits.

    Each key is tried on the game's own rules, so that they are not written twice.
    """
    fires = awaits = None
    form = forms.kinds().get(kind) if kind in KINDS else None
    for key, field in forms.fields(form).items():
        named = [_PROBE] if isinstance(field.type, inspect.VarTupleType) else _PROBE
        try:
            toy: Toy = msgspec.convert(forms.starter(form) | {key: named}, KINDS[kind])
        except msgspec.ValidationError:
            continue
        fires = key if _PROBE in signals.fired_by(toy) else fires
        awaits = key if _PROBE in dict(signals.awaited_by(toy)).values() else awaits
    return fires, awaits


def fires(node: Node) -> str | None:
    return sockets(node.get("kind", ""))[0]


def awaits(node: Node) -> str | None:
    return sockets(node.get("kind", ""))[1]


def wired(document: Node, one: Where, other: Where) -> Node:
    """Either way round. Two that are joined already are parted. Raises RefusedError."""
    for start, end in ((one, other), (other, one)):
        sender, receiver = tree.get(document, start), tree.get(document, end)
        if start != end and (out := fires(sender)) and (into := awaits(receiver)):
            name, heard = sender.get(out) or sender["id"], receiver.get(into)
            wanted: list[str] | str | None = name
            if isinstance(heard, list):
                wanted = [it for it in heard if it != name] if name in heard else [*heard, name]
            elif heard == name:
                required = forms.fields(forms.kinds()[receiver["kind"]])[into].required
                wanted = f"{receiver['id']}-unwired" if required else None
            joined: Node = tree.put(tree.put(document, (*start, out), name), (*end, into), wanted)
            return joined
    raise RefusedError(_("A wire runs from a switch, such as a lever, to what it works."))
