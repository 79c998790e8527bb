"""A connection to one relay's database, made when it is needed and dropped when it is not."""

import math
from typing import TypeVar

import msgspec
import trio

from client.session import setbacks
from client.words import N_, _
from protocol import seals
from protocol.control import Route
from protocol.errors import ProtocolError
from protocol.invites import Address, Invite
from protocol.ledger import Cause, Refusal, Request
from protocol.messages import Message
from protocol.rooms import AskKey, RelayKey, Sealed, Unavailable
from protocol.transport.uplink import Uplink

PATIENCE_S = 15.0
IDLE_S = 10.0
SETTLING_S = 2.0  # after a room has moved, for which its relay is left to carry play
GAP_S = 0.06  # between requests, which keeps under the relay's limit
REFUSALS = {
    Cause.NO_SUCH_CODE: N_("That code is wrong, used or out of date."),
    Cause.OWN_CODE: N_("That is this profile's own code. Type it on the other device."),
    Cause.TOO_FAST: N_("The relay has had too many tries from here. Wait a minute."),
    Cause.TOO_BIG: N_("This profile is more than the relay will hold."),
}

Expected = TypeVar("Expected")


class NoAnswerError(Exception):
    """Its text is for the player."""


class RefusedError(NoAnswerError):
    """The relay is there, and the trouble is with this one request."""


class Line:
    """Each request may raise NoAnswerError."""

    def __init__(self, address: Address, route: Route, nursery: trio.Nursery) -> None:
        self.address = address
        self._route, self._nursery = msgspec.structs.replace(route, udp=False), nursery
        self._turn = trio.Lock()
        self._uplink: Uplink | None = None
        self._key = ""
        self._number, self._asked_at = 0, -math.inf
        self._reply: RelayKey | Sealed | str = ""  # or else what went wrong
        self._replied = trio.Event()

    async def key(self) -> str:
        """It is asked afresh on each connection, as the relay may have a new database."""
        async with self._turn:
            return await self._known_key()

    async def ask(self, secret: str, request: Request, kind: type[Expected]) -> Expected:
        async with self._turn:
            own = seals.secret_at(key := await self._known_key(), secret)
            try:
                seal = seals.Seal(own, key)
                sealed = Sealed(self._number + 1, seals.public_key(own), seal.close(request))
                reply = await self._exchange(sealed)
                answer = seal.answer(reply.box) if isinstance(reply, Sealed) else None
            except ProtocolError:
                answer = None
        if isinstance(answer, Refusal):
            raise RefusedError(_(REFUSALS[answer.cause]))
        if not isinstance(answer, kind):
            raise NoAnswerError(_("The relay's answer made no sense."))
        return answer

    async def _known_key(self) -> str:
        await trio.sleep_until(self._asked_at + GAP_S)
        if self._uplink is None:
            self._uplink, self._key = Uplink(self.address, self._route), ""
            self._nursery.start_soon(self._carry, self._uplink)
        if not self._key:
            reply = await self._exchange(AskKey(self._number + 1))
            if not isinstance(reply, RelayKey):
                raise NoAnswerError(_("The relay's answer made no sense."))
            self._key = reply.key
        return self._key

    async def _exchange(self, message: AskKey | Sealed) -> RelayKey | Sealed:
        self._number, self._asked_at = message.number, trio.current_time()
        self._reply, self._replied = _("The relay did not answer."), trio.Event()
        if uplink := self._uplink:
            uplink.send(message)
            with trio.move_on_after(PATIENCE_S):
                await self._replied.wait()
        if isinstance(self._reply, str):
            if uplink:
                self._hang_up(uplink)
            raise NoAnswerError(self._reply)
        return self._reply

    def _hear(self, message: Message) -> None:
        if isinstance(message, RelayKey | Sealed | Unavailable) and message.number == self._number:
            sorry = _("The relay cannot reach its database just now.")
            self._reply = sorry if isinstance(message, Unavailable) else message
            self._replied.set()

    def _hang_up(self, uplink: Uplink) -> None:
        uplink.close()
        if uplink is self._uplink:
            self._uplink = None

    async def _carry(self, uplink: Uplink) -> None:
        async def tire() -> None:
            while self._turn.locked() or trio.current_time() < self._asked_at + IDLE_S:
                await trio.sleep(1)
            self._hang_up(uplink)

        async with trio.open_nursery() as nursery:
            nursery.start_soon(tire)
            ending = await uplink.run(self._hear)
            nursery.cancel_scope.cancel()
        if uplink is self._uplink:
            self._uplink = None
            if not self._replied.is_set():
                self._reply = setbacks.denied(ending, Invite(self.address, None)).text
                self._replied.set()
