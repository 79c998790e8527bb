"""All of a relay's rooms, and the ways into them. It is handed the time."""

import logging
import math
import secrets
from collections.abc import Callable

from protocol import rooms
from protocol.control import Player, Result
from protocol.invites import Address, plain_name
from protocol.messages import Message
from protocol.rooms import Denial, Guest, Moved, Standing, Wish, member_id, room_code
from protocol.vocabulary import MAX_SEATS
from relay import limits
from relay.limits import Buckets
from relay.peer import Peer
from relay.room import NO_NAME, Room
from relay.roster import Member
from relay.succession import LOADING_S, OTHER_HISTORY_TICKS

HOST_RETURNS_S = 1.5  # to a restarted relay, before the rebuilt room elects another
SUSPENDED_FOR_S = 30.0  # after a long stall, for which this side gives way in a parley
FORWARDING_S = 600.0
MAX_FORWARDINGS = 256

log = logging.getLogger(__name__)


class DeniedError(Exception):
    def __init__(self, cause: Denial) -> None:
        self.cause = cause


class Directory:
    def __init__(
        self, keeper: str | None = None, store: Callable[[Result], None] = lambda result: None
    ) -> None:
        """`keeper` is the secret of the client that spawned this relay, if one did."""
        self.rooms: dict[str, Room] = {}
        self._keeper, self._store = keeper, store
        self._forwardings: dict[str, tuple[str, float]] = {}  # by code: a URL, and until when
        self._guesses, self._new_rooms = Buckets(limits.GUESSES), Buckets(limits.NEW_ROOMS)
        self._suspended_at = -math.inf

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        try:
            match message:
                case rooms.ListRooms():
                    peer.send(self._list(now))
                case rooms.Settle() if peer.room and peer.member and peer.member.keeper:
                    self._settle(peer.room, message.other, message.url, now)
                case _ if peer.room:
                    peer.room.receive(peer, message, now)
                case rooms.Create():
                    self._create(peer, message, now)
                case rooms.Join():
                    self._join(peer, message, now)
                case rooms.Rejoin():
                    self._rejoin(peer, message, now)
                case rooms.Serve():
                    room = self.rooms.get(message.code)
                    if not (room and (member := room.roster.members.get(member_id(message.key)))):
                        raise DeniedError(Denial.NO_ROOM)
                    room.admit_hostd(peer, member, now)
                case rooms.Parley():
                    self._parley(peer, message, now)
                case _:
                    peer.send(rooms.Denied(Denial.NOT_ALLOWED, type(message).__name__))
        except DeniedError as denied:
            log.info("turned %s away: %s", peer.host, denied.cause)
            peer.dismiss(denied.cause)

    def lose(self, peer: Peer, now: float) -> None:
        if peer.room:
            peer.room.lose(peer, now)

    def watch(self, now: float) -> None:
        for room in list(self.rooms.values()):
            room.watch(now)
            if not room.roster.members:
                log.info("%s: closed", room.code)
                del self.rooms[room.code]

    def sweep(self, now: float) -> None:
        self._guesses.sweep(now)
        self._new_rooms.sweep(now)
        lasting = [each for each in self._forwardings.items() if now < each[1][1]]
        self._forwardings = dict(lasting[-MAX_FORWARDINGS:])

    def was_suspended(self, now: float) -> None:
        self._suspended_at = now

    def _list(self, now: float) -> rooms.RoomList:
        listings = [each for room in self.rooms.values() if (each := room.listing(now))]
        listings.sort(key=lambda listing: listing.seats >= MAX_SEATS)  # and the oldest first
        return rooms.RoomList(tuple(listings[: rooms.MAX_LISTINGS]))

    def _is_keeper(self, guest: Guest) -> bool:
        return bool(self._keeper) and secrets.compare_digest(
            guest.keeper.encode(), (self._keeper or "").encode()
        )

    def _open(self, peer: Peer, secret: str, now: float) -> Room:
        """Not yet in the directory."""
        theirs = sum(room.network == peer.network for room in self.rooms.values())
        if len(self.rooms) >= limits.MAX_ROOMS or theirs >= limits.MAX_ROOMS_PER_ADDRESS:
            raise DeniedError(Denial.CROWDED)
        if not self._new_rooms.take(peer.network, now):
            raise DeniedError(Denial.TOO_FAST)
        room = Room(room_code(secret), secret, self._keeper is not None, now, self._store)
        room.network = peer.network
        return room

    def _create(self, peer: Peer, create: rooms.Create, now: float) -> None:
        while (room := self._open(peer, secrets.token_hex(16), now)).code in self.rooms:
            pass
        if run := create.run:
            if not room.programme.file(run.level, peer):
                raise DeniedError(Denial.MALFORMED)
            room.programme.run, room.programme.runs = run, run.number
        room.private, room.quick = create.private, create.quick
        self.rooms[room.code] = room
        log.info("%s: opened", room.code)
        founder = room.admit(peer, create.guest, self._is_keeper(create.guest))
        room.roster.found(founder)
        room.succession.found(founder, create.epoch, create.tick, now + LOADING_S)
        room.settle(now)

    def _find(self, peer: Peer, code: str, now: float) -> Room | None:
        """None if the peer has been sent on to the room's new relay, or there is no such room."""
        if self._guesses.spent(peer.network, now):
            raise DeniedError(Denial.GUESSING)
        if code not in self.rooms and code in self._forwardings:
            peer.part_with(Moved(self._forwardings[code][0]))
        return self.rooms.get(code)

    def _wrong_guess(self, peer: Peer, now: float) -> DeniedError:
        self._guesses.take(peer.network, now)
        return DeniedError(Denial.NO_ROOM)

    def _join(self, peer: Peer, join: rooms.Join, now: float) -> None:
        room, guest = self._find(peer, join.code, now), join.guest
        if peer.dismissed:
            return
        if room is None:
            raise self._wrong_guess(peer, now)
        roster, ids = room.roster, [member_id(key) for key in (guest.key, *join.former_keys)]
        if peer.network in room.banned_networks or any(id_ in room.banned for id_ in ids):
            raise DeniedError(Denial.KICKED)
        member = next((roster.members[id_] for id_ in ids if id_ in roster.members), None)
        if member:
            if member.hostd:
                room.part(member.hostd, rooms.Denied(Denial.REPLACED))
            member.spare, member.watching = None, guest.wish is Wish.WATCH
            roster.rename(member, ids[0])
        elif len(roster.members) >= rooms.MAX_MEMBERS:
            raise DeniedError(Denial.CROWDED)
        elif guest.wish is Wish.SEAT and len(roster.seats) >= MAX_SEATS:
            raise DeniedError(Denial.FULL)
        room.admit(peer, guest, self._is_keeper(guest), member)
        room.settle(now)

    def _rejoin(self, peer: Peer, rejoin: rooms.Rejoin, now: float) -> None:
        state, guest = rejoin.room, rejoin.guest
        keeper, id_ = self._is_keeper(guest), member_id(guest.key)
        room = self.rooms.get(state.code) if keeper else self._find(peer, state.code, now)
        if peer.dismissed:
            return
        # A spare waits for its keeper, or one guest's bad Wi-Fi would split the room.
        if room is None and self._keeper and not keeper:
            raise DeniedError(Denial.NO_ROOM)
        if room is None:
            room = self._rebuild(peer, rejoin, now)
        elif not secrets.compare_digest(room.secret, state.secret):
            raise self._wrong_guess(peer, now)
        if id_ in room.banned:
            raise DeniedError(Denial.KICKED)
        member = room.roster.members.get(id_)
        if member is None and len(room.roster.members) >= rooms.MAX_MEMBERS:
            raise DeniedError(Denial.CROWDED)
        room.admit(peer, guest, keeper, member).watching = guest.wish is Wish.WATCH
        room.succession.heed(rejoin.epoch, rejoin.tick)
        room.settle(now)

    def _rebuild(self, peer: Peer, rejoin: rooms.Rejoin, now: float) -> Room:
        state = rejoin.room
        room = self._open(peer, state.secret, now)
        if room.code != state.code:
            raise self._wrong_guess(peer, now)
        room.private, room.quick = state.private, state.quick
        room.banned += state.banned
        roster, programme = room.roster, room.programme
        for person in state.members:
            seats = [each for each in state.seats if each.member == person.id]
            roster.members[person.id] = Member(
                person.id,
                plain_name(person.name) or NO_NAME,
                tuple(Player(each.local, each.grab_assist) for each in seats),
                person.watching,
                person.ready,
                heard=now,
                away_since=now if person.away else None,
            )
        roster.seats = {occupant.seat: occupant for occupant in state.seats}
        roster.tenancies = max((occupant.tenancy for occupant in state.seats), default=0)
        programme.runs = state.runs
        programme.clears += state.clears
        if state.run and programme.file(state.run.level, peer):
            programme.run = state.run
        if state.chosen and programme.file(state.chosen, peer):
            programme.chosen = state.chosen
        # A keeper is first in line by being here. Elsewhere, the host has the only exact state.
        host = roster.members.get(member_id(rejoin.guest.key) if self._keeper else state.host or "")
        epoch = max(state.epoch, rejoin.epoch) + 1
        room.succession.found(host, epoch, rejoin.tick, now + HOST_RETURNS_S)
        self.rooms[room.code] = room
        self._forwardings.pop(room.code, None)
        log.info("%s: rebuilt", room.code)
        return room

    def _parley(self, peer: Peer, parley: rooms.Parley, now: float) -> None:
        asked = (r for r in self.rooms.values() if secrets.compare_digest(r.secret, parley.secret))
        if (room := next(asked, None)) is None:
            raise DeniedError(Denial.NO_ROOM)
        roster, succession = room.roster, room.succession
        ours = Standing(
            suspended=now - self._suspended_at < SUSPENDED_FOR_S,
            seats=sum(roster.members[each.member].present for each in roster.seats.values()),
            epoch=succession.epoch,
            tick=succession.tick,
            keeper=next((member.id for member in roster if member.keeper), ""),
        )
        peer.part_with(rooms.Verdict(ours))
        url = Address(peer.host, parley.port).url if parley.standing.beats(ours) else None
        self._settle(room, parley.standing, url, now)

    def _settle(self, room: Room, other: Standing, url: str | None, now: float) -> None:
        if url is None:
            log.info("%s: its other half is coming back", room.code)
            room.succession.move_past(other.epoch, other.tick + OTHER_HISTORY_TICKS)
            room.settle(now)
        else:
            log.info("%s: has moved to its other half's relay", room.code)
            room.close(Moved(url))
            del self.rooms[room.code]
            self._forwardings[room.code] = (url, now + FORWARDING_S)
