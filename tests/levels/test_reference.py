"""docs/levels.md keeps up with the schema."""

import json
import re
from contextlib import nullcontext
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
from msgspec import inspect

from levels import checks, json_schema, loader, stock
from levels.faults import LevelError
from levels.hazards import Hazard
from levels.items import INGREDIENTS
from levels.props import Prop
from levels.schema import Level, Predicate
from tests.levels.every_kind import arena, everything, prop
from tests.sample_levels import yard

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "levels.md").read_text("utf-8")
PLANS_PAGE = "".join(page.read_text("utf-8") for page in DOCS.glob("workshop.md"))


def written(field):
    if field.required or field.default in (None, ()):
        return field.encode_name
    return f"{field.encode_name}={str(field.default).lower().removesuffix('.0')}"


def words_in(text):
    return set(re.findall(r"\$?\w+(?:=[\w.]+)?", text))


def words_of(schema):
    """Every kind, key and choice, with the default of each key that has one."""
    match schema:
        case inspect.StructType():
            yield from [schema.tag] if schema.tag else []
            for field in schema.fields:
                yield field.encode_name if schema.cls is Predicate else written(field)
                yield from words_of(field.type)
        case inspect.UnionType():
            for option in schema.types:
                yield from words_of(option)
        case inspect.VarTupleType():
            yield from words_of(schema.item_type)
        case inspect.LiteralType():
            yield from (value for value in schema.values if isinstance(value, str))


def test_every_kind_key_choice_and_default_is_documented():
    assert set(words_of(inspect.type_info(Level))) - words_in(PAGE + PLANS_PAGE) == set()


@pytest.mark.parametrize("toy", [*get_args(Prop), *get_args(Hazard)])
def test_a_toys_row_has_its_keys_and_no_others(toy):
    schema = inspect.type_info(toy)
    [keys] = re.findall(rf"^\| `{schema.tag}` \| (`[^`|]*`|) ?\| [A-Z`]", PAGE, re.MULTILINE)
    shared = {"id", "at", "angle=0"} if toy in get_args(Prop) else {"id"}
    assert words_in(keys) == {written(field) for field in schema.fields} - shared


def test_every_pose_parcel_and_ingredient_is_listed():
    listed = set(re.findall(r"[\w-]+", (DOCS / "level-tables.md").read_text("utf-8")))
    poses = {pose.removesuffix("-mirrored") for pose in stock.POSES}
    assert {*poses, *stock.PARCELS, *INGREDIENTS} - listed == set()


def test_the_example_has_no_faults():
    [example] = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    assert checks.warnings(loader.parse(example.encode(), "example")) == []


def test_the_published_json_schema_is_the_present_one():
    """Rewrite it with: bumsrush-hostd schema > docs/level.schema.json"""
    assert (DOCS / "level.schema.json").read_text("utf-8") == json_schema.text()


@pytest.mark.parametrize(
    ("document", "valid"),
    [
        (everything() | {"$schema": "level.schema.json"}, True),
        (arena(), True),
        (arena() | {"arena": "tag"}, False),
        *((loader.to_document(loader.load(id_)), True) for id_ in loader.shipped_ids()[:2]),
        (yard(props=[prop("crate", mas=2)]), False),
        (yard(props=[prop("zeroG", g=2)]), False),
        (yard(id="no spaces"), False),
        (yard(version=2), False),
    ],
)
def test_the_json_schema_agrees_with_the_loader(document, valid):
    document = json.loads(json.dumps(document))
    assert (
        jsonschema.Draft202012Validator(json.loads(json_schema.text())).is_valid(document) == valid
    )
    with nullcontext() if valid else pytest.raises(LevelError):
        loader.from_document(document, "sample")
