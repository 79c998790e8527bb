"""The inspector's rows, generated from the schema: for the selection, or for the level itself."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec import inspect

from client.editor import forms, recasting, stamps, things, tree
from client.editor.forms import Form
from client.editor.manuscript import RefusedError, level_of
from client.editor.tree import Node, Where
from client.editor.workbench import Workbench
from client.words import _
from levels import items, signals, stock
from levels.contrast import contrast
from levels.toys import toys_of
from levels.values import Angle

LISTED_POINTS = 24  # past this, points are for the mouse alone
TINTS = ("#dcb983", "#c3c4bb", "#dd8f80", "#b3c49c", "#93b7d8", "#efc75e", "#8d96a3", "#f6f2e8")
STOCK = {
    "sprite": stock.DOODLES,
    "music": stock.MUSIC,
    "poseId": stock.POSES,
    "parcelId": stock.PARCELS,
    "look": items.INGREDIENTS,
    "tint": TINTS,
}
WORDS = ("name", "textKey")  # the game's own levels hold message keys in these
_ANGLE = inspect.type_info(Angle)
_ON_THE_PAGE = {*things.LISTS, "goal", "version", "$schema"}


class Row(NamedTuple):
    where: Where
    label: str
    depth: int
    text: str = ""
    enter: Callable[[str], None] | None = None  # takes what was typed or chosen
    choices: Sequence[str] = ()
    typed: bool = False  # it takes more than its choices
    ticked: bool | None = None
    button: tuple[str, Callable[[], None]] | None = None
    unset: bool = False  # so `text` is the default


def heading(bench: Workbench) -> str:
    match bench.selected:
        case []:
            return _("The level")
        case [thing]:
            return name_of(thing)
    return _("{count} things").format(count=len(bench.selected))


def name_of(thing: things.Thing) -> str:
    named = {stamp.home: stamp.name for stamp in stamps.palette()["Course"]}
    home = thing.where[:1]
    return forms.spoken(named.get(home) or thing.node.get("kind") or thing.node["material"])


def rows(bench: Workbench) -> list[Row]:
    """Several things show the plain fields that they all have, and an edit sets it in each."""
    places = [thing.where for thing in bench.selected]
    if not places:
        return list(_level_rows(bench))
    document, first = bench.document, places[0]
    form = forms.narrowed(forms.form_at(document, first), tree.get(document, first))
    if len(places) == 1:
        return list(_members(bench, form, first, 0))
    shared = []
    for key, field in forms.fields(form).items():
        everywhere = [(*place, key) for place in places]
        alike = all(forms.form_at(document, it) == field.type for it in everywhere)
        if alike and key != "id" and not hasattr(forms.options(field.type)[0], "fields"):
            shared.append(_plain(bench, field.type, everywhere, forms.spoken(key), 0, field))
    return [row for row in shared if row.where[-1] != "path"]


def _level_rows(bench: Workbench) -> Iterator[Row]:
    document, kind = bench.document, recasting.kind_of(bench.document)
    yield Row(("arena",), _("played as"), 0, kind, bench.recast, recasting.KINDS)
    # If an arena has these by mistake, they are shown, so that they can be removed.
    needless = {
        it for it in ("objectives", "plans") if "arena" in document and not document.get(it)
    }
    yield from _members(bench, forms.LEVEL, (), 0, _ON_THE_PAGE | needless | {"arena"})


def _members(
    bench: Workbench, form: Form, where: Where, depth: int, hidden: set[str] | None = None
) -> Iterator[Row]:
    for key, field in forms.fields(form).items():
        if key not in (hidden or ()):
            yield from _rows(bench, field.type, (*where, key), forms.spoken(key), depth, field)


def _rows(
    bench: Workbench, whole: Form, where: Where, label: str, depth: int, field: inspect.Field | None
) -> Iterator[Row]:
    value = tree.get(bench.document, where)
    form = forms.narrowed(whole, value)
    item = getattr(form, "item_type", None)
    if isinstance(form, inspect.StructType) and not forms.is_pair(form):
        kinds = [member.tag for member in forms.options(whole) if member.tag]
        rekind = partial(_rekind, bench, where) if kinds else None
        yield Row(where, label, depth, str(form.tag or ""), rekind, kinds)
        yield from _members(bench, form, where, depth + 1)
    elif item and isinstance(forms.options(item)[0], inspect.StructType):
        listed = value or []
        if where[-1] == "steps" or len(listed) > LISTED_POINTS:  # they are edited on the page
            yield Row(where, label, depth, str(len(listed)), unset=True)
            return
        add = ("+", partial(_add, bench, where, item)) if len(listed) != form.max_length else None
        yield Row(where, label, depth, button=add)
        optional = field is not None and not field.required
        for at in range(len(listed)):
            first, *rest = _rows(bench, item, (*where, at), str(at + 1), depth + 1, None)
            gone = where if optional and len(listed) == 1 else (*where, at)
            if gone == where or len(listed) > (form.min_length or 0):
                first = first._replace(button=("-", partial(_set, bench, [gone], None)))
            yield from (first, *rest)
    else:
        yield _plain(bench, whole, [where], label, depth, field)


def _plain(
    bench: Workbench,
    whole: Form,
    places: list[Where],
    label: str,
    depth: int,
    field: inspect.Field | None,
) -> Row:
    form, where = forms.options(whole)[0], places[0]
    value, optional = tree.get(bench.document, where), field is not None and not field.required
    shown = forms.default_of(field) if value is None and field else value

    def enter(text: str) -> None:
        _set(bench, places, None if optional and not text.strip() else _parsed(text, form))

    if isinstance(form, inspect.BoolType):
        flipped = not shown
        stored = None if field and optional and flipped == field.default else flipped
        return Row(where, label, depth, "", lambda _no: _set(bench, places, stored), ticked=shown)
    text = _(shown) if where[-1] in WORDS else _text(shown, form)
    row = Row(where, label, depth, text, enter, unset=value is None)
    if isinstance(form, inspect.LiteralType):
        return row._replace(choices=[str(choice) for choice in form.values])
    known = _known_names(bench, str(where[-1]))
    return row._replace(choices=[""] * optional + known if known else (), typed=True)


def _known_names(bench: Workbench, key: str) -> list[str]:
    if key == "signal":
        return list(signals.numbered(toys_of(bench.manuscript.level)))
    return sorted(stamps.toy_ids(bench.document) if key == "nearPropId" else STOCK.get(key, ()))


def _text(value: Any, form: Form) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, dict):
        value = [value["x"], value["y"]]
    if isinstance(value, list | tuple):
        return ", ".join(_text(item, None) for item in value)
    return f"{tree.tidy(math.degrees(value), 1)}°" if form == _ANGLE else str(tree.tidy(value, 4))


def _parsed(text: str, form: Form) -> Any:
    if isinstance(form, inspect.StrType):
        return text.strip()
    if isinstance(form, inspect.LiteralType):
        return next((choice for choice in form.values if str(choice) == text), text)
    if isinstance(form, inspect.VarTupleType):
        return [_parsed(part, form.item_type) for part in text.split(",") if part.strip()]
    if forms.is_pair(form):
        if len(parts := text.replace(",", " ").split()) != 2:
            raise RefusedError(_("Type two numbers, such as 320, 48."))
        return {key: _parsed(part, None) for key, part in zip("xy", parts, strict=True)}
    with suppress(ValueError):
        if math.isfinite(number := float(text.strip().removesuffix("°"))):
            return tree.tidy(math.radians(number) if form == _ANGLE else number, 4)
    raise RefusedError(_("That is not a number, such as 160 or 0.5."))


def _set(bench: Workbench, places: list[Where], value: Any) -> None:
    document = bench.document
    for where in places:
        document = tree.put(document, where, value)
    if places[0] in (("palette", "paper"), ("palette", "ink")):
        ratio = round(contrast(level_of(document).palette), 1)
        document = tree.put(document, ("palette", "contrastRatio"), ratio)
    bench.commit(document)


def _add(bench: Workbench, where: Where, item: Form) -> None:
    document = bench.document
    if where == ("plans",):
        bench.add_plan()
        return
    listed, new = tree.get(document, where), forms.starter(item)
    if forms.is_pair(item):
        last = tree.xy(listed[-1]) if listed else things.anchor(tree.get(document, where[:-1]))
        new = tree.point((last or 0j) + 8 * things.GRID)
    bench.commit(tree.appended(document, where, new)[0])


def _rekind(bench: Workbench, where: Where, kind: str) -> None:
    """A shape stays where it was, and anything else keeps the fields that both kinds have."""
    old: Node = tree.get(bench.document, where)
    new, form = forms.starter(forms.kinds()[kind]), forms.kinds()[kind]
    if kind == old["kind"]:
        return
    if kind in stamps.SHAPES:
        corners = things.corners_of(old)
        new = things.moved(new, things.anchor(old) or 0j)
        if kind == "poly":
            new["points"] = [tree.point(corner - tree.xy(new)) for corner in corners]
    else:
        new |= {key: old[key] for key in forms.fields(form) if key in old}
    _set(bench, [where], new)
