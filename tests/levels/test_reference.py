"""docs/levels.md keeps up with the schema."""

import re
from pathlib import Path

from msgspec import inspect

from levels import checks, loader
from levels.schema import Level

PAGE = (Path(__file__).parents[2] / "docs/levels.md").read_text("utf-8")


def words_of(schema):
    """Every kind, key and choice, with the default of each key that has one."""
    match schema:
        case inspect.StructType():
            yield from [schema.tag] if schema.tag else []
            for field in schema.fields:
                plain = (
                    field.required or field.default is None or schema.cls.__name__ == "Predicate"
                )
                default = str(field.default).lower().removesuffix(".0")
                yield field.encode_name if plain else f"{field.encode_name}={default}"
                yield from words_of(field.type)
        case inspect.UnionType():
            for option in schema.types:
                yield from words_of(option)
        case inspect.VarTupleType():
            yield from words_of(schema.item_type)
        case inspect.LiteralType():
            yield from (value for value in schema.values if isinstance(value, str))


def test_every_kind_key_choice_and_default_is_documented():
    documented = set(re.findall(r"\w+(?:=[\w.]+)?", PAGE))
    assert set(words_of(inspect.type_info(Level))) - documented == set()


def test_the_example_has_no_faults():
    [example] = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    assert checks.warnings(loader.parse(example.encode(), "example")) == []
