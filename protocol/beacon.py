"""The two packets of LAN discovery: a broadcast query, and a relay's reply.

They have no version. A later game may only append fields and set spare flags, which this one
ignores, so any two versions find each other and can then say that they differ.
"""

from typing import Any, NamedTuple

from construct import Bytes, Const, ConstructError, FlagsEnum, Int8ub, Int16ub, Padded, Struct

from protocol.errors import ProtocolError

DISCOVERY_PORT = 29472
RELAY_ID_BYTES = 8
QUERY_BYTES = 64  # at least. No reply is longer, so a forged query amplifies nothing.

QUERY = Padded(QUERY_BYTES, Struct("magic" / Const(b"BUMSRUSH?")))
REPLY = Struct(
    "magic" / Const(b"BUMSRUSH!"),
    "relay_id" / Bytes(RELAY_ID_BYTES) * "Random, and the same at each of a relay's addresses.",
    "port" / Int16ub * "Where the relay listens, at the address that this came from.",
    "flags" / FlagsEnum(Int8ub, tls=1),
)


class Reply(NamedTuple):
    relay_id: bytes
    port: int
    tls: bool


def encode_query() -> bytes:
    return bytes(QUERY.build({}))


def check_query(data: bytes) -> None:
    """Raises ProtocolError for anything but a query."""
    _parse(QUERY, data)


def encode_reply(reply: Reply) -> bytes:
    return bytes(REPLY.build({**reply._asdict(), "flags": {"tls": reply.tls}}))


def decode_reply(data: bytes) -> Reply:
    """Raises ProtocolError, and nothing else, for anything but a reply."""
    parsed = _parse(REPLY, data)
    if not parsed.port:
        raise ProtocolError("beacon: the port is 0")
    return Reply(parsed.relay_id, parsed.port, parsed.flags.tls)


def _parse(layout: Any, data: bytes) -> Any:
    try:
        return layout.parse(data)
    except ConstructError as error:
        raise ProtocolError("beacon: " + " ".join(str(error).split())) from None
