"""Keeps every address in every message to the fuzzer's own listeners. All text passes here last."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args, get_type_hints

import msgspec
import orjson

from protocol import messages
from protocol.control import Url
from protocol.invites import Address
from protocol.rooms import Port
from protocol.transport.loopback import ADDRESS


def _keys_holding(wanted: Any, hint: Any, key: str = "") -> Iterator[str]:
    if hint == wanted:
        yield key
    elif isinstance(hint, type) and issubclass(hint, msgspec.Struct):
        hints = get_type_hints(hint, include_extras=True)
        for field in msgspec.structs.fields(hint):
            yield from _keys_holding(wanted, hints[field.name], field.encode_name)
    else:
        for inner in get_args(hint):
            yield from _keys_holding(wanted, inner, key)


URL_KEYS = frozenset(_keys_holding(Url, messages.Text))
PORT_KEYS = frozenset(_keys_holding(Port, messages.Text))
HOST_KEYS = frozenset({"bind"})  # a name there would be looked up


def url_of(port: int) -> str:
    return Address(ADDRESS, port).url


class Fence:
    def __init__(self, decoys: Sequence[int], also: Sequence[int] = ()) -> None:
        """Any other address becomes a decoy's. `also` are ports that may be named as they are."""
        self._decoys, self._own = decoys, [*decoys, *also]

    def pin(self, text: str) -> str:
        """It reads the text as `messages.decode` will, so no spelling of a key gets past."""
        with suppress(orjson.JSONDecodeError):
            document = orjson.loads(text)
            try:
                # Written afresh, since a repeated key could hide a second address.
                return orjson.dumps(self._pinned(document, "")).decode()
            except (orjson.JSONEncodeError, RecursionError):
                return "[" * 200 + "]" * 200  # as it was, nested deeper than any message
        return text

    def _pinned(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: self._pinned(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self._pinned(inner, key) for inner in value]
        if value is None:
            return None
        if key in URL_KEYS:
            return value if value in map(url_of, self._own) else url_of(self._decoy(value))
        if key in PORT_KEYS:
            return value if value in self._own else self._decoy(value)
        return ADDRESS if key in HOST_KEYS else value

    def _decoy(self, instead_of: Any) -> int:
        return self._decoys[zlib.crc32(ascii(instead_of).encode()) % len(self._decoys)]
