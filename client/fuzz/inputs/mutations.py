"""Spoils bytes, text and documents."""

import json
import math
import struct
from random import Random
from typing import Any

from client.fuzz.inputs.drafts import AWKWARD_TEXT

_EDGE_BYTES = (b"\0", b"\1", b"\x7f", b"\x80", b"\xff", b"\xff\xff", b"\0" * 4, b"\xff" * 4)
_SYNTAX = (*'{}[]",:\\-./#@%', "null", "1e999", "\\ud800", "\\u0000", "[" * 1100, "9" * 4400)
_NUMBERS = (0, 1, -1, 2, 3, 4, 5, 119, 255, 256, 65535, 1 << 31, 1 << 32, (1 << 52) - 1, 1 << 52)
_FLOATS = (0.0, -0.0, 0.5, 5e-324, 1e-9, 99_999.0, -9e6, 9e8, 1e15, 1e308, math.inf, math.nan)
_STRAYS: tuple[Any, ...] = (
    None,
    True,
    False,
    [],
    {},
    [[]],
    [None],
    {"": 0},
    "",
    "0",
    1 - (1 << 62),
)
_DOUBLE = struct.Struct("<d")


def spoil_bytes(chance: Random, data: bytes, other: bytes = b"") -> bytes:
    """`other` is for splicing."""
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        at = chance.randint(0, min(len(data), chance.choice((24, len(data)))))
        match chance.randrange(8):
            case 0 | 1 if at < len(data):
                data = data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
            case 2 | 3:
                edge = chance.choice(_EDGE_BYTES)
                data = data[:at] + edge + data[at + len(edge) :]
            case 4:
                data = data[:at]
            case 5:
                data = data[:at] + other[chance.choice((at, chance.randint(0, len(other)))) :]
            case 6:
                data = data[:at] + data[max(0, at + chance.randint(-8, 8)) :]
            case _:
                data += chance.randbytes(chance.choice((1, 2, 30, 1300)))
    return data


def spoil_text(chance: Random, text: str, other: str = "") -> str:
    for _ in range(chance.choice((1, 1, 2, 3))):
        at = chance.randint(0, len(text))
        match chance.randrange(6):
            case 0:
                text = text[:at]
            case 1:
                text = text[:at] + other[chance.randint(0, len(other)) :]
            case 2:
                text = text[:at] + text[max(0, at + chance.randint(-8, 8)) :]
            case 3:
                point = chance.randrange(chance.choice((0x80, 0x80, 0x3100, 0xD800)))
                text = text[:at] + chr(point) + text[at + 1 :]
            case _:
                text = text[:at] + chance.choice(_SYNTAX + AWKWARD_TEXT) + text[at:]
    return text


def spoil_json(chance: Random, document: Any, other: Any = None) -> str:
    """Mostly still JSON, so that the fault lies deeper than the parser."""
    if chance.random() < 0.3:
        return spoil_text(chance, json.dumps(document), json.dumps(other))
    return json.dumps(spoil_document(chance, document))


def spoil_document(chance: Random, value: Any, gently: bool = False) -> Any:
    """A copy with one part changed. Done gently, that part nearly always keeps its type."""
    rough = chance.random() < (0.02 if gently else 0.15)
    if isinstance(value, dict) and value and not rough:
        key = chance.choice(list(value))
        if chance.random() > 0.1:
            return {**value, key: spoil_document(chance, value[key], gently)}
        rest = {name: inner for name, inner in value.items() if name != key}
        new_key = chance.choice(AWKWARD_TEXT) if isinstance(key, str) else chance.randrange(5)
        return chance.choice((rest, {**rest, new_key: value[key]}, {**value, new_key: value[key]}))
    if isinstance(value, list) and value and not rough:
        # Long parts hold more that can go wrong.
        [at] = chance.choices(range(len(value)), [len(repr(each)) ** 0.5 for each in value])
        if chance.random() > (0.03 if gently else 0.15):
            return [*value[:at], spoil_document(chance, value[at], gently), *value[at + 1 :]]
        return [*value[:at], *[value[at]] * chance.choice((0, 2, 5)), *value[at + 1 :]]
    return chance.choice(_STRAYS) if rough else _spoil_leaf(chance, value)


def _spoil_leaf(chance: Random, value: Any) -> Any:
    match value:
        case bool():
            return not value
        case int():
            return chance.choice((value + 1, value - 1, -value, chance.choice(_NUMBERS)))
        case float():
            return chance.choice((-value, value * 1000, chance.choice(_FLOATS)))
        case str():
            return chance.choice((spoil_text(chance, value), value * 101, value.upper()))
        case bytes() if chance.random() < 0.8:  # in a handover, most are rows of doubles
            at = _DOUBLE.size * chance.randint(0, len(value) // _DOUBLE.size)
            double = _DOUBLE.pack(chance.choice((*_FLOATS, chance.uniform(-3000, 3000))))
            return value[:at].ljust(at, b"\0") + double + value[at + _DOUBLE.size :]
        case bytes():
            return spoil_bytes(chance, value)
    return chance.choice(_NUMBERS + _STRAYS)
