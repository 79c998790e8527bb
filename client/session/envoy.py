"""Mends a room that has split: asks the relays that may hold its other half which carries on."""

import math
from collections.abc import Iterable

import trio

from client.session.membership import Membership
from protocol import rooms
from protocol.invites import Address
from protocol.messages import Message
from protocol.rooms import Denial, Denied, RoomState, Standing
from protocol.transport.metronome import SUSPENDED_S, Metronome
from protocol.transport.uplink import Uplink

ASK_EVERY_S = 0.3
ASK_FOR_S = 600.0
BEAT_S = 0.1


class Envoy:
    def __init__(self, membership: Membership) -> None:
        self._membership, self._machine = membership, membership.machine
        self._rivals: set[Address] = set()
        self._until = self._suspended_at = -math.inf

    async def watch_own_clock(self) -> None:
        metronome = Metronome(BEAT_S)
        while True:
            if await metronome.beat() > SUSPENDED_S + BEAT_S:
                self._suspended_at = trio.current_time()

    def name_rivals(self, rivals: Iterable[Address]) -> None:
        """Call on rebuilding the room at our own relay."""
        self._rivals, self._until = set(rivals), trio.current_time() + ASK_FOR_S

    async def parley(self, ours: Uplink, dial_s: float) -> None:
        async with trio.open_nursery() as nursery:
            for rival in self._rivals:
                nursery.start_soon(self._keep_asking, rival, ours, dial_s)

    async def _keep_asking(self, rival: Address, ours: Uplink, dial_s: float) -> None:
        while trio.current_time() < self._until:
            await trio.sleep(ASK_EVERY_S)
            state = self._membership.state
            assert state
            standing = self._standing(state)
            parley = rooms.Parley(state.secret, ours.address.port, standing)
            answer = await self._ask(rival, parley, dial_s)
            if isinstance(answer, Standing):
                ours.send(rooms.Settle(answer, None if standing.beats(answer) else rival.url))
                break
            # One that has no room yet may build it later, for somebody who is not here.
            settled = answer.cause is Denial.NO_ROOM and not any(p.away for p in state.members)
            if settled or answer.cause is Denial.NOBODY_THERE:
                break
        self._rivals.discard(rival)

    def _standing(self, state: RoomState) -> Standing:
        feed = self._machine.feed
        present = {person.id for person in state.members if not person.away}
        return Standing(
            suspended=trio.current_time() - self._suspended_at < rooms.SUSPENDED_FOR_S,
            seats=sum(occupant.member in present for occupant in state.seats),
            epoch=feed.epoch,
            tick=feed.tick or 0,
            keeper=self._membership.id,
        )

    async def _ask(self, rival: Address, parley: rooms.Parley, dial_s: float) -> Standing | Denied:
        uplink, answers = Uplink(rival, self._machine.route, self._machine.capture), []

        def receive(message: Message) -> None:
            if isinstance(message, rooms.Verdict):
                answers.append(message.standing)
                uplink.close()

        uplink.send(parley)
        ending = await uplink.run(receive, dial_s)
        return answers[0] if answers else ending
