"""All that the board may say of a room. Nothing of a private one comes this way."""

from typing import Literal

import msgspec

from protocol.rooms import MAX_LISTINGS, Listing
from relay.directory import Directory
from relay.room import Room
from relay.web.titles import Title, title

MOST_NAMES = 6  # of a room's queue, and of its watchers
FRESH_S = 0.2
FRESH_S_A_ROOM = 0.02  # on top, as a long list is slow to make and to send

Stage = Literal["lobby", "playing", "paused", "finished"]


class Seat(msgspec.Struct, frozen=True):
    seat: int
    name: str
    host: bool = False
    away: bool = False
    computer: bool = False
    wins: int | None = None  # rounds, in a match
    won: bool = False  # the match


class Crowd(msgspec.Struct, frozen=True):
    count: int
    names: list[str]  # the first few


class Showdown(msgspec.Struct, frozen=True):
    to_win: int
    ranked: bool


class Card(msgspec.Struct, frozen=True):
    code: str
    owner: str  # its host's name
    stage: Stage
    level: Title | None
    showdown: Showdown | None
    seats: list[Seat]
    queue: Crowd
    watchers: Crowd


class Cards:
    """However many look, the list is made only now and then, or when a room leaves it."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._encoded: dict[str, bytes] = {}  # by language
        self._shown: list[tuple[Room, Listing]] = []
        self._count = 0
        self._until = 0.0

    def json(self, language: str, now: float) -> bytes:
        if now >= self._until or any(room.private for room, _ in self._shown):
            rooms = self._directory.rooms.values()
            public = [(room, listing) for room in rooms if (listing := room.listing(now))]
            self._shown, self._count, self._encoded = public[:MAX_LISTINGS], len(public), {}
            self._until = now + FRESH_S + FRESH_S_A_ROOM * len(self._shown)
        if language not in self._encoded:
            cards = [_card(room, listing, language) for room, listing in self._shown]
            self._encoded[language] = msgspec.json.encode({"count": self._count, "rooms": cards})
        return self._encoded[language]


def _card(room: Room, listing: Listing, language: str) -> Card:
    programme, level = room.programme, listing.level
    rules = programme.match.rules if programme.match else listing.showdown and programme.rules
    return Card(
        listing.code,
        listing.host,
        _stage(room),
        title(level.id, level.name, language) if level else None,
        Showdown(rules.wins, rules.ranked) if rules else None,
        _seats(room),
        _crowd([member.name for member in room.roster.queue]),
        _crowd([member.name for member in room.roster if member.present and not member.wanted]),
    )


def _stage(room: Room) -> Stage:
    if (run := room.programme.run) is None:
        return "lobby"
    if run.result or (run.match and run.match.over):
        return "finished"
    return "paused" if run.paused else "playing"


def _seats(room: Room) -> list[Seat]:
    roster, match = room.roster, room.programme.match
    sitting = {it.seat: it for it in match.entrants if it.computer} if match else {}
    sitting |= {it.seat: it for it in roster.entrants()}
    hosts = roster.seats_of(room.succession.host)[:1] if room.succession.host else []
    return [
        Seat(
            seat,
            it.name,
            host=seat in hosts,
            away=not it.computer and not roster.members[it.member].present,
            computer=it.computer,
            wins=match.wins(seat) if match else None,
            won=bool(match and seat in (match.winners or ())),
        )
        for seat, it in sorted(sitting.items())
    ]


def _crowd(names: list[str]) -> Crowd:
    return Crowd(len(names), names[:MOST_NAMES])
