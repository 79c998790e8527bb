"""What the window calls in order to play with others. No call waits."""

import time
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import trio

from client.session import tickets
from client.session.browser import Browser, FoundRoom
from client.session.membership import Machine, Membership, Room
from client.session.news import News
from client.session.run import PackedLevel
from client.session.setbacks import Setback
from client.session.visit import Plan, Sought, Visit
from levels.schema import Level
from protocol import rooms
from protocol.invites import Address, Invite, plain_name
from protocol.ledger import Pass
from protocol.messages import Message
from protocol.rooms import Emote, Gesture, Wish
from protocol.shouts import Breath
from protocol.showdown import Rules
from protocol.transport.discovery import EVERY_INTERFACE
from protocol.vocabulary import MAX_SEATS, TICK_RATE

Item = TypeVar("Item")


class LinkFigures(NamedTuple):
    rtt_ms: float  # to the relay
    loss: float
    lane: str
    rate: int  # snapshots a second
    buffer_ms: float
    epoch: int


class Online:
    def __init__(self, machine: Machine, call: Callable[[Callable[[], None]], None]) -> None:
        """`call` runs a job on the thread of `serve`."""
        self.chosen: Level | None = None  # the last from here, with the plans that a room omits
        self.setback: Setback | None = None
        self._machine, self._call = machine, call
        self._home: Address | None = None
        self._plans = 0  # asked for, by the caller's thread
        self._plans_over = 0
        self._wants_in = self._expects_to_host = False
        self._plan: tuple[int, Plan | None] | None = None
        self._visit: Visit | None = None
        self._visit_number = 0
        self._wake = trio.Event()
        self._browser: Browser | None = None
        self._browsing = trio.CancelScope()
        self._breaths = [Breath() for _ in range(MAX_SEATS)]

    @property
    def room(self) -> Room | None:
        """None from the moment that we ask to leave it."""
        return self._machine.room if self._visit_number == self._plans else None

    @property
    def entering(self) -> bool:
        return self.visiting and self.room is None and self._wants_in

    @property
    def found(self) -> tuple[FoundRoom, ...]:
        return browser.rooms if (browser := self._browser) else ()

    @property
    def search_setbacks(self) -> tuple[Setback, ...]:
        return tuple(browser.setbacks.values()) if (browser := self._browser) else ()

    @property
    def held_seat(self) -> Invite | None:
        """A room that may be holding a seat for a game that ended here without leaving it."""
        ticket = None if self._plans else self._orphan
        return Invite(ticket.addresses[0], ticket.code) if ticket else None

    @property
    def seat(self) -> Pass | None:
        """What a linked device would need, to carry on from here."""
        room, membership = self.room, self.membership
        seated = room and membership and room.state.seats_of(room.me)
        return (
            Pass(room.state.code, membership.key, room.urls)
            if room and membership and seated
            else None
        )

    @property
    def link(self) -> LinkFigures | None:
        feed, membership = self._machine.feed, self.membership
        if not (membership and (uplink := membership.uplink)):
            return None
        pulse, buffer_s = uplink.pulse, run.timeline.buffer_s if (run := feed.run) else 0.0
        lane, rate = pulse.lane.name.lower(), TICK_RATE // pulse.every
        return LinkFigures(pulse.rtt_s * 1000, pulse.loss, lane, rate, buffer_s * 1000, feed.epoch)

    @property
    def visiting(self) -> bool:
        """From asking for a room until all is over, which is later than leaving it."""
        return self._plans_over < self._plans

    @property
    def needs_relay(self) -> bool:
        """Whether this machine's own may be wanted for a room."""
        return self._expects_to_host or self.visiting

    @property
    def membership(self) -> Membership | None:
        return visit.current if (visit := self._visit) else None

    def set_name(self, name: str) -> None:
        self._machine.name = plain_name(name)
        self.in_room(Membership.sit)

    def set_home_relay(self, address: Address | None) -> None:
        """Its rooms are listed, and codes are looked up on it, as well as on the LAN."""
        if address != self._home:
            self._home = address
            self.browse(self._browser is not None)

    def expect_to_host(self) -> None:
        """Starts this machine's relay, so that `host` need not wait for it."""
        self._expects_to_host, machine = True, self._machine
        self._call(lambda: machine.relay.start(machine.route.bind or EVERY_INTERFACE))

    def host(self, relay: Address | None = None, private: bool = False, reuse: bool = True) -> None:
        """With no address: on a relay that the LAN has already, if `reuse`, or else on our own."""
        self._embark(lambda visit: visit.host(relay, private, reuse))

    def join(self, invite: Invite, wish: Wish = Wish.SEAT) -> None:
        self._embark(lambda visit: visit.join(invite, wish))

    def quick_play(self, level_id: str | None = None, showdown: bool = False) -> None:
        """With a level's id, only a room that has that level will do."""
        self._embark(lambda visit: visit.quick_play(Sought(level_id, showdown)))

    def leave(self) -> None:
        self._embark(None)

    def dismiss(self) -> None:
        self.setback = None

    def browse(self, on: bool) -> None:
        self._browser = Browser(self._machine.route, self._home) if on else None
        self._call(lambda: self._browsing.cancel())

    def set_ready(self, ready: bool) -> None:
        self.tell(rooms.SetReady(ready))

    def set_private(self, private: bool) -> None:
        self.tell(rooms.SetPrivate(private))

    def set_watching(self, watching: bool) -> None:
        def change(membership: Membership) -> None:
            membership.wish = Wish.WATCH if watching else Wish.QUEUE
            membership.sit()

        self.in_room(change)

    def choose(self, level: Level, now: bool = False, rules: Rules | None = None) -> None:
        self.chosen = level
        self.in_room(lambda membership: membership.choose(PackedLevel(level), now, rules))

    def kick(self, member: str) -> None:
        self.tell(rooms.Kick(member))

    def pass_host(self, member: str | None = None) -> None:
        self.tell(rooms.PassHost(member))

    def emote(self, local_seat: int, gesture: Gesture, swell: int = 0) -> None:
        if (seat := self._machine.steering.seats.get(local_seat)) is None:
            return
        emote = Emote(seat, gesture, swell)
        if self._breaths[local_seat].allows(emote, time.perf_counter()):
            self._machine.emotes.append(emote)
            self.tell(emote)

    def take_emotes(self) -> list[Emote]:
        return _take(self._machine.emotes)

    def take_news(self) -> list[News]:
        return _take(self._machine.news)

    def tell(self, message: Message) -> None:
        self.in_room(lambda membership: membership.send(message))

    def in_room(self, job: Callable[[Membership], None]) -> None:
        self._call(lambda: job(membership) if (membership := self.membership) else None)

    async def serve(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_browsing)
            while True:
                await self._wake.wait()
                self._wake = trio.Event()
                while self._plan:
                    (number, plan), self._plan = self._plan, None
                    await self._follow(number, plan)

    async def left(self) -> None:
        while self.visiting:
            await trio.sleep(0.005)

    @cached_property
    def _orphan(self) -> tickets.Ticket | None:
        return next((ticket for ticket in tickets.orphans() if ticket.addresses), None)

    def _embark(self, plan: Plan | None) -> None:
        self.setback, self._wants_in = None, plan is not None
        self._plans += 1
        self._expects_to_host = False
        self._call(partial(self._replan, self._plans, plan))

    def _replan(self, number: int, plan: Plan | None) -> None:
        self._plan = (number, plan)
        if self._visit:
            self._visit.leave()
        self._wake.set()

    async def _follow(self, number: int, plan: Plan | None) -> None:
        while plan and not self._plan:
            visit = self._visit = Visit(self._machine, self._home)
            self._visit_number = number
            setback, plan = await visit.run(plan), visit.next_plan
            if number == self._plans:
                self.setback = setback
        self._visit, self._plans_over = None, number
        self._machine.changed()

    async def _keep_browsing(self) -> None:
        while True:
            with trio.CancelScope() as self._browsing:
                if browser := self._browser:
                    await browser.run()
                await trio.sleep_forever()


def _take(waiting: deque[Item]) -> list[Item]:
    return [waiting.popleft() for _ in range(len(waiting))]
