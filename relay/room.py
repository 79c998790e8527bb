"""One room's rules: what its members may ask, and what they are told. It is handed the time."""

import logging
import math
from collections import deque
from collections.abc import Callable

from protocol import control, messages, rooms
from protocol.control import Result
from protocol.invites import Address, plain_line, plain_name
from protocol.messages import Message
from protocol.rooms import Denial, Denied, Guest, Listing, RoomState, Wish, member_id
from protocol.vocabulary import MAX_SEATS
from relay import limits, vigil
from relay.limits import Bucket
from relay.peer import Peer
from relay.programme import Programme
from relay.roster import Member, Roster
from relay.succession import Succession

PRESENCE_S = 0.25
PINGS_S = 1.0
TELLING_S = 0.001  # for each member, between one state and the next: a crowd's is long
NO_NAME = "?"

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self, code: str, secret: str, spawned: bool, now: float, store: Callable[[Result], None]
    ) -> None:
        self.code, self.secret, self.opened = code, secret, now
        self.network = ""  # of whoever opened it
        self.private = self.quick = False
        self.roster, self.programme = Roster(), Programme()
        self.succession = Succession(code, self.roster, self.programme)
        self.banned: deque[str] = deque(maxlen=rooms.KEPT_BANS)
        self.banned_networks: deque[str] = deque(maxlen=rooms.KEPT_BANS)
        self.audience: list[Peer] = []  # of snapshots: the host's client has its own
        self._spawned, self._store = spawned, store
        self._leaving: list[Member] = []  # they wait for a handover
        self._emotes = [Bucket(limits.EMOTES) for _ in range(MAX_SEATS)]
        self._level_changes = Bucket(limits.LEVEL_CHANGES)
        self._told: RoomState | None = None
        self._untold = False
        self._tell_at = self._presence_at = self._pings_at = -math.inf

    def admit(self, peer: Peer, guest: Guest, keeper: bool, member: Member | None = None) -> Member:
        """As a new member, or as one that was here before. Call `settle` afterwards."""
        if member is None:
            member = Member(member_id(guest.key), "", watching=guest.wish is Wish.WATCH)
            self.roster.members[member.id] = member
        if member.client:
            self.part(member.client, Denied(Denial.REPLACED))
        member.name, member.players = plain_name(guest.name) or NO_NAME, guest.players
        member.client, member.away_since, member.keeper = peer, None, keeper
        peer.room, peer.member, self._told = self, member, None
        log.info("%s: %s is here, from %s", self.code, member.name, peer.host)
        return member

    def admit_hostd(self, peer: Peer, member: Member, now: float) -> None:
        if member.hostd:
            self.part(member.hostd, Denied(Denial.REPLACED))
            if member is self.succession.host:
                self.succession.favour(member, now)
        member.hostd, peer.room, peer.member = peer, self, member
        self.settle(now)
        if peer is not self.succession.hostd or not self.programme.run:
            peer.send(control.Stop())  # it may have been hosting where we could not hear

    def part(self, peer: Peer, last: Message | None = None) -> None:
        """The connection is no longer this room's. Call `settle` afterwards."""
        if member := peer.member:
            if peer is member.hostd:
                member.hostd = None
            elif peer is member.client:
                member.client = None
        peer.room, peer.member, peer.seats = None, None, b""
        if last:
            peer.part_with(last)

    def lose(self, peer: Peer, now: float) -> None:
        member = peer.member
        if member and peer is member.client and member.away_since is None:
            member.away_since = now
            log.info("%s: %s has dropped", self.code, member.name)
        self.part(peer)
        self.settle(now)

    def close(self, last: Message) -> None:
        for member in [*self.roster, *self._leaving]:
            self._remove(member, last)

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        member = peer.member
        assert member
        if peer is member.hostd:
            self._from_hostd(peer, message)
        elif member in self._leaving:
            return None
        elif isinstance(message, rooms.Emote):
            return self._emote(peer, message, now)
        elif not self._from_member(peer, member, message, now) and not (
            member is self.succession.host and self._from_host(peer, message, now)
        ):
            return peer.send(Denied(Denial.NOT_ALLOWED, type(message).__name__))
        return self.settle(now)

    def watch(self, now: float) -> None:
        changed = self.succession.watch(now)
        if now >= self._presence_at:
            self._presence_at = now + PRESENCE_S
            for member in vigil.check_presence(self.roster, now):
                news = "is back" if member.present else "has fallen silent"
                log.info("%s: %s %s", self.code, member.name, news)
                changed = True
            changed |= self.succession.hostd is None
        if now >= self._pings_at:
            self._pings_at, changed = now + PINGS_S, True
            vigil.measure_pings(self.roster, self.succession, now)
            for member in vigil.expired(self.roster, now):
                log.info("%s: %s did not come back", self.code, member.name)
                self._remove(member, Denied(Denial.UNREACHABLE))
        if changed:
            self.settle(now)
        elif self._untold:
            self._tell(now)

    def settle(self, now: float) -> None:
        """Draws every consequence of what has changed, and tells whoever should know."""
        roster, succession = self.roster, self.succession
        if not succession.abdicating:
            while self._leaving:
                self._remove(self._leaving.pop(), Denied(Denial.CLOSED))
        roster.reseat()
        waited_for = [member for member in roster.seated if member.present]
        if self.programme.chosen and waited_for and all(member.ready for member in waited_for):
            self._begin(self.programme.chosen)
        succession.settle(now)
        for member in roster:
            if member.client:
                member.client.seats = bytes(roster.seats_of(member))
        self.audience = [m.client for m in roster if m.client and m is not succession.host]
        self._untold = True
        self._tell(now)

    def listing(self, now: float) -> Listing | None:
        """None for a room that is not to be listed."""
        host, run, roster = self.succession.host, self.programme.run, self.roster
        people = sum(member.present for member in roster)
        if self.private or not host or not people:
            return None
        level = run.level if run else self.programme.chosen
        counts = len(roster.seats), len(roster.queue), people
        age_s = int(now - self.opened)
        return Listing(self.code, host.name, level, run is not None, *counts, self.quick, age_s)

    def state(self, now: float) -> RoomState:
        roster, succession, programme = self.roster, self.succession, self.programme
        better = vigil.better_host(roster, succession, now)
        host, standby, better_id = (
            m.id if m else None for m in (succession.host, succession.standby, better)
        )
        heirs = succession.heirs() if self._spawned else []
        return RoomState(
            code=self.code,
            secret=self.secret,
            private=self.private,
            quick=self.quick,
            epoch=succession.epoch,
            host=host,
            standby=standby,
            better_host=better_id,
            members=tuple(member.person() for member in roster),
            seats=tuple(occupant for _, occupant in sorted(roster.seats.items())),
            spawned=self._spawned,
            heirs=tuple(rooms.Heir(heir.id, heir.spare or "") for heir in heirs),
            chosen=programme.chosen,
            run=programme.run,
            runs=programme.runs,
            trouble=programme.trouble,
            clears=tuple(programme.clears),
            banned=tuple(self.banned),
        )

    def _tell(self, now: float) -> None:
        if now < self._tell_at and self._told:
            return
        self._untold = False
        if (state := self.state(now)) != self._told:
            self._told, self._tell_at = state, now + TELLING_S * len(state.members)
            frame = messages.encode(state)
            for member in self.roster:
                if member.client:
                    self.programme.supply(member.client)
                    member.client.send_frame(frame)

    def _from_hostd(self, hostd: Peer, message: Message) -> None:
        if hostd is not self.succession.hostd:
            return
        match message:
            case control.Stopped():
                self.succession.stopped(hostd)
            case Result():
                self._record(message, from_host=True)
            case control.Refused() if not self.succession.snapshots:
                self.programme.end(plain_line(message.reason, control.MAX_SENTENCE))
                log.warning("%s: the level was refused: %s", self.code, self.programme.trouble)

    def _from_member(self, peer: Peer, member: Member, message: Message, now: float) -> bool:
        match message:
            case rooms.Sit():
                member.name = plain_name(message.name) or NO_NAME
                if member.watching and not message.watching:
                    self.roster.send_to_the_end(member)
                member.players, member.watching = message.players, message.watching
            case rooms.SetReady():
                member.ready = message.ready
            case rooms.Spare():
                member.spare = Address(peer.host, message.port).url
            case Result():
                self._record(message, from_host=False)
            case rooms.Leave():
                log.info("%s: %s has left", self.code, member.name)
                if member is self.succession.host and self.succession.pass_to(None, now):
                    self._leaving.append(member)
                else:
                    self._remove(member, Denied(Denial.CLOSED))
            case _:
                return False
        return True

    def _from_host(self, peer: Peer, message: Message, now: float) -> bool:
        programme = self.programme
        match message:
            case rooms.Choose():
                if not (self._level_changes.take(now) and programme.file(message.level, peer)):
                    return False
                programme.choose(message.level)
                if message.now:
                    self._begin(message.level)
            case control.Stop():
                programme.end()
            case control.SetPaused():
                programme.set_paused(message.paused)
            case rooms.SetPrivate():
                self.private = message.private
            case rooms.PassHost():
                heir = self.roster.members.get(message.member or "")
                return bool(heir or not message.member) and self.succession.pass_to(heir, now)
            case rooms.Kick() if member := self.roster.members.get(message.member):
                if member is peer.member:
                    return False
                self._kick(member)
            case _:
                return False
        return True

    def _begin(self, card: rooms.LevelCard) -> None:
        last = self.programme.run
        if self.programme.runs and not (last and last.level == card and not last.result):
            self.roster.rotate()  # a second try at the same level is nobody's new turn
        for member in self.roster:
            member.ready = False
        self.programme.begin(card)
        log.info("%s: %s starts", self.code, plain_line(card.id, 100))

    def _record(self, result: Result, from_host: bool) -> None:
        if self.programme.record(result, from_host):
            log.info("%s: %s was cleared", self.code, plain_line(result.level_id, 100))
            self._store(result)

    def _emote(self, peer: Peer, emote: rooms.Emote, now: float) -> None:
        if emote.seat in peer.seats and self._emotes[emote.seat].take(now):
            frame = messages.encode(emote)
            for member in self.roster:
                if member.client:
                    member.client.send_frame(frame)

    def _kick(self, member: Member) -> None:
        log.info("%s: %s was put out", self.code, member.name)
        network = member.client.network if member.client else None
        self.banned.append(member.id)
        self._remove(member, Denied(Denial.KICKED))
        # An address that others here share says nothing of who is knocking.
        if network and all(not m.client or m.client.network != network for m in self.roster):
            self.banned_networks.append(network)

    def _remove(self, member: Member, last: Message) -> None:
        for peer in filter(None, (member.client, member.hostd)):
            self.part(peer, last)
        self.roster.members.pop(member.id, None)
