"""Finds relays, on the LAN and at a remembered address, and keeps a list of their rooms."""

from typing import NamedTuple

import msgspec
import trio

from client.session import setbacks
from client.session.setbacks import Setback
from protocol.control import Route
from protocol.invites import Address, Invite
from protocol.messages import Message
from protocol.rooms import Listing, ListRooms, RoomList
from protocol.transport import discovery
from protocol.transport.uplink import Uplink

REFRESH_S = 0.7
GONE_S = 2.5  # of silence, before a relay's rooms come off the list
SIGHTED_S = 3.5  # a relay that is not sighted for this long is forgotten
MAX_RELAYS = 64
MAX_ADDRESSES = 4  # of one relay


class FoundRoom(NamedTuple):
    invite: Invite
    listing: Listing


class Browser:
    """Any thread may read its attributes."""

    def __init__(self, route: Route, known: Address | None = None, lan: bool = True) -> None:
        self.relays: dict[Address, tuple[Listing, ...]] = {}  # that answer, in the order they did
        self.setbacks: dict[Address, Setback] = {}
        self._route = msgspec.structs.replace(route, udp=False)
        self._known, self._lan = known, lan
        self._sightings: dict[bytes, dict[Address, float]] = {}

    @property
    def rooms(self) -> tuple[FoundRoom, ...]:
        """Each once, though a relay may be both remembered and on the LAN."""
        found: dict[str, FoundRoom] = {}
        for address, listings in self.relays.items():
            for listing in listings:
                found.setdefault(listing.code, FoundRoom(Invite(address, listing.code), listing))
        return tuple(found.values())

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:

            def sighted(sighting: discovery.Sighting) -> None:
                id_ = sighting.relay_id
                if id_ not in self._sightings and len(self._sightings) < MAX_RELAYS:
                    self._sightings[id_] = {}
                    nursery.start_soon(self._follow, id_)
                addresses = self._sightings.get(id_, {})
                if sighting.address in addresses or len(addresses) < MAX_ADDRESSES:
                    addresses[sighting.address] = trio.current_time()

            if self._lan:
                nursery.start_soon(discovery.search, sighted, self._route.bind or "0.0.0.0")
            while self._known:
                await self._list(self._known)
                await trio.sleep(REFRESH_S)

    async def _follow(self, id_: bytes) -> None:
        """Whichever of a relay's addresses works is the one that its rooms are listed at."""
        addresses = self._sightings[id_]
        while fresh := [a for a, at in addresses.items() if trio.current_time() - at < SIGHTED_S]:
            for address in fresh:
                if await self._list(address, *addresses):
                    self._forgive(*addresses)  # it worked, and has only gone away
                    break
            await trio.sleep(REFRESH_S)
        self._forgive(*self._sightings.pop(id_))

    async def _list(self, address: Address, *aliases: Address) -> bool:
        """Lists its rooms for as long as it answers. False if it never does."""
        uplink = Uplink(address, self._route)

        def receive(message: Message) -> None:
            if isinstance(message, RoomList):
                self.relays = self.relays | {address: message.rooms}
                self._forgive(address, *aliases)

        async def ask() -> None:
            while uplink.quiet_s < GONE_S:
                uplink.send(ListRooms())
                await trio.sleep(REFRESH_S)
            uplink.close()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(ask)
            ending = await uplink.run(receive)
            nursery.cancel_scope.cancel()
        answered = address in self.relays
        self.relays = {each: rooms for each, rooms in self.relays.items() if each != address}
        if not answered:
            self._forgive(*aliases)
            setback = setbacks.denied(ending, Invite(address, None))
            self.setbacks = self.setbacks | {address: setback}
        return answered

    def _forgive(self, *addresses: Address) -> None:
        self.setbacks = {each: it for each, it in self.setbacks.items() if each not in addresses}
