"""The level schema, as the editor reads it: what may go where, and what to start it at."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from client.editor import tree
from client.editor.starting_values import STARTING
from client.editor.tree import Node, Where
from client.words import pgettext
from levels.schema import Level
from levels.values import Point, Size

Form = Any  # one of msgspec.inspect's types

SCHEMA_WORD = "level editor: a kind of thing, or a field of one"
LEVEL: Form = inspect.type_info(Level)


def options(form: Form) -> list[Form]:
    """The members of a union, without its null."""
    members = form.types if isinstance(form, inspect.UnionType) else [form]
    return [member for member in members if not isinstance(member, inspect.NoneType)]


def narrowed(form: Form, value: Any) -> Form:
    """The member of a union that this value is."""
    members, kind = options(form), tree.get(value, ("kind",))
    return next((it for it in members if getattr(it, "tag", None) == kind), members[0])


def fields(form: Form) -> dict[str, inspect.Field]:
    return {field.encode_name: field for field in getattr(form, "fields", ())}


def form_at(document: Node, where: Where) -> Form:
    """Not narrowed. None if the schema has no such place."""
    form, value = LEVEL, document
    for step in where:
        form = narrowed(form, value)
        if isinstance(step, int):
            form = form.item_type
        elif field := fields(form).get(step):
            form = field.type
        else:
            return None
        value = tree.get(value, (step,))
    return form


def is_pair(form: Form) -> bool:
    return getattr(form, "cls", None) in (Point, Size)


@cache
def kinds() -> dict[str, Form]:
    def within(form: Form) -> Iterator[Form]:
        for member in options(form):
            yield member
            for field in fields(member).values():
                yield from within(field.type)
            if isinstance(member, inspect.VarTupleType):
                yield from within(member.item_type)

    return {form.tag: form for form in within(LEVEL) if getattr(form, "tag", None)}


@cache
def kinds_with(key: str) -> frozenset[str]:
    return frozenset(kind for kind, form in kinds().items() if key in fields(form))


def spoken(name: str) -> str:
    """A key or a kind, for people: `openOffset` is "open offset"."""
    return pgettext(SCHEMA_WORD, in_english(name))


def in_english(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


def starter(form: Form, key: str = "", kind: str = "") -> Any:
    """A valid value for the field `key` of a `kind`, laid out round the origin."""
    form = options(form)[0]
    for name in (f"{kind}.{key}", key):
        if name in STARTING and not mended(STARTING[name], form, name, guess=_plainest)[1]:
            return STARTING[name]
    return _plainest(form, key, kind)


def _plainest(form: Form, key: str, kind: str) -> Any:
    match form := options(form)[0]:
        case inspect.StructType():
            tag = str(form.tag or "")
            return ({"kind": tag} if tag else {}) | {
                name: starter(field.type, name, tag or key)
                for name, field in fields(form).items()
                if field.required or f"{tag}.{name}" in STARTING
            }
        case inspect.VarTupleType():
            return [starter(form.item_type) for _each in range(form.min_length or 0)]
        case inspect.LiteralType():
            return form.values[0]
        case inspect.BoolType():
            return False
        case inspect.StrType():
            return "#808080" if (form.pattern or "").startswith("^#") else "new"
    least = form.ge if form.ge is not None else 1 if form.gt is None else form.gt + 1
    return tree.tidy(max(least, 0))


def mended(
    value: Any, form: Form, path: str = "$", kind: str = "", guess: Any = starter
) -> tuple[Any, list[str]]:
    """The nearest value that fits the schema, and the places where it differs."""
    form, changed = narrowed(form, value), list[str]()

    def member(inner: Any, its_form: Form, step: str) -> Any:
        whole, places = mended(inner, its_form, path + step, getattr(form, "tag", "") or "", guess)
        changed.extend(places)
        return whole

    if isinstance(form, inspect.StructType) and isinstance(value, dict):
        known, node = fields(form), dict[str, Any]()
        missing = {key: None for key in known if known[key].required and key not in value}
        for key, inner in (value | missing).items():
            if key in known and (inner is not None or known[key].required):
                node[key] = member(inner, known[key].type, f".{key}")
            elif key == "kind" and form.tag and inner == form.tag:
                node[key] = inner
            elif inner is not None or key not in known:
                changed.append(f"{path}.{key}")
        if form.tag and "kind" not in node:
            return {"kind": form.tag} | node, [*changed, f"{path}.kind"]
        return node, changed
    if isinstance(form, inspect.VarTupleType) and isinstance(value, list):
        kept = (value + [None] * ((form.min_length or 0) - len(value)))[: form.max_length]
        items = [member(item, form.item_type, f"[{at}]") for at, item in enumerate(kept)]
        return items, changed + [path] * (len(kept) < len(value))
    if _fits(value, form):
        whole = isinstance(form, inspect.IntType | inspect.LiteralType) and type(value) is float
        return int(value) if whole else value, []
    return guess(form, path.rpartition(".")[2], kind), [path]


def _fits(value: Any, form: Form) -> bool:
    match form:
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.LiteralType():
            return value in form.values and not isinstance(value, bool)
        case inspect.StrType() if isinstance(value, str):
            most = len(value) if form.max_length is None else form.max_length
            sound = value.encode(errors="replace").decode() == value
            fitting = (form.min_length or 0) <= len(value) <= most
            return sound and fitting and bool(re.search(form.pattern or "", value))
        case inspect.IntType() | inspect.FloatType() if type(value) in (int, float):
            above = (form.ge is None or value >= form.ge) and (form.gt is None or value > form.gt)
            whole = isinstance(form, inspect.FloatType) or value % 1 == 0
            return above and whole and (form.le is None or value <= form.le)
    return False


def default_of(field: inspect.Field) -> Any:
    return None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)
