"""Finds relays on the LAN: a searcher broadcasts a query, and each relay replies to it alone."""

import logging
import math
import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Network
from itertools import chain, repeat
from typing import NamedTuple

import trio
from trio.socket import SocketType

from protocol import beacon
from protocol.beacon import DISCOVERY_PORT
from protocol.errors import ProtocolError
from protocol.invites import Address
from protocol.transport.interfaces import interfaces, lan_addresses

__all__ = ["DISCOVERY_PORT", "Sighting", "answer", "lan_addresses", "search"]

EVERY_INTERFACE = "0.0.0.0"
EVERYONE = "255.255.255.255"
FIRST_RETRY_S = 0.1  # Wi-Fi never resends a broadcast, so the first is soon repeated
QUERY_INTERVAL_S = 1.0
INTERFACES_FRESH_S = 1.0  # how soon a relay notices a cable that was plugged in
# 500 a second is four times what 64 searchers send. The system drops the rest of a flood.
DATAGRAMS_PER_TURN = 50
TURN_S = 0.1
MAX_DATAGRAM_BYTES = 2048

log = logging.getLogger(__name__)


class Sighting(NamedTuple):
    relay_id: bytes
    address: Address


async def answer(host: str, port: int, tls: bool, willing: Callable[[], bool]) -> None:
    """Tells searchers on the networks of `host` about the relay there, until cancelled."""
    try:
        if bound := await _beyond_loopback(host):
            reply = beacon.Reply(secrets.token_bytes(beacon.RELAY_ID_BYTES), port, tls)
            await _answer(bound, beacon.encode_reply(reply), willing)
    except OSError as error:
        log.warning(
            "Players must type this relay's address: LAN discovery cannot use UDP port %d (%s).",
            DISCOVERY_PORT,
            error.strerror or error,
        )
    await trio.sleep_forever()


async def search(found: Callable[[Sighting], None], bind: str = EVERY_INTERFACE) -> None:
    """Calls `found` for every reply, until cancelled. A relay replies at each of its addresses."""
    with ExitStack() as opened:
        while True:
            try:
                if not (bound := await _beyond_loopback(bind)):
                    await trio.sleep_forever()
                searcher = opened.enter_context(_udp_socket())
                searcher.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
                await searcher.bind((bound, 0))
                break
            except OSError as error:  # the interface may be yet to come
                log.debug("cannot search from %s: %r", bind, error)
                opened.close()
                await trio.sleep(QUERY_INTERVAL_S)
        inbox = _Inbox(searcher)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_keep_asking, searcher, bound)
            while True:
                data, (source, _) = await inbox.receive()
                try:
                    relay_id, port, tls = beacon.decode_reply(data)
                except ProtocolError:
                    continue
                found(Sighting(relay_id, Address(source, port, tls)))


class _Inbox:
    """Reads at a limited rate, which bounds both the replies to a flood and its cost to play."""

    def __init__(self, udp: SocketType) -> None:
        self._udp = udp
        self._turn_ends = -math.inf
        self._left = 0

    async def receive(self) -> tuple[bytes, tuple[str, int]]:
        while True:
            if not self._left:
                await trio.sleep_until(self._turn_ends)
                self._turn_ends, self._left = trio.current_time() + TURN_S, DATAGRAMS_PER_TURN
            self._left -= 1
            with suppress(OSError):  # Windows reports an earlier send's failure here
                return await self._udp.recvfrom(MAX_DATAGRAM_BYTES)


def _udp_socket() -> SocketType:
    return trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM)


async def _beyond_loopback(host: str) -> str | None:
    """The IPv4 address that `host` stands for, or None if it stays on this machine."""
    if Address(host, 0).is_loopback:
        return None
    if host in ("", "::"):
        return EVERY_INTERFACE
    [(*_, where), *_] = await trio.socket.getaddrinfo(host, 0, socket.AF_INET, socket.SOCK_DGRAM)
    return None if IPv4Address(where[0]).is_loopback else str(where[0])


async def _networks(bound: str) -> set[IPv4Network]:
    # Listing them can take a Windows machine several ticks.
    listed = await trio.to_thread.run_sync(interfaces, abandon_on_cancel=True)
    return {address.network for _, address in listed if bound in (EVERY_INTERFACE, str(address.ip))}


async def _send(udp: SocketType, data: bytes, to: tuple[str, int]) -> None:
    with suppress(OSError), trio.move_on_after(TURN_S):  # no route, or a link that is stuck
        await udp.sendto(data, to)


async def _keep_asking(searcher: SocketType, bound: str) -> None:
    query = beacon.encode_query()
    for pause in chain([FIRST_RETRY_S], repeat(QUERY_INTERVAL_S)):
        # EVERYONE leaves by one interface at most, and by none without a default route.
        subnets = {
            str(network.broadcast_address)
            for network in await _networks(bound)
            if not network.is_loopback and network.num_addresses > 2
        }
        for target in subnets | {EVERYONE}:
            await _send(searcher, query, (target, DISCOVERY_PORT))
        await trio.sleep(pause)


async def _answer(bound: str, reply: bytes, willing: Callable[[], bool]) -> None:
    with _udp_socket() as listener, _udp_socket() as voice:
        # Every socket that shares the port gets each broadcast. Windows has only the first
        # option, and macOS needs the second.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        # A socket bound to one address hears no broadcast, but only such a one replies from it.
        await listener.bind((EVERY_INTERFACE, DISCOVERY_PORT))
        await voice.bind((bound, 0))
        inbox, stale_at = _Inbox(listener), -math.inf
        networks: set[IPv4Network] = set()
        while True:
            data, asker = await inbox.receive()
            try:
                beacon.check_query(data)
            except ProtocolError:
                continue
            if trio.current_time() >= stale_at:
                networks = await _networks(bound)
                stale_at = trio.current_time() + INTERFACES_FRESH_S
            # Nobody further away can have broadcast, or should learn of the relay.
            if any(IPv4Address(asker[0]) in network for network in networks) and willing():
                await _send(voice, reply, asker)
