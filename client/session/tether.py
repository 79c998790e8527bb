"""Keeps a member connected to its room, wherever the room's relay goes."""

import logging
import math
from collections.abc import Callable, Sequence
from itertools import takewhile

import trio

from client.session.envoy import Envoy
from client.session.membership import Membership
from protocol import rooms
from protocol.invites import Address, valid_addresses
from protocol.messages import Message
from protocol.rooms import SEAT_HELD_S, Denial, Denied, RoomState
from protocol.silence import Silence
from protocol.transport.uplink import ANXIOUS_S, BEAT_S, DIAL_S, Uplink

NO_HEIR_S = 2.0  # of silence, at the least, before redialling a relay that has no heir
NEXT_HEIR_S = 6.0  # for each silent heir ahead of us: longer than bad Wi-Fi drops out for
REDIAL_S = (0.01, 0.4)  # the first wait, and the longest
QUICK_DIAL_S = 1.0  # besides some round trips: TCP's own retries would back off for seconds
GATHER_S = 0.15  # besides some round trips, for the rest to reach the next relay after us
POLL_S = 0.005

_FINAL = {Denial.KICKED, Denial.REPLACED, Denial.VERSION, Denial.MALFORMED}
_SILENT = Denied(Denial.UNREACHABLE, "it fell silent")
_CLOSING = Denied(Denial.CLOSED, "its game has ended")

log = logging.getLogger(__name__)

Ending = Denied | Address  # why a link ended, or where the room has moved to


class Tether:
    def __init__(self, membership: Membership, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self.leaving = False
        self._membership, self._machine = membership, membership.machine
        self._address: Address | None = None  # of the relay that we were last in the room at
        self._rtt_s = 0.0
        self._envoy = Envoy(membership)
        nursery.start_soon(self._envoy.watch_own_clock)

    async def knock(
        self,
        address: Address,
        opening: Sequence[Message],
        admitted: Callable[[], None] = lambda: None,
        dial_s: float = DIAL_S,
    ) -> Ending:
        """Asks to be let in, and if we are, stays until the link ends."""
        membership = self._membership
        uplink = Uplink(address, self._machine.route, self._machine.capture, watchful=True)
        tell, endings = trio.open_memory_channel[Ending](math.inf)

        knocking = True

        def receive(message: Message) -> None:
            nonlocal knocking
            if isinstance(message, rooms.Moved):
                for there in valid_addresses([message.url]):
                    tell.send_nowait(there)
                uplink.close()
            elif isinstance(message, rooms.Closing) and uplink is membership.uplink:
                membership.uplink, membership.parting = None, uplink
                self._nursery.start_soon(self._see_off, uplink)
                tell.send_nowait(_CLOSING)
            elif uplink is membership.uplink or not isinstance(message, RoomState):
                membership.receive(uplink, message)
            elif knocking and not membership.uplink and message.person(membership.id):
                knocking = False
                self._note_rivals(address)
                membership.receive(uplink, message)
                nursery.cancel_scope.deadline = math.inf
                nursery.start_soon(self._watch, uplink)
                if self._keeps(address):
                    nursery.start_soon(self._envoy.parley, uplink, self._quick_dial_s)
                admitted()

        async def carry() -> None:
            tell.send_nowait(await uplink.run(receive, dial_s))

        for message in opening:
            uplink.send(message)
        ending: Ending = Denied(Denial.UNREACHABLE, "no answer")
        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.relative_deadline = dial_s + DIAL_S
            self._nursery.start_soon(carry)  # which outlasts this call if the relay is closing
            try:
                ending = await endings.receive()
            finally:
                knocking = False
                nursery.cancel_scope.cancel()
                if uplink is not membership.parting:
                    uplink.close()
                if uplink is membership.uplink:
                    membership.drop()
        return ending

    async def hold_on(self, ending: Ending) -> Denied | None:
        """Finds the room again after each loss. Returns why not, or None if it was not found."""
        while not self.leaving and not (isinstance(ending, Denied) and ending.cause in _FINAL):
            lost = isinstance(ending, Denied) and ending is not _CLOSING
            log.info("lost the relay; looking for the room" if lost else "the room has moved")
            if (next_ending := await self._find_again(ending)) is None:
                return None
            ending = next_ending
        return ending if isinstance(ending, Denied) else None

    async def _see_off(self, old: Uplink) -> None:
        """Play stays on a closing relay until everyone is at the next, so that it never stops."""
        membership, feed = self._membership, self._machine.feed
        with trio.move_on_after(rooms.CLOSING_S):
            while membership.uplink is None:
                await trio.sleep(POLL_S)
            await trio.sleep(GATHER_S + 4 * self._rtt_s)
            membership.attach()
            while feed.run and membership.carrier() is old:
                await trio.sleep(POLL_S)
        old.close()
        if membership.parting is old:
            membership.parting = None
            if membership.uplink:
                membership.attach()
            else:
                membership.drop()

    @property
    def _quick_dial_s(self) -> float:
        return QUICK_DIAL_S + 8 * self._rtt_s

    def _keeps(self, address: Address | None) -> bool:
        own = self._membership.relay.listening
        return own is not None and own.address == address

    def _heirs(self, ahead: bool = False) -> list[Address]:
        """In line, and only those ahead of us if asked. Our own relay is not among them."""
        state, me = self._membership.state, self._membership.id
        assert state
        others = takewhile if ahead else filter
        line = valid_addresses(it.url for it in others(lambda it: it.member != me, state.heirs))
        # A loopback address means nothing from another machine.
        local = self._address is not None and self._address.is_loopback
        return [each for each in line if local or not each.is_loopback]

    def _note_rivals(self, address: Address) -> None:
        if self._keeps(address) and self._address not in (None, address):
            self._envoy.name_rivals(filter(None, [self._address, *self._heirs()]))
        self._address = address

    async def _watch(self, uplink: Uplink) -> None:
        silence, pulse = Silence(), uplink.pulse
        lane = pulse.lane
        while state := self._membership.state:
            await trio.sleep(BEAT_S)
            self._rtt_s = pulse.rtt_s
            # A watchful link asks after a short quiet, so only what follows that is silence.
            silent_s = max(0.0, uplink.quiet_s - ANXIOUS_S - pulse.rtt_s)
            silence.observe(silent_s, trio.current_time())
            if not silent_s:  # or the silence itself, by ending UDP, would buy more patience
                lane = pulse.lane
            # Twice the relay's own patience: a split costs far more than a change of host.
            patience_s = 2 * silence.limit_s(lane, pulse.rtt_s)
            if silent_s > (patience_s if state.heirs else max(patience_s, NO_HEIR_S)):
                uplink.close(_SILENT)

    async def _find_again(self, last: Ending) -> Ending | None:
        membership, state = self._membership, self._membership.state
        first = last if isinstance(last, Address) else self._address
        assert state
        assert first
        ahead = self._heirs(ahead=True)
        failures: dict[Address, Denial] = (
            {first: Denial.CLOSED} if last in (_SILENT, _CLOSING) else {}
        )
        attempts: list[trio.CancelScope] = []
        began, endings = trio.current_time(), []

        def our_turn() -> Address | None:
            living = sum(failures.get(heir) is not Denial.NOBODY_THERE for heir in ahead)
            due = first in failures and trio.current_time() - began >= living * NEXT_HEIR_S
            own = membership.relay.listening
            return own.address if due and own and own.address != first else None

        async def keep_trying(where: Callable[[], Address | None]) -> None:
            with trio.CancelScope() as scope:
                attempts.append(scope)

                def admitted() -> None:
                    nursery.cancel_scope.deadline = math.inf
                    for other in attempts:
                        if other is not scope:
                            other.cancel()

                wait_s, longest_s = REDIAL_S
                while not self.leaving:
                    if (address := where()) is None:
                        await trio.sleep(POLL_S)
                        continue
                    before = membership.state
                    ending = await self.knock(
                        address, self._rejoin(address), admitted, self._quick_dial_s
                    )
                    if scope.cancel_called:  # another attempt was let in meanwhile
                        return
                    moved_on = isinstance(ending, Address) and ending != first
                    cause = Denial.NO_ROOM if isinstance(ending, Address) else ending.cause
                    if membership.state is not before or cause in _FINAL or moved_on:
                        endings.append(ending)
                        break
                    failures[address] = cause
                    await trio.sleep(wait_s)
                    wait_s = min(longest_s, wait_s * 1.5)
                nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.relative_deadline = SEAT_HELD_S
            for address in dict.fromkeys([*[first] * (last is not _CLOSING), *self._heirs()]):
                nursery.start_soon(keep_trying, lambda address=address: address)
            if state.spawned:
                nursery.start_soon(keep_trying, our_turn)
        if endings and isinstance(endings[0], Address) and membership.state is state:
            await trio.sleep(REDIAL_S[1] / 8)  # two relays could each point to the other
        return endings[0] if endings else None

    def _rejoin(self, address: Address) -> list[Message]:
        membership, feed = self._membership, self._machine.feed
        assert membership.state
        guest = membership.guest(address)
        may_rebuild = guest.keeper or not membership.state.spawned
        rejoin = rooms.Rejoin(guest, membership.state, feed.epoch, feed.tick or 0)
        return [*(membership.files() if may_rebuild else ()), rejoin]
