"""One room: who comes and goes, what follows, and what they are told. It is handed the time."""

import logging
import math
from collections import deque
from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from protocol import control, messages, rooms
from protocol.control import Result, Round
from protocol.invites import plain_line
from protocol.messages import Message
from protocol.rooms import Denial, Denied, Guest, Listing, RoomState, Wish, member_id
from protocol.shouts import WINDOW_S, Breath
from protocol.showdown import Match
from protocol.vocabulary import MAX_SEATS
from relay import election, limits, vigil
from relay.limits import Bucket
from relay.peer import DeniedError, Peer
from relay.programme import MAX_LEVEL_ID, Programme
from relay.roster import Member, Roster
from relay.succession import Succession

PRESENCE_S = 0.25
PINGS_S = 1.0
TELLING_S = 0.001  # for each member, between one state and the next: a crowd's is long

log = logging.getLogger(__name__)


class Store(Protocol):
    """Each is given its subject once, and again whenever the room is rebuilt."""

    def keep(self, result: Result, doubt: str | None, names: Mapping[int, str]) -> None: ...

    def keep_match(self, match: Match) -> None: ...


class Room:
    def __init__(
        self,
        code: str,
        secret: str,
        spawned: bool,
        now: float,
        store: Store,
    ) -> None:
        self.code, self.secret, self.opened = code, secret, now
        self.network = ""  # of whoever opened it
        self.private = self.quick = False
        self.recalling_until = -math.inf  # rebuilt: a member may know of rounds that it does not
        self.kept_match: str | None = None  # the last that needs no more storing
        self.roster, self.programme = Roster(), Programme()
        self.succession = Succession(code, self.roster, self.programme, spawned)
        self.banned: deque[str] = deque(maxlen=rooms.KEPT_BANS)
        self.audience: list[Peer] = []  # of snapshots: the host's client has its own
        self.level_changes = Bucket(limits.LEVEL_CHANGES)
        self._banned_networks: deque[str] = deque(maxlen=rooms.KEPT_BANS)
        self._spawned, self._store = spawned, store
        self._breaths = [Breath(WINDOW_S - limits.SHOUT_SLACK_S) for _ in range(MAX_SEATS)]
        self._clears = Bucket(limits.CLEARS)
        self._seats_seen: set[int] = set()  # taken at any time in the present run
        self._told: RoomState | None = None
        self._untold = False
        self._tell_at = self._presence_at = self._pings_at = -math.inf

    @property
    def can_pause(self) -> bool:
        match = self.programme.match
        return match is None or match.can_pause(len(self.roster.members))

    def bars(self, peer: Peer, *ids: str) -> bool:
        """Whether somebody who goes by these ids was put out. A ban by address spares members."""
        if any(id_ in self.banned for id_ in ids):
            return True
        return peer.network in self._banned_networks and self.roster.members.keys().isdisjoint(ids)

    def admit(self, peer: Peer, guest: Guest, keeper: bool, now: float) -> Member:
        """As a new member, or as one that was here before. Call `settle` afterwards."""
        id_ = member_id(guest.key)
        if (member := self.roster.members.get(id_)) is None:
            self._make_space()
            member = self.roster.members[id_] = Member(id_)
        if member.client:
            self.part(member.client, Denied(Denial.REPLACED))
        self.roster.sit(member, guest.name, guest.players, guest.wish is Wish.WATCH)
        member.client, member.network, member.keeper = peer, peer.network, keeper
        member.away_since, member.steady_since, member.leaving = None, now, False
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
            self.succession.stop_waiting_for(member, now)
        self.part(peer)
        self.settle(now)

    def close(self, last: Message) -> None:
        for member in self.roster:
            self._remove(member, last)

    def kick(self, member: Member) -> None:
        log.info("%s: %s was put out", self.code, member.name)
        self.banned.append(member.id)
        self._remove(member, Denied(Denial.KICKED))
        # An address that others here share says nothing of who is knocking.
        if member.network and all(each.network != member.network for each in self.roster):
            self._banned_networks.append(member.network)

    def begin(self) -> None:
        """Starts the chosen level, or match."""
        card, rules, last = self.programme.chosen, self.programme.rules, self.programme.run
        assert card
        if self.programme.binding or (rules and not rules.can_begin(len(self.roster.seats))):
            return
        finished = last and (last.result or (last.match and last.match.over))
        if self.programme.runs and not (last and last.level == card and not finished):
            self.roster.rotate()  # a second try at the same level is nobody's new turn
        for member in self.roster:
            member.ready = False
        self.programme.begin(Match.begin(rules, self.roster.entrants()) if rules else None)
        self._seats_seen = set()
        log.info("%s: %s starts", self.code, card.id)

    def next_round(self, card: rooms.LevelCard, after: str, peer: Peer) -> None:
        """It may be asked for twice, by an old host and a new one."""
        programme = self.programme
        run, match = programme.run, programme.match
        due = run and run.id == after and match and match.round_of(after) and not match.over
        if match and due:
            programme.begin_round(card, peer, match.lined_up(self.roster.entrants()))

    def score(self, played: Round) -> None:
        host = self.succession.host
        self.programme.score(
            replace(played, hosts=tuple(self.roster.seats_of(host) if host else ()))
        )

    def recall(self, played: Round, member: Member, now: float) -> None:
        """A round that the last relay scored. If it is ranked, only a host's word will do."""
        trusted = member is self.succession.host or not self.programme.binding
        if trusted and now < self.recalling_until:
            self.programme.add_round(played)

    def record(self, result: Result, now: float, from_host: bool) -> None:
        """Only the host can end the run, but a clear from elsewhere is kept."""
        awaited = from_host and self.programme.finish(result)
        if self.programme.is_news(result) and (awaited or self._clears.take(now)):
            self.programme.record(result)
            log.info("%s: %s was cleared", self.code, plain_line(result.level_id, MAX_LEVEL_ID))
            strangers = awaited and not self._seats_seen.issuperset(result.seats)
            doubt = "it has a seat that the room did not" if strangers else None
            players = self.roster.entrants() if awaited else []  # others may have sat there then
            self._store.keep(result, doubt, {it.seat: it.name for it in players})

    def emote(self, peer: Peer, emote: rooms.Emote, now: float) -> None:
        if emote.seat in peer.seats and self._breaths[emote.seat].allows(emote, now):
            frame = messages.encode(emote)
            for member in self.roster:
                if member.client:
                    member.client.send_frame(frame)

    def watch(self, now: float) -> None:
        changed = self.succession.watch(now)
        if now >= self._presence_at:
            self._presence_at = self._next(now, PRESENCE_S)
            for member in vigil.check_presence(self.roster, now):
                news = "is back" if member.present else "has fallen silent"
                log.info("%s: %s %s", self.code, member.name, news)
                changed = True
            changed |= self.succession.hostd is None
        if now >= self._pings_at:
            self._pings_at, changed = self._next(now, PINGS_S), True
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
        for member in roster:
            if member.leaving and not succession.awaits_handover_from(member):
                self._remove(member, Denied(Denial.CLOSED))
        roster.reseat(newcomers=not self.programme.binding)
        self._follow_match()
        if not self.can_pause:  # somebody has come to a match that was paused alone
            self.programme.set_paused(False)
        deciders = filter(None, [*roster.seated, succession.host] if roster.seats else [])
        waited_for = [member for member in deciders if member.away_since is None]
        if self.programme.chosen and waited_for and all(member.ready for member in waited_for):
            self.begin()
        self._seats_seen.update(roster.seats)
        host = succession.host
        succession.settle(now)
        if succession.host is not host:
            vigil.measure_pings(roster, succession, now)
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
        rules = (run.match and run.match.rules) if run else self.programme.rules
        age_s, mode = int(now - self.opened), (bool(rules), bool(rules and rules.ranked))
        return Listing(
            self.code, host.name, level, run is not None, *counts, self.quick, age_s, *mode
        )

    def state(self, now: float) -> RoomState:
        roster, succession, programme = self.roster, self.succession, self.programme
        better = vigil.better_host(roster, succession, now)
        host, standby, better_id = (
            m.id if m else None for m in (succession.host, succession.standby, better)
        )
        heirs = election.heirs(roster, succession.host, succession.standby) if self._spawned else []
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
            rules=programme.rules,
            run=programme.run,
            runs=programme.runs,
            trouble=programme.trouble,
            clears=tuple(programme.clears),
            banned=tuple(self.banned),
        )

    def _follow_match(self) -> None:
        if match := self.programme.match:
            self.programme.update_match(match := match.attended_by(self.roster.entrants()))
            if match.over and match.id != self.kept_match:
                self.kept_match = match.id
                log.info("%s: a match is over after %d rounds", self.code, len(match.rounds))
                self._store.keep_match(match)
                self.roster.reseat()

    def _next(self, now: float, period_s: float) -> float:
        """Each room keeps its own beat, or one stall would have them all fall due together."""
        return now + period_s - (now - self.opened) % period_s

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

    def _make_space(self) -> None:
        """A place is held for a dropped watcher only while nobody else needs it."""
        if len(self.roster.members) >= rooms.MAX_MEMBERS:
            needed = [self.succession.host, *self.roster.seated]
            gone = (m for m in self.roster if m.away_since is not None and m not in needed)
            if (member := next(gone, None)) is None:
                raise DeniedError(Denial.CROWDED)
            self._remove(member, Denied(Denial.CROWDED))

    def _remove(self, member: Member, last: Message) -> None:
        for peer in filter(None, (member.client, member.hostd)):
            self.part(peer, last)
        self.roster.members.pop(member.id, None)
