"""All of a relay's rooms, and the ways into them. It is handed the time."""

import logging
import math
import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from protocol import messages, rooms
from protocol.invites import Address
from protocol.messages import Frame, Message
from protocol.rooms import Denial, Guest, Moved, Standing, Wish, member_id, room_code
from protocol.vocabulary import MAX_SEATS
from relay import founding, limits, requests
from relay.exchange import Exchange
from relay.limits import Buckets
from relay.peer import DeniedError, Peer
from relay.room import Room, Store
from relay.succession import OTHER_HISTORY_TICKS

FORWARDING_S = 600.0
MAX_FORWARDINGS = 256
LISTING_S = 0.001  # for each room, for which a list is sent again: a long one is slow to make

log = logging.getLogger(__name__)


class Forwarding(NamedTuple):
    secret: str
    url: str
    until: float


class Archive(Store, Protocol):
    """The database, as `relay.records` has it."""

    elsewhere: list[rooms.Listing]

    def answer(self, peer: Peer, asked: rooms.AskKey | rooms.Sealed, now: float) -> None: ...

    def look_up(self, code: str, then: Callable[[str | None], None]) -> None: ...

    def sweep(self, now: float) -> None: ...


class Directory:
    def __init__(self, keeper: str | None, records: Archive) -> None:
        """`keeper` is the secret of the client that spawned this relay, if one did."""
        self.rooms: dict[str, Room] = {}
        self.exchange = Exchange()
        self._keeper, self._records = keeper, records
        self._forwardings: dict[str, Forwarding] = {}  # by code
        self._guesses, self._new_rooms = Buckets(limits.GUESSES), Buckets(limits.NEW_ROOMS)
        self._list: Frame = ""
        self._closing = False
        self._suspended_at = self._list_until = -math.inf

    @property
    def idle(self) -> bool:
        """A game's own relay, with no room on it."""
        return self._keeper is not None and not self.rooms

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        try:
            match message:
                case rooms.ToPhone():
                    self.exchange.pass_on(peer, message)
                case _ if self._closing:
                    if peer.room is None:
                        raise DeniedError(Denial.CLOSED)
                case rooms.ListRooms():
                    peer.send_frame(self._listed(now))
                case rooms.AskKey() | rooms.Sealed():
                    self._records.answer(peer, message, now)
                case rooms.Settle() if peer.room and peer.member and peer.member.keeper:
                    self._settle(peer.room, message.other, message.url, now)
                case _ if peer.room:
                    requests.answer(peer.room, peer, message, now)
                case rooms.ExpectPhones():
                    self.exchange.open(peer, message.secret, now)
                case rooms.Create():
                    self._create(peer, message, now)
                case rooms.Join():
                    self._join(peer, message, now)
                case rooms.Rejoin():
                    self._rejoin(peer, message, now)
                case rooms.Serve():
                    self._serve(peer, message, now)
                case rooms.Parley():
                    self._parley(peer, message, now)
                case _:
                    peer.send(rooms.Denied(Denial.NOT_ALLOWED, type(message).__name__))
        except DeniedError as denied:
            _turn_away(peer, denied.cause, denied.detail)
        peer.uploads = {}

    def lose(self, peer: Peer, now: float) -> None:
        self.exchange.lose(peer)
        if peer.room and self._closing:
            peer.room.part(peer)
        elif peer.room:
            peer.room.lose(peer, now)

    def close(self) -> None:
        """Play is still forwarded, but nothing is decided: the rooms' next relays do that."""
        self._closing = True
        for client in self.clients():
            client.send(rooms.Closing())

    def clients(self) -> list[Peer]:
        return [each.client for room in self.rooms.values() for each in room.roster if each.client]

    def watch(self, now: float) -> None:
        for room in [] if self._closing else list(self.rooms.values()):
            room.watch(now)
            if not room.roster.members:
                log.info("%s: closed", room.code)
                del self.rooms[room.code]

    def sweep(self, now: float) -> None:
        self._records.sweep(now)
        self.exchange.sweep(now)
        self._guesses.sweep(now)
        self._new_rooms.sweep(now)
        lasting = [each for each in self._forwardings.items() if now < each[1].until]
        self._forwardings = dict(lasting[-MAX_FORWARDINGS:])

    def was_suspended(self, now: float) -> None:
        self._suspended_at = now

    def _listed(self, now: float) -> Frame:
        if now >= self._list_until:
            listings = [each for room in self.rooms.values() if (each := room.listing(now))]
            listings += self._records.elsewhere
            listings.sort(key=lambda listing: listing.seats >= MAX_SEATS)  # and the oldest first
            self._list = messages.encode(rooms.RoomList(tuple(listings[: rooms.MAX_LISTINGS])))
            self._list_until = now + LISTING_S * len(self.rooms)
        return self._list

    def _is_keeper(self, guest: Guest) -> bool:
        return self._keeper is not None and _same(guest.keeper, self._keeper)

    def _open(self, peer: Peer, secret: str, now: float) -> Room:
        """Not yet in the directory."""
        theirs = sum(room.network == peer.network for room in self.rooms.values())
        if len(self.rooms) >= limits.MAX_ROOMS or theirs >= limits.MAX_ROOMS_PER_ADDRESS:
            raise DeniedError(Denial.CROWDED)
        if not self._new_rooms.take(peer.network, now):
            raise DeniedError(Denial.TOO_FAST)
        room = Room(room_code(secret), secret, self._keeper is not None, now, self._records)
        room.network = peer.network
        return room

    def _create(self, peer: Peer, create: rooms.Create, now: float) -> None:
        while (room := self._open(peer, secrets.token_hex(16), now)).code in self.rooms:
            pass
        founding.create(room, peer, create, self._is_keeper(create.guest), now)
        self.rooms[room.code] = room
        room.settle(now)

    def _join(self, peer: Peer, join: rooms.Join, now: float) -> None:
        """The only message whose answer says whether a code is in use."""
        if self._guesses.spent(peer.network, now):
            raise DeniedError(Denial.GUESSING)
        if (room := self.rooms.get(join.code)) is None:
            if forwarding := self._forwardings.get(join.code):
                return peer.part_with(Moved(forwarding.url))
            self._guesses.take(peer.network, now)
            return self._records.look_up(join.code, partial(_send_on, peer))
        guest, roster = join.guest, room.roster
        ids = [member_id(key) for key in (guest.key, *join.former_keys)]
        if room.bars(peer, *ids):
            raise DeniedError(Denial.KICKED)
        if member := next((roster.members[id_] for id_ in ids if id_ in roster.members), None):
            if member.hostd:
                room.part(member.hostd, rooms.Denied(Denial.REPLACED))
            member.spare = None
            roster.rename(member, ids[0])
        elif guest.wish is Wish.SEAT and len(roster.seats) >= MAX_SEATS:
            raise DeniedError(Denial.FULL)
        room.admit(peer, guest, self._is_keeper(guest), now)
        return room.settle(now)

    def _rejoin(self, peer: Peer, rejoin: rooms.Rejoin, now: float) -> None:
        """It goes by the secret, so a neighbour who guesses codes locks no member out."""
        secret, guest = rejoin.room.secret, rejoin.guest
        keeper, id_ = self._is_keeper(guest), member_id(guest.key)
        if (room := self._room_of(secret)) is None:
            moved = (each for each in self._forwardings.values() if _same(each.secret, secret))
            if not keeper and (forwarding := next(moved, None)):
                return peer.part_with(Moved(forwarding.url))
            room = self._rebuild(peer, rejoin, keeper, now)
        if room.bars(peer, id_):
            raise DeniedError(Denial.KICKED)
        from_elsewhere = not ((member := room.roster.members.get(id_)) and member.network)
        room.admit(peer, guest, keeper, now)
        room.succession.heed(rejoin.epoch, rejoin.tick, from_elsewhere)
        room.settle(now)
        return room.succession.retell(peer, rejoin.tick)

    def _rebuild(self, peer: Peer, rejoin: rooms.Rejoin, keeper: bool, now: float) -> Room:
        # A spare waits for its keeper, or one guest's bad Wi-Fi would split the room.
        if self._keeper and not keeper:
            raise DeniedError(Denial.NO_ROOM)
        # A made-up secret tries out the code that follows from it, so this is a guess too.
        if not (keeper or self._guesses.take(peer.network, now)):
            raise DeniedError(Denial.GUESSING)
        room = self._open(peer, rejoin.room.secret, now)
        if room.code != rejoin.room.code or room.code in self.rooms:
            raise DeniedError(Denial.NO_ROOM)
        if self._is_playing(rejoin.room.run):
            raise DeniedError(Denial.MALFORMED, "that ranked match is another room's")
        founding.rebuild(room, peer, rejoin, keeper, now)
        self.rooms[room.code] = room
        self._forwardings.pop(room.code, None)
        for clear in room.programme.clears:  # the last relay may have gone before it wrote them
            self._records.keep(clear, None, {})
        return room

    def _is_playing(self, run: rooms.Running | None) -> bool:
        """Or a player who is losing could report the match first, from a made-up room."""
        match = run.match if run else None
        ours = (it.id for room in self.rooms.values() if (it := room.programme.match))
        return match is not None and match.rules.ranked and match.id in ours

    def _serve(self, peer: Peer, serve: rooms.Serve, now: float) -> None:
        id_, room = member_id(serve.key), self.rooms.get(serve.code)
        if not (room and (member := room.roster.members.get(id_))):
            raise DeniedError(Denial.NO_ROOM)
        room.admit_hostd(peer, member, now)

    def _room_of(self, secret: str) -> Room | None:
        return next((room for room in self.rooms.values() if _same(room.secret, secret)), None)

    def _parley(self, peer: Peer, parley: rooms.Parley, now: float) -> None:
        # A room on a relay that stands alone has no heirs, so it can have no other half.
        room = self._room_of(parley.secret) if self._keeper else None
        if room is None or room.bars(peer, parley.standing.keeper):
            raise DeniedError(Denial.NO_ROOM)
        roster, succession = room.roster, room.succession
        ours = Standing(
            suspended=now - self._suspended_at < rooms.SUSPENDED_FOR_S,
            seats=sum(roster.members[each.member].present for each in roster.seats.values()),
            epoch=succession.epoch,
            tick=limits.COUNT.wrap(succession.tick),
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
            self._forwardings[room.code] = Forwarding(room.secret, url, now + FORWARDING_S)


def _turn_away(peer: Peer, cause: Denial, detail: str = "") -> None:
    log.info("turned %s away: %s", peer.host, cause)
    peer.dismiss(cause, detail)


def _send_on(peer: Peer, url: str | None) -> None:
    if peer.room is None:  # or it has asked for another meanwhile, and been let in
        peer.part_with(Moved(url)) if url else _turn_away(peer, Denial.NO_ROOM)


def _same(secret: str, other: str) -> bool:
    return secrets.compare_digest(secret.encode(), other.encode())
