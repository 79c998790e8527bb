"""This screen's line to its phones. It runs through the room's relay, or else through our own."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import trio
from msgspec.structs import replace

from client.session.membership import Machine
from protocol import phones
from protocol.invites import Address, valid_addresses
from protocol.messages import Message
from protocol.rooms import ExpectPhones, FromPhone, ToPhone, room_code
from protocol.transport.discovery import EVERY_INTERFACE
from protocol.transport.uplink import Uplink

GLANCE_S = 0.1  # at our own relay, which does not announce its comings and goings
REDIAL_S = 0.5
LINGER_S = 3.0  # on a relay that we have left, to tell its phones where we have gone


class Caller(NamedTuple):
    uplink: Uplink
    call: int


class Way(NamedTuple):
    """How a phone reaches this screen."""

    code: str
    homes: tuple[Address, ...]  # the relay that we are at, and then those that we may move to

    @property
    def page(self) -> str:
        return f"{self.homes[0].site}{phones.PATH}"

    @property
    def link(self) -> str:
        """The code is in the fragment, so that no proxy's log has it."""
        return f"{self.page}#{self.code}"


class PhoneLine:
    """Any thread may call it. Nothing is dialled or started until `open`."""

    def __init__(self, machine: Machine, call: Callable[[Callable[[], None]], None]) -> None:
        self.way: Way | None = None
        self.alone_too = False  # outside a room, it runs a relay of its own
        self._machine, self._call = machine, call
        self._hear: Callable[[Caller, str], None] | None = None
        self._secret = self._code = ""
        self._dialled: tuple[Address, str] | None = None
        self._scope = trio.CancelScope()
        self._wake = trio.Event()

    @property
    def failed(self) -> bool:
        return self.alone_too and self._machine.room is None and self._machine.relay.failed

    def open(self, hear: Callable[[Caller, str], None], alone_too: bool) -> None:
        """`hear` is called on the session's thread, with no text when a phone hangs up."""
        if self._hear is None or alone_too > self.alone_too:
            self._secret = self._secret or secrets.token_hex(16)
            self._code = room_code(self._secret)
            self._hear, self.alone_too = hear, self.alone_too or alone_too
            self._call(self.wake)

    def close(self) -> None:
        """The next `open` has a new code."""
        self._hear, self._secret, self.way, self.alone_too = None, "", None, False
        self._call(self.wake)

    def tell(self, caller: Caller, message: phones.ToPage) -> None:
        self._call(partial(caller.uplink.send, ToPhone(caller.call, phones.encode(message))))

    def wake(self) -> None:
        self._wake.set()

    async def serve(self, room_needs_relay: Callable[[], bool]) -> None:
        def needed() -> bool:
            return self.alone_too or room_needs_relay()

        relay = self._machine.relay
        async with trio.open_nursery() as nursery:
            while True:
                self._wake = trio.Event()
                self._follow(nursery)
                if relay.port and not needed():
                    relay.port = None
                    await trio.sleep(GLANCE_S)  # for the phones to hear that they are dismissed
                if not needed():
                    await relay.close()
                with trio.move_on_after(GLANCE_S if self._hear else float("inf")):
                    await self._wake.wait()

    def _follow(self, nursery: trio.Nursery) -> None:
        hear, secret, code = self._hear, self._secret, self._code
        homes = self._homes() if hear and secret else ()
        own = self._machine.relay.listening
        ours = own is not None and homes[:1] == (own.public,)
        address = own.address if own and ours else next(iter(homes), None)
        if own and hear:
            self._machine.relay.port = own.address.port
        if (wanted := (address, secret) if address else None) != self._dialled:
            self._scope.relative_deadline = LINGER_S
            self._dialled, self._scope = wanted, trio.CancelScope()
            if wanted and hear:
                nursery.start_soon(self._stay, *wanted, hear, self._scope)
        self.way = Way(code, homes) if homes and secret == self._secret else None

    def _homes(self) -> tuple[Address, ...]:
        machine = self._machine
        if machine.room is None and self.alone_too:
            machine.relay.start(machine.route.bind or EVERY_INTERFACE)
        homes = valid_addresses(machine.room.urls) if machine.room else []
        if (own := machine.relay.listening) and (homes or self.alone_too):
            homes.append(own.public)
        # A loopback address means nothing on a phone, unless the whole game is on loopback.
        return tuple(
            it for it in dict.fromkeys(homes) if homes[0].is_loopback or not it.is_loopback
        )

    async def _stay(
        self,
        address: Address,
        secret: str,
        hear: Callable[[Caller, str], None],
        scope: trio.CancelScope,
    ) -> None:
        def receive(uplink: Uplink, calls: set[int], message: Message) -> None:
            """Once we have left, a new call is a page that has moved, and must not be led back."""
            if isinstance(message, FromPhone) and secret == self._secret:
                if scope is self._scope:
                    calls.add(message.call)
                if message.call in calls:
                    hear(Caller(uplink, message.call), message.text)

        with scope:
            while (address, secret) == self._dialled and scope is self._scope:
                uplink = Uplink(address, replace(self._machine.route, udp=False))
                uplink.send(ExpectPhones(secret))
                await uplink.run(partial(receive, uplink, set()))
                await trio.sleep(REDIAL_S)
