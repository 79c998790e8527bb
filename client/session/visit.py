"""One stay in a room: finding it or opening it, being in it, and leaving it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

import trio

from client.session import setbacks, tickets
from client.session.browser import Browser, FoundRoom
from client.session.membership import Machine, Membership
from client.session.run import Run
from client.session.setbacks import Setback
from client.session.tether import Tether
from protocol import rooms
from protocol.invites import Address, Invite
from protocol.messages import Message
from protocol.packets import LevelFile
from protocol.rooms import Denial, Listing, Wish, member_id
from protocol.transport.discovery import EVERY_INTERFACE
from protocol.vocabulary import MAX_SEATS

GLANCE_S = 0.3  # at the LAN, before deciding that nothing is there: two queries' worth
SEARCH_S = 2.5  # for a room that somebody has named
POLL_S = 0.02
MAX_REDIRECTS = 4
FAREWELL_S = 1.5  # for the relay to hand over and let us go
CHORES_S = 0.1

Plan = Callable[["Visit"], Awaitable[Setback | None]]


class Sought(NamedTuple):
    """The kind of room that quick play looks for."""

    level_id: str | None = None  # if no other will do
    showdown: bool = False

    def suits(self, listing: Listing) -> bool:
        """Never a ranked match, which a newcomer could only watch."""
        level_suits = self.level_id in (None, listing.level and listing.level.id)
        return level_suits and listing.showdown == self.showdown and not listing.ranked

    def still_wanted(self, state: rooms.RoomState) -> bool:
        """Whoever waits alone may go on to something else, and is not to be taken from it."""
        level = state.run.level if state.run else state.chosen
        return state.showdown == self.showdown and self.level_id in (None, level and level.id)


class Visit:
    """Each way in returns only when the stay is over, with the reason unless we chose to leave."""

    def __init__(self, machine: Machine, home: Address | None) -> None:
        self.membership: Membership
        self.next_plan: Plan | None = None
        self._machine, self._home = machine, home
        self._tether: Tether
        self._nursery: trio.Nursery
        self._scope = trio.CancelScope()
        self._begun = self._seeking = False

    async def run(self, plan: Plan) -> Setback | None:
        setback = None
        async with trio.open_nursery() as self._nursery:
            self.membership = Membership(self._machine)
            self._tether, self._begun = Tether(self.membership, self._nursery), True
            self._nursery.start_soon(self._do_chores)
            with self._scope:
                setback = await plan(self)
            tickets.tear_up(self.membership.key)
            self.membership.end()
            await self.membership.relay.close()
            self._nursery.cancel_scope.cancel()
        return None if self._tether.leaving else setback

    @property
    def current(self) -> Membership | None:
        """While we are in the room."""
        return self.membership if self._begun and self._machine.room else None

    def leave(self) -> None:
        if not self._begun or self.membership.uplink is None:
            self._scope.cancel()
        elif not self._tether.leaving:
            self.membership.send(rooms.Leave())
            self._scope.deadline = trio.current_time() + FAREWELL_S
        if self._begun:
            self._tether.leaving = True

    async def host(
        self, relay: Address | None, private: bool = False, reuse: bool = True, quick: bool = False
    ) -> Setback | None:
        create = partial(self._create, private, quick)
        if relay:
            return await self._stay(Invite(relay, None), create)
        if reuse and self._on_lan:
            browser = self._browse(Browser(self._machine.route))
            await trio.sleep(GLANCE_S)
            if browser.relays and not self.membership.relay.port:  # or phones are using it
                await self.membership.relay.close()  # it may have been started in advance
            for address in browser.relays:
                setback = await self._stay(Invite(address, None), create)
                if self.membership.state:
                    return setback
        host = self._machine.route.bind or EVERY_INTERFACE
        self.membership.relay.start(host)
        if (own := await self.membership.relay.wait()) is None:
            return setbacks.no_relay(host)
        return await self._stay(Invite(own.address, None), create)

    async def join(self, invite: Invite, wish: Wish) -> Setback | None:
        self.membership.wish = wish
        if invite.code is None:
            return await self._join_any(invite)
        held = [each for each in tickets.orphans() if each.code == invite.code][:MAX_SEATS]
        # A watcher who took a held seat back would give it up, and drop whoever hangs from it.
        keys = () if wish is Wish.WATCH else tuple(ticket.key for ticket in held)
        known = [invite.address, *(address for ticket in held for address in ticket.addresses)]
        tried: dict[Address, Setback | None] = {}

        async def attempt(address: Address) -> bool:
            """True if there is no use in looking further."""
            if address in tried:
                return False
            request = partial(self._join, invite.code or "", keys)
            setback = tried[address] = await self._stay(invite._replace(address=address), request)
            definite = setback and setback.cause in (Denial.FULL, Denial.KICKED, Denial.GUESSING)
            return bool(self.membership.state or definite)

        for address in filter(None, known):
            if await attempt(address):
                return tried[address]
        first = tried.get(invite.address) if invite.address else None
        # A room moves to another machine when its relay's goes, and its invite outlives that.
        moved = first and first.cause in (Denial.NOBODY_THERE, Denial.UNREACHABLE, Denial.CLOSED)
        if invite.address and not (moved and self._on_lan and not invite.address.is_loopback):
            return first
        browser = self._browse(Browser(self._machine.route, self._home))
        give_up_at = trio.current_time() + SEARCH_S
        while trio.current_time() < give_up_at:
            await trio.sleep(POLL_S)
            for address in browser.relays:
                if await attempt(address):
                    return tried[address]
        others = (each for each in browser.setbacks.values() if each.cause is Denial.VERSION)
        return first or next(others, None) or setbacks.not_found(invite)

    async def quick_play(
        self, sought: Sought, refused: frozenset[str] = frozenset()
    ) -> Setback | None:
        """`refused` has the codes of rooms that look open, and would not have us."""
        self._seeking = True
        browser = self._browse(Browser(self._machine.route, self._home))
        await trio.sleep(GLANCE_S * (3 if self._home else 1))
        for room in self._open_rooms(browser, sought, refused):
            setback = await self._stay(room.invite, partial(self._join, room.listing.code, ()))
            if self.membership.state:
                return setback
            refused |= {room.listing.code}
        self._nursery.start_soon(self._look_for_company, browser, sought, refused)
        relay = self._home if self._home in browser.relays else None
        return await self.host(relay, quick=sought.level_id is None)

    @property
    def _on_lan(self) -> bool:
        return not Address(self._machine.route.bind or EVERY_INTERFACE, 0).is_loopback

    def _browse(self, browser: Browser) -> Browser:
        """Until we are let in, and have company."""

        async def run() -> None:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(browser.run)
                while not (state := self.membership.state) or self._waiting_alone(state):
                    await trio.sleep(CHORES_S)
                nursery.cancel_scope.cancel()

        self._nursery.start_soon(run)
        return browser

    def _waiting_alone(self, state: rooms.RoomState) -> bool:
        return self._seeking and not state.private and len(state.members) == 1

    async def _join_any(self, invite: Invite) -> Setback | None:
        assert invite.address
        browser = self._browse(Browser(self._machine.route, invite.address, lan=False))
        while not (browser.relays or browser.setbacks):
            await trio.sleep(POLL_S)
        if not browser.rooms:
            return browser.setbacks.get(invite.address) or setbacks.not_found(invite)
        return await self.join(browser.rooms[0].invite, self.membership.wish)

    def _open_rooms(
        self, browser: Browser, sought: Sought, refused: frozenset[str]
    ) -> list[FoundRoom]:
        """The oldest first."""
        free = MAX_SEATS - len(self._machine.hosting.players)
        fitting = (
            room
            for room in browser.rooms
            if room.listing.seats <= free
            and room.listing.code not in refused
            and sought.suits(room.listing)
        )
        return sorted(fitting, key=lambda room: -room.listing.age_s)

    async def _look_for_company(
        self, browser: Browser, sought: Sought, refused: frozenset[str]
    ) -> None:
        """Two who ask for quick play at once open a room each, and one of them gives way.

        That is the one whom any level will do, or else the one with the higher code.
        """
        while (state := self.membership.state) is None or self._waiting_alone(state):
            looking = state and sought.still_wanted(state)
            for _, other in self._open_rooms(browser, sought, refused) if looking else ():
                assert state
                gives_way = (other.quick, other.code) > (state.quick, state.code)
                if other.code != state.code and not (other.people == 1 and gives_way):
                    self.next_plan = partial(Visit.quick_play, sought=sought, refused=refused)
                    if run := self._machine.feed.run:  # there is play to be had on the way
                        self._machine.next_run = Run.alone(run.file, self._machine.steering)
                        self._machine.next_run.match = run.match
                    return self.leave()
            await trio.sleep(GLANCE_S)
        return None

    def _create(self, private: bool, quick: bool, address: Address) -> list[Message]:
        feed, guest = self._machine.feed, self.membership.guest(address)
        create = partial(rooms.Create, guest, private, quick, max(1, feed.epoch), feed.tick or 0)
        self.membership.founding = True
        if (run := feed.run) is None or run.failure:
            return [create()]
        running = rooms.Running(
            run.number, run.id, run.file.card, run.paused, run.result, run.match
        )
        return [LevelFile(run.file.packed), create(running)]

    def _join(self, code: str, former_keys: tuple[str, ...], address: Address) -> list[Message]:
        return [rooms.Join(self.membership.guest(address), code, former_keys)]

    async def _stay(
        self, invite: Invite, request: Callable[[Address], Sequence[Message]]
    ) -> Setback | None:
        ending: rooms.Denied | Address | None = invite.address
        for _ in range(MAX_REDIRECTS):
            if isinstance(ending, Address) and not self.membership.state:
                invite = invite._replace(address=ending)
                ending = await self._tether.knock(ending, request(ending))
        if self.membership.state and ending:
            ending = await self._tether.hold_on(ending)
            invite = self._machine.room.invite if self._machine.room else invite
        if isinstance(ending, rooms.Denied):
            return setbacks.denied(ending, invite)
        return setbacks.lost(invite)

    async def _do_chores(self) -> None:
        """Announces our spare relay once it listens, and keeps the seat's ticket up to date."""
        membership, issued, renew_at = self.membership, None, 0.0
        while True:
            await trio.sleep(CHORES_S if issued else POLL_S)
            if not ((room := self._machine.room) and room.invite.address):
                continue
            membership.refresh()
            urls = room.urls
            if urls != issued or trio.current_time() >= renew_at:
                issued, renew_at = urls, trio.current_time() + tickets.RENEW_S
                await trio.to_thread.run_sync(self._renew_ticket, room.state, urls)

    def _renew_ticket(self, state: rooms.RoomState, urls: tuple[str, ...]) -> None:
        tickets.issue(state.code, self.membership.key, urls)
        if self._machine.room is None:  # we left while the disk was busy
            tickets.tear_up(self.membership.key)
        for ticket in tickets.orphans():
            if ticket.code == state.code and not state.person(member_id(ticket.key)):
                tickets.tear_up(ticket.key)
