"""Drafts valid JSON for any msgspec type, with a taste for the ends of each range."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import inspect

from protocol.invites import CODE_ALPHABET, CODE_LENGTH
from protocol.outfits import SLOTS

OUTFIT_IDS = [id_ for ids in SLOTS.values() for id_ in ids]
EDGE_CHANCE = 0.3
HINT_CHANCE = 0.9
FULL_CHANCE = 0.02  # that a list is as long as it may be
LONGEST = 1000  # characters or items, where the type sets no limit

AWKWARD_TEXT = (
    *("", " ", "a", "Bum", "\0", "\n", "\x1b[2J", "\u202eright", "e\u0301\u0301", "\ufeff"),
    *("%s%n", "{0}", "{left}", "{", "<b>", "../..", "\\", '"', "'key':", "\U0001f4a9", "\ufdfa"),
)
_WRAPS = [(1 << bits) + by for bits in (7, 8, 15, 16, 31, 32) for by in (-1, 0)]
_IDENTITIES = ("seat", "id")  # no two items of a list may share one

type_info = cache(inspect.type_info)


class Drafter:
    def __init__(self, chance: Random, hints: Mapping[str, Sequence[Any]] | None = None) -> None:
        """`hints` gives, by key, values that mean something to whoever will read the draft."""
        self._chance, self._hints = chance, hints or {}

    def draft(self, type_: Any) -> Any:
        return self._value(type_info(type_))

    def alter(self, value: Any, type_: Any) -> Any:
        """A copy of a valid value, with one part of it drafted afresh."""
        return self._altered(value, type_info(type_))

    def _altered(self, value: Any, schema: Any) -> Any:
        chance = self._chance
        if isinstance(schema, inspect.UnionType) and isinstance(value, dict):
            structs = (each for each in schema.types if isinstance(each, inspect.StructType))
            schema = next(it for it in structs if value.get(it.tag_field) == it.tag)
        if isinstance(schema, inspect.StructType) and schema.fields:
            field = chance.choice(schema.fields)
            key, inner = field.encode_name, field.type
            new = self._altered(value[key], inner) if key in value else self._value(inner)
            return {**value, key: new}
        if isinstance(schema, inspect.VarTupleType):
            at = chance.randrange(len(value) + 1)
            if at == len(value):
                return [*value, self._value(schema.item_type)][: schema.max_length]
            return [*value[:at], self._altered(value[at], schema.item_type), *value[at + 1 :]]
        return self._value(schema)

    def _value(self, schema: Any) -> Any:
        chance = self._chance
        match schema:
            case inspect.StructType():
                return self._struct(schema)
            case inspect.UnionType():
                return self._value(chance.choice(schema.types))
            case inspect.VarTupleType() | inspect.ListType():
                return self._items(schema)
            case inspect.TupleType():
                return [self._value(item) for item in schema.item_types]
            case inspect.IntType() | inspect.FloatType():
                return self._number(schema)
            case inspect.StrType():
                return self._text(schema)
            case inspect.BoolType():
                return chance.random() < 0.5
            case inspect.EnumType():
                return chance.choice(list(schema.cls)).value
            case inspect.LiteralType():
                return chance.choice(schema.values)
            case inspect.NoneType():
                return None
        raise TypeError(f"the fuzzer cannot draft {schema}")

    def _struct(self, schema: inspect.StructType) -> dict[str, Any]:
        chance = self._chance
        document: dict[str, Any] = {schema.tag_field: schema.tag} if schema.tag_field else {}
        for field in schema.fields:
            key = field.encode_name
            if key in self._hints and chance.random() < HINT_CHANCE:
                document[key] = chance.choice(self._hints[key])
            elif field.required or chance.random() < 0.6:
                document[key] = self._value(field.type)
        return document

    def _items(self, schema: inspect.CollectionType) -> list[Any]:
        least, most = schema.min_length or 0, schema.max_length or LONGEST
        full = self._chance.random() < FULL_CHANCE
        count = most if full else min(most, least + self._chance.choice((0, 1, 1, 2, 3, 4)))
        items = {}
        for at in range(count):
            item = self._value(schema.item_type)
            keys = [key for key in _IDENTITIES if isinstance(item, dict) and key in item]
            items[item[keys[0]] if keys and at >= least else (at,)] = item
        return list(items.values())

    def _number(self, schema: Any) -> float:
        chance, whole = self._chance, isinstance(schema, inspect.IntType)
        low, high = (-(1 << 63), (1 << 63) - 1) if whole else (-1e308, 1e308)
        if schema.gt is not None:
            low = schema.gt + 1 if whole else math.nextafter(schema.gt, high)
        if schema.lt is not None:
            high = schema.lt - 1 if whole else math.nextafter(schema.lt, low)
        low = low if schema.ge is None else schema.ge
        high = high if schema.le is None else schema.le
        if chance.random() < EDGE_CHANCE:
            odd = chance.choice(_WRAPS if whole else (1e-9, -1e-9, 1e-300, 0.5, math.pi))
            value = chance.choice((low, high, low + 1, high - 1, 0, odd, odd))
        else:
            start = max(low, 0)
            value = chance.uniform(start, min(high + whole, start + chance.choice((5, 200, 2000))))
        value = max(low, min(high, value))
        return int(value) if whole else float(value)

    def _text(self, schema: inspect.StrType) -> str:
        chance, least, most = self._chance, schema.min_length or 0, schema.max_length or LONGEST
        if pattern := schema.pattern:
            shapes = (
                "".join(chance.choices(CODE_ALPHABET, k=CODE_LENGTH)),
                chance.randbytes(chance.choice((8, 12, 16))).hex(),
                chance.randbytes(32).hex(),
                chance.choice(OUTFIT_IDS),
                "#" + chance.randbytes(3).hex()[: chance.choice((3, 6))],
            )
            return chance.choice([shape for shape in shapes if re.search(pattern, shape)])
        text = "".join(chance.choices(AWKWARD_TEXT, k=chance.randint(1, 3)))
        return (text * most if chance.random() < 0.1 else text)[:most].ljust(least, "a")
