"""Control messages between a relay and the clients in its rooms."""

import hashlib
from enum import StrEnum
from typing import Annotated

import msgspec

from protocol.assists import Assists
from protocol.control import (
    Count,
    Players,
    Record,
    Result,
    Seat,
    Sentence,
    Tagged,
    Url,
    Word,
    check_seats,
)
from protocol.invites import CODE_ALPHABET, CODE_LENGTH
from protocol.outfits import PLAIN, Outfit
from protocol.showdown import Match, Rules
from protocol.vocabulary import MAX_SEATS

MAX_MEMBERS = 80  # in one room, watchers included
MAX_LISTINGS = 64
MAX_HEIRS = MAX_SEATS + 1
KEPT_CLEARS = 16
KEPT_BANS = 32
MAX_PHONE_TEXT = 1000  # characters in one message from a phone
MAX_SWELL = 2  # sizes by which a held holler grows
SEAT_HELD_S = 90.0
SUSPENDED_FOR_S = 60.0  # after a long stall, for which that side gives way in a parley
CLOSING_S = 1.0  # the longest that a spawned relay outlasts its game
ASSIST_PING_MS = 120  # to the host: above it, a seat gets grab assist
POOR_PING_MS = 300  # above it for long, the room is offered a better host

Code = Annotated[str, msgspec.Meta(pattern=rf"^[{CODE_ALPHABET}]{{{CODE_LENGTH}}}\Z")]
Hex = Annotated[str, msgspec.Meta(pattern=r"^(?:[0-9a-f]{2}){8,16}\Z")]
Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]


def member_id(key: str) -> str:
    """A member's public name. Any relay can check a key against it, with nothing stored."""
    return hashlib.sha256(key.encode()).hexdigest()[:24]


def room_code(secret: str) -> str:
    """A code follows from its room's secret, so that only members can rebuild it elsewhere.

    A code has only 28 bits. scrypt makes a search for another secret take days, not minutes.
    """
    digest = hashlib.scrypt(secret.encode(), salt=b"bumsrush room", n=512, r=8, p=1, dklen=8)
    number, base = int.from_bytes(digest), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def level_digest(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()[:24]


class Wish(StrEnum):
    SEAT = "seat"  # to play now, or else be told that the room is full
    QUEUE = "queue"  # to play now, or else to watch until a seat comes round
    WATCH = "watch"


class Gesture(StrEnum):
    HOLLER = "holler"
    GRAB_ME = "grabMe"
    GO = "go"
    SORRY = "sorry"
    WAIT = "wait"


class Denial(StrEnum):
    VERSION = "version"
    NO_ROOM = "noRoom"
    FULL = "full"  # of players, but there is room to watch or queue
    CROWDED = "crowded"  # a cap on members, rooms or connections
    GUESSING = "guessing"
    KICKED = "kicked"
    REPLACED = "replaced"  # the same member has connected again
    NOT_ALLOWED = "notAllowed"
    MALFORMED = "malformed"
    TOO_FAST = "tooFast"
    CLOSED = "closed"  # also the answer to `leave`
    # The rest are what a link finds for itself. No relay sends them.
    NOBODY_THERE = "nobodyThere"  # the machine answered, and nothing listens on that port
    UNREACHABLE = "unreachable"


class LevelCard(Record, frozen=True):
    digest: Hex  # of the packed file
    id: Word
    name: Sentence  # a message key, or a custom level's own text


class Running(Record, frozen=True):
    number: Count  # what packets call it
    id: Word
    level: LevelCard
    paused: bool = False
    result: Result | None = None
    match: Match | None = None  # of which it is a round


class Person(Record, frozen=True):
    id: Hex
    name: Word
    watching: bool  # by choice; anyone else with no seat is in the queue
    ready: bool
    away: bool
    ping_ms: Count  # to the host and back; 0 for the host, and for anyone with no seat


class Occupant(Record, frozen=True):
    seat: Seat
    member: Hex
    local: Seat  # which of the players at that member's screen
    assists: Assists
    tenancy: Count
    name: Word = ""
    outfit: Outfit = PLAIN


class Heir(Record, frozen=True):
    member: Hex
    url: Url  # of its spare relay


class Standing(Record, frozen=True):
    """One side of a room that has split in two."""

    suspended: bool
    seats: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEATS)]  # whose players are connected
    epoch: Count
    tick: Count
    keeper: Word  # settles a dead heat

    def beats(self, other: "Standing") -> bool:
        mine = (not self.suspended, self.seats, self.epoch, self.keeper)
        return mine > (not other.suspended, other.seats, other.epoch, other.keeper)


class Guest(Record, frozen=True):
    """Who is asking for a place in a room."""

    key: Hex  # private, and new for each room
    name: Word
    players: Players  # numbered as they are at that screen
    wish: Wish = Wish.SEAT
    keeper: Word = ""  # from the relay's first line, if this client spawned it

    def __post_init__(self) -> None:
        check_seats([player.seat for player in self.players])


class Listing(Record, frozen=True):
    code: Code
    host: Word
    level: LevelCard | None
    playing: bool
    seats: Count  # taken
    waiting: Count  # in the queue
    people: Count
    quick: bool
    age_s: Count
    showdown: bool = False
    ranked: bool = False


class Welcome(Tagged, frozen=True):
    """From the relay, first of all: put this token at the head of each datagram."""

    token: Hex


class Denied(Tagged, frozen=True):
    """From the relay: why a request came to nothing, or why the connection is about to close."""

    cause: Denial
    detail: Sentence = ""


class Poke(Tagged, frozen=True):
    """From the relay: your datagrams have stopped arriving, so use the WebSocket."""


class ListRooms(Tagged, frozen=True):
    """To the relay: which public rooms are there?"""


class RoomList(Tagged, frozen=True):
    """From the relay: its public rooms, those with a free seat first and then the oldest."""

    rooms: Annotated[tuple[Listing, ...], msgspec.Meta(max_length=MAX_LISTINGS)]


class RoomState(Tagged, frozen=True):
    """From the relay, on every change: all that members know, and enough to rebuild the room."""

    code: Code
    secret: Hex
    private: bool
    quick: bool
    epoch: Count  # it rises with each change of host, and each time that a host starts afresh
    host: Hex | None  # it also chooses levels, pauses and kicks
    standby: Hex | None
    better_host: Hex | None  # on offer, while the present one is far from a player
    members: Annotated[tuple[Person, ...], msgspec.Meta(max_length=MAX_MEMBERS)]  # in turn
    seats: Annotated[tuple[Occupant, ...], msgspec.Meta(max_length=MAX_SEATS)]
    spawned: bool  # the relay is on a player's machine, so it needs heirs
    heirs: Annotated[tuple[Heir, ...], msgspec.Meta(max_length=MAX_HEIRS)]
    chosen: LevelCard | None
    rules: Rules | None  # if what is chosen is the first arena of a match
    run: Running | None
    runs: Count  # started so far
    trouble: Sentence | None  # why the last run could not go on
    clears: Annotated[tuple[Result, ...], msgspec.Meta(max_length=KEPT_CLEARS)]
    banned: Annotated[tuple[Hex, ...], msgspec.Meta(max_length=KEPT_BANS)]

    def __post_init__(self) -> None:
        ids = {person.id for person in self.members}
        check_seats([occupant.seat for occupant in self.seats])
        places = {(each.member, each.local) for each in self.seats if each.member in ids}
        if len(ids) < len(self.members) or len(places) < len(self.seats):
            raise ValueError("the members and the seats do not agree")

    def person(self, id_: str | None) -> Person | None:
        return next((person for person in self.members if person.id == id_), None)

    def seats_of(self, id_: str | None) -> dict[int, int]:
        """That member's seats in the room, by the number that each has at its own screen."""
        return {each.local: each.seat for each in self.seats if each.member == id_}

    @property
    def showdown(self) -> bool:
        """A match is being played or, between levels, is next."""
        return bool(self.run.match if self.run else self.rules)

    @property
    def queue(self) -> list[Person]:
        seated = {occupant.member for occupant in self.seats}
        return [each for each in self.members if not each.watching and each.id not in seated]


class Create(Tagged, frozen=True):
    """To the relay: open a room, round the run that is under way if there is one."""

    guest: Guest
    private: bool = False
    quick: bool = False
    epoch: Count = 1
    tick: Count = 0
    run: Running | None = None


class Join(Tagged, frozen=True):
    """To the relay: let me in. A former key takes back the seats that are held for it."""

    guest: Guest
    code: Code
    former_keys: Annotated[tuple[Hex, ...], msgspec.Meta(max_length=MAX_SEATS)] = ()


class Rejoin(Tagged, frozen=True):
    """To a relay: I was in this room, and saw this much. Rebuild it if you lack it."""

    guest: Guest
    room: RoomState
    epoch: Count
    tick: Count


class Serve(Tagged, frozen=True):
    """To the relay, from hostd: I am this member's, ready to host."""

    code: Code
    key: Hex


class Sit(Tagged, frozen=True):
    """To the relay: these are the players at my screen now, and this is my name."""

    name: Word
    players: Players
    watching: bool = False

    def __post_init__(self) -> None:
        check_seats([player.seat for player in self.players])


class SetReady(Tagged, frozen=True):
    """To the relay. The chosen level starts once every seat is ready."""

    ready: bool


class SetPrivate(Tagged, frozen=True):
    """From the host: leave the room off the list, or put it on."""

    private: bool


class Choose(Tagged, frozen=True):
    """From the host, after the level's file: this one is next, or starts `now`."""

    level: LevelCard
    now: bool = False
    rules: Rules | None = None  # to begin a match, with that arena


class NextRound(Tagged, frozen=True):
    """From the host, after the arena's file: once that run's round is decided, play this one."""

    level: LevelCard
    after: Word


class Kick(Tagged, frozen=True):
    """From the host: put this member out, for good."""

    member: Hex


class PassHost(Tagged, frozen=True):
    """From the host: hand over to this member, or else to the standby."""

    member: Hex | None = None


class Emote(Tagged, frozen=True):
    """To the relay for a seat of one's own, and from it to everyone."""

    seat: Seat
    gesture: Gesture
    swell: Annotated[int, msgspec.Meta(ge=0, le=MAX_SWELL)] = 0


class Spare(Tagged, frozen=True):
    """To the relay: a spare relay listens on this port, at the address that I connect from."""

    port: Port


class Leave(Tagged, frozen=True):
    """To the relay: give up my seats. It hands over first, and then closes the connection."""


class Parley(Tagged, frozen=True):
    """To a relay that may hold the other half of my room: which of us carries on?"""

    secret: Hex
    port: Port  # of my side's relay
    standing: Standing


class Verdict(Tagged, frozen=True):
    """From the relay that was asked: how its side stands. If that is the weaker, it has moved."""

    standing: Standing


class Settle(Tagged, frozen=True):
    """To a relay, from its keeper: move past the other side, or else send everyone to `url`."""

    other: Standing
    url: Url | None = None


class Moved(Tagged, frozen=True):
    """From the relay: the room is there now."""

    url: Url


class Closing(Tagged, frozen=True):
    """From a spawned relay: go to the heirs. I forward play until you are there, and no more."""


class AskKey(Tagged, frozen=True):
    """To the relay: which key is your database known by?"""

    number: Count  # which the answer repeats


class RelayKey(Tagged, frozen=True):
    """From the relay: this one. Relays that share a database share it."""

    number: Count
    key: Key


class Sealed(Tagged, frozen=True):
    """Either way: a profile's request to the database, or its answer, which no other can read."""

    number: Count
    sender: Key  # the profile's, at this relay
    box: str


class Unavailable(Tagged, frozen=True):
    """From the relay: the database cannot answer that just now. Ask again later."""

    number: Count


class ExpectPhones(Tagged, frozen=True):
    """To the relay: put through the phones that ring with the code that follows from this."""

    secret: Hex


class FromPhone(Tagged, frozen=True):
    """From the relay: the phone on that call said this. With no text, it has hung up."""

    call: Count
    text: Annotated[str, msgspec.Meta(max_length=MAX_PHONE_TEXT)]


class ToPhone(Tagged, frozen=True):
    """To the relay: say this to the phone on that call."""

    call: Count
    text: Annotated[str, msgspec.Meta(max_length=4 * MAX_PHONE_TEXT)]


ToRelay = (
    ListRooms
    | AskKey
    | Sealed
    | Create
    | Join
    | Rejoin
    | Serve
    | Sit
    | SetReady
    | SetPrivate
    | Choose
    | NextRound
    | Kick
    | PassHost
    | Emote
    | Spare
    | Leave
    | Parley
    | Settle
    | ExpectPhones
    | ToPhone
)
FromRelay = (
    Welcome
    | Denied
    | Poke
    | RoomList
    | RoomState
    | Verdict
    | Moved
    | Closing
    | RelayKey
    | Sealed
    | Unavailable
    | FromPhone
)
