"""Bindings as the text that a profile holds, and that relays and exports pass on unread."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from client.input.bindings import USUAL, Bindings, Scheme
from client.words import N_

# The first turns the devices of version 1 into those of version 2, and so on. Add one whenever an
# action is added or renamed, or a usual key moves: either may clash with a key that was chosen.
MIGRATIONS: list[Callable[[Any], Any]] = []

DAMAGED = N_("The controls of {name} are damaged.")
NEWER = N_("The controls of {name} are from a newer version of the game.")


class UnreadableError(Exception):
    """Its text is DAMAGED or NEWER."""


class _Stored(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]
    devices: Any = {}  # another version may give it any shape


def encoded(bindings: Bindings) -> str:
    stored = _Stored(len(MIGRATIONS) + 1, bindings.schemes)
    return msgspec.json.encode(stored).decode() if bindings.schemes else ""


def decoded(text: str) -> Bindings:
    if not text:
        return USUAL
    try:
        stored = msgspec.json.decode(text, type=_Stored)
        if stored.version > len(MIGRATIONS) + 1:
            raise UnreadableError(NEWER)
        devices = stored.devices
        for migrate in MIGRATIONS[stored.version - 1 :]:
            devices = migrate(devices)
        bindings = Bindings(msgspec.convert(devices, dict[str, Scheme]))
    except (msgspec.DecodeError, RecursionError):
        raise UnreadableError(DAMAGED) from None
    if not bindings.sound:
        raise UnreadableError(DAMAGED)
    return bindings
