"""Being in one room: what we tell its relay, and what follows here from what the relay says."""

import logging
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from client.session import news
from client.session.feed import Feed
from client.session.hosting import Hosting
from client.session.news import News
from client.session.own_relay import OwnRelay
from client.session.recollection import Recollection
from client.session.run import PackedLevel, Run
from client.session.steering import Steering
from client.words import _
from levels import loader
from levels.faults import LevelError
from levels.schema import Level
from protocol import rooms
from protocol.control import Attach, Route
from protocol.invites import Address, Invite, plain_line
from protocol.messages import Message
from protocol.packets import Events, LevelFile, Snapshot
from protocol.rooms import Emote, Guest, LevelCard, RoomState, Wish, level_digest, member_id
from protocol.showdown import Rules
from protocol.transport.capture import Capture
from protocol.transport.uplink import Uplink
from protocol.vocabulary import MAX_SEATS

KEPT_FILES = 4
KEPT_LINES = 32  # of news, or of emotes, while nobody takes them

log = logging.getLogger(__name__)


class Room(NamedTuple):
    state: RoomState
    me: str
    invite: Invite
    chosen: Level | None
    reconnecting: bool = False

    @property
    def hosting(self) -> bool:
        return self.state.host == self.me

    @property
    def urls(self) -> tuple[str, ...]:
        """Of its relay, and then of those that it would move to."""
        here = [self.invite.address.url] if self.invite.address else []
        return (*here, *(heir.url for heir in self.state.heirs))


@dataclass
class Machine:
    """What this client brings to any room."""

    feed: Feed
    hosting: Hosting
    steering: Steering
    route: Route
    capture: Capture | None
    changed: Callable[[], None]
    relay: OwnRelay = field(default_factory=OwnRelay)
    name: str = ""
    room: Room | None = None
    next_run: Run | None = None  # one to play alone, started while we were still leaving
    news: deque[News] = field(default_factory=lambda: deque(maxlen=KEPT_LINES))
    emotes: deque[Emote] = field(default_factory=lambda: deque(maxlen=KEPT_LINES))


class Membership:
    def __init__(self, machine: Machine) -> None:
        self.key = secrets.token_hex(16)
        self.id = member_id(self.key)
        self.wish = Wish.SEAT
        self.founding = False
        self.state: RoomState | None = None
        self.uplink: Uplink | None = None  # by which we are in the room just now
        self.parting: Uplink | None = None  # to a relay that is closing, and still carries play
        self.machine, self.relay = machine, machine.relay
        self._ended = False
        self._files: dict[str, bytes] = {}
        self._levels: dict[str, PackedLevel | None] = {}  # None for one that is not a level
        self._told: set[object] = set()  # to this uplink
        self._recollection = Recollection()

    def guest(self, address: Address) -> Guest:
        own, machine = self.relay.listening, self.machine
        keeper = own.keeper if own and own.address == address else ""
        return Guest(self.key, machine.name, machine.hosting.players, self.wish, keeper)

    def files(self) -> list[LevelFile]:
        """Those that a relay needs in order to rebuild the room."""
        state = self.state
        cards = (state.chosen, state.run.level if state.run else None) if state else ()
        return [LevelFile(file.packed) for card in cards if (file := self._level(card))]

    def send(self, *messages: Message) -> None:
        if uplink := self.uplink:
            for message in messages:
                uplink.send(message)

    def sit(self) -> None:
        watching = self.wish is Wish.WATCH
        self.send(rooms.Sit(self.machine.name, self.machine.hosting.players, watching))

    def choose(self, file: PackedLevel, now: bool, rules: Rules | None = None) -> None:
        self.send(LevelFile(file.packed), rooms.Choose(file.card, now, rules))

    def receive(self, uplink: Uplink, message: Message) -> None:
        """A state from a new uplink means that it has been let in."""
        machine = self.machine
        match message:
            case _ if self._ended:
                pass
            case LevelFile():
                kept = list(self._files.items())[1 - KEPT_FILES :]
                self._files = dict([*kept, (level_digest(message.packed), message.packed)])
            case RoomState() if message.person(self.id):
                self._follow(uplink, message)
            case _ if uplink not in (self.uplink, self.parting):
                pass
            case Snapshot():
                machine.feed.add_snapshot(message)
            case Events():
                machine.feed.add_events(message)
            case Emote() if message.seat not in machine.steering.seats.values():
                machine.emotes.append(message)
            case rooms.Denied():
                log.debug("the relay did not allow %r", message.detail)

    def drop(self) -> None:
        """The uplink has gone. Our own hostd plays on, if it was the host."""
        self.uplink = None
        if room := self.machine.room:
            self.machine.room = room._replace(reconnecting=True)

    def attach(self) -> None:
        """Sends our hostd to the relay that we are at."""
        machine = self.machine
        if self.uplink and self.state:
            url, code = self.uplink.address.url, self.state.code
            machine.hosting.attach(Attach(url, code, self.key, machine.route))

    def carrier(self) -> Uplink | None:
        """The link that the host's snapshots are coming by, and so that reaches it."""
        moved = self.uplink and self.state and self.machine.feed.epoch >= self.state.epoch
        return self.uplink if moved else self.parting or self.uplink

    def end(self) -> None:
        machine = self.machine
        self._ended = True
        if self.state:
            machine.feed.change_history(0, machine.next_run)
            machine.room = machine.next_run = self.uplink = self.parting = None
            machine.hosting.detach()
            machine.steering.seat({each.seat: each.seat for each in machine.hosting.players})
            machine.changed()

    def refresh(self) -> None:
        """Brings this machine into line with the room, and tells the relay what it lacks."""
        machine, state = self.machine, self.state
        if state is None or self._ended:
            return
        feed, running = machine.feed, state.run
        if not self.parting:  # or the old epoch is still being played
            feed.epoch = max(feed.epoch, state.epoch)
        if running is None:
            feed.run = None
        elif not (feed.run and feed.run.id == running.id):
            file = self._level(running.level)
            feed.run = Run(running.id, running.number, file, machine.steering) if file else None
        if running and (run := feed.run):
            run.number, run.paused, run.failure = running.number, running.paused, None
            run.result, run.match = running.result, running.match
        for result in state.clears:
            feed.add_clear(result)
            self._told.add(result)
        machine.hosting.set_reigning(feed.run if state.host == self.id else None)
        machine.steering.seat(state.seats_of(self.id))

        own = self.relay.listening
        spare: list[Message] = [rooms.Spare(own.address.port)] if own and state.spawned else []
        for message in spare + [*feed.clears.values()][-rooms.KEPT_CLEARS :]:
            if self.uplink and message not in self._told:
                self._told.add(message)
                self.send(message)

    def _follow(self, uplink: Uplink, state: RoomState) -> None:
        machine, before, admitted = self.machine, self.state, uplink is not self.uplink
        if before is None:
            machine.next_run = None
            machine.feed.clears = {}  # those made alone are not the room's
            if not self.founding:
                machine.feed.change_history(state.epoch)
        else:
            machine.news += news.between(before, state, self.id)
        if admitted:
            self._recollection = Recollection(before)
        lacking, state = self._recollection.lacking(state), self._recollection.complete(state)
        self.state, self.uplink = state, uplink
        if admitted:
            self._told = set()
            self.sit()  # which may have changed while we were knocking
            self.send(*lacking)
            if not self.parting:
                self.attach()
        # A whole sofa may go with the relay, so the next few to arrive keep a spare as well.
        early = self.id in [person.id for person in state.members if not person.away][:MAX_SEATS]
        if state.spawned and (early or state.seats_of(self.id)) and uplink.local_host:
            self.relay.start(uplink.local_host)
        self.refresh()
        own, chosen = self.relay.listening, self._level(state.chosen)
        public = own.public if own and own.address == uplink.address else uplink.address
        machine.room = Room(
            state, self.id, Invite(public, state.code), chosen.level if chosen else None
        )
        machine.changed()

    def _level(self, card: LevelCard | None) -> PackedLevel | None:
        if card is None or not (card.digest in self._levels or card.digest in self._files):
            return None
        if card.digest not in self._levels:
            self._levels = dict(list(self._levels.items())[1 - KEPT_FILES :])
            packed = self._files[card.digest]
            try:
                self._levels[card.digest] = PackedLevel(loader.unpack(packed), packed)
            except LevelError as error:
                self._levels[card.digest] = None
                text = _("The host's level cannot be played ({reason}).")
                reason = plain_line(error.faults[0].describe("level"), 120)
                self.machine.news.append(News(text.format(reason=reason)))
        self._levels[card.digest] = self._levels.pop(card.digest)  # the last to be forgotten
        return self._levels[card.digest]
