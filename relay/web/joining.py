"""The address that a visitor should use, which may not be the one that the board was opened at."""

from functools import lru_cache

import msgspec
import segno

from protocol.invites import Address, Invite
from protocol.transport.interfaces import lan_addresses
from relay.door import Door

EVERYWHERE = ("0.0.0.0", "::")
USUAL_PORTS = {"http": ":80", "https": ":443"}


def reachable(door: Door, bound: Address, seen: Address | None, visitor: str) -> Address:
    """`seen` is in the address bar of a browser at `visitor`. It may wait, so use a thread."""
    if door.public:
        return door.public
    if seen and not seen.is_loopback and seen.host not in EVERYWHERE:
        # A computer's name for itself may mean nothing to a phone, but a certificate needs it.
        own_name = bound._replace(host=visitor).is_loopback and seen.port == bound.port
        if seen.tls or door.behind_proxy or not own_name:
            return seen
    if bound.host not in EVERYWHERE:
        return bound
    ipv4 = ":" not in bound.host
    return bound._replace(host=next(iter(lan_addresses()), "127.0.0.1") if ipv4 else "::1")


@lru_cache(maxsize=32)
def directions(address: Address) -> bytes:
    scheme = "https" if address.tls else "http"
    board = f"{scheme}://{str(address).removesuffix(USUAL_PORTS[scheme])}/"
    code = None if address.is_loopback else segno.make_qr(board)
    return msgspec.json.encode(
        {
            "address": str(Invite(address, None) if address.tls else address),
            "board": board,
            "qr": code and code.svg_data_uri(dark="#1e2430", light="#fff", omitsize=True),
        }
    )
