"""Saved records as bytes, and back."""

import struct
from typing import Any, TypeVar

import msgspec

from hostd.sim.bodies import MAX_SAVED, Motion

Record = TypeVar("Record")

_VECTOR, _MOTION = struct.Struct("<2d"), struct.Struct("<6d")


class StateError(ValueError):
    """A saved state that is damaged, or that belongs to another level."""


def decode(data: bytes, kind: type[Record]) -> Record:
    """Raises StateError."""
    try:
        return msgspec.msgpack.decode(data, type=kind, dec_hook=_unpack)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, struct.error) as error:
        raise StateError(f"the state is damaged: {error}") from None


def _pack(value: Motion | complex) -> bytes:
    """Without its trailing zeros: most bodies are still, or never turn."""
    if not isinstance(value, Motion):
        return _VECTOR.pack(value.real, value.imag).rstrip(b"\0")
    if value.packed is None:
        at, velocity = value.at, value.velocity
        data = _MOTION.pack(at.real, at.imag, velocity.real, velocity.imag, value.angle, value.spin)
        value.packed = data.rstrip(b"\0")
    return value.packed


def _unpack(kind: type, data: Any) -> Motion | complex:
    numbers = _MOTION.unpack(bytes.ljust(data, _MOTION.size, b"\0"))
    if not all(abs(number) <= MAX_SAVED for number in numbers):
        raise ValueError("a number is out of range")
    x, y, vx, vy, angle, spin = numbers
    return Motion(complex(x, y), complex(vx, vy), angle, spin) if kind is Motion else complex(x, y)


encode = msgspec.msgpack.Encoder(enc_hook=_pack).encode
