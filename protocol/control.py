"""Control messages between hostd and whoever directs it: its client, or a room's relay."""

from typing import Annotated, Literal

import msgspec

from protocol.assists import NO_ASSISTS, Assists
from protocol.outfits import PLAIN, Outfit
from protocol.vocabulary import MAX_BODIES, MAX_SEATS

Seat = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**52)]
Word = Annotated[str, msgspec.Meta(max_length=100)]
Sentence = Annotated[str, msgspec.Meta(max_length=400)]
Url = Annotated[str, msgspec.Meta(max_length=300)]
MAX_SENTENCE = 400
Seats = Annotated[tuple[Seat, ...], msgspec.Meta(max_length=MAX_SEATS)]
BySeat = Annotated[tuple[Seat, ...], msgspec.Meta(min_length=MAX_SEATS, max_length=MAX_SEATS)]
RoundKind = Literal["race", "survive", "handle"]
Strength = Literal["easy", "medium", "hard"]


class Record(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class Tagged(Record, frozen=True, tag=lambda name: name[0].lower() + name[1:]):
    """A JSON object on the reliable lane, told apart by its `type`."""


class Player(Record, frozen=True):
    seat: Seat
    assists: Assists = NO_ASSISTS
    frozen: bool = False  # its player has dropped, and the seat is held
    tenancy: Count = 0  # differs once the seat's input comes from another process
    name: Word = ""  # of its profile. hostd needs neither this nor the outfit.
    outfit: Outfit = PLAIN


Players = Annotated[tuple[Player, ...], msgspec.Meta(max_length=MAX_SEATS)]


def check_seats(seats: list[int]) -> None:
    if len(set(seats)) < len(seats):
        raise ValueError("two players share a seat")


class Route(Record, frozen=True):
    """How a machine reaches a relay. The first three make the link worse than it is."""

    latency_ms: Annotated[float, msgspec.Meta(ge=0, le=10_000)] = 0  # added to the round trip
    jitter_ms: Annotated[float, msgspec.Meta(ge=0, le=10_000)] = 0  # each way, early or late
    loss: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # each way
    udp: bool = True
    every: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1  # ticks between snapshots, at the least
    bind: Word | None = None  # the address to connect from


class Bout(Record, frozen=True, omit_defaults=True):
    """The terms of one round of Showdown."""

    seats: Seats = ()  # that play it. Anyone else waits for the next.
    sides: BySeat = (0, 1, 2, 3)
    spawns: BySeat = (0, 1, 2, 3)
    luck: Count = 0  # for the handle's first spot, and the computers' choices
    computers: Annotated[tuple[tuple[Seat, Strength], ...], msgspec.Meta(max_length=MAX_SEATS)] = ()
    ranked: bool = False  # so nobody has an assist
    decided: Seats | None = None  # its winners, if an earlier host has said


class Reign(Tagged, frozen=True):
    """To hostd: host this epoch, carrying on from this tick."""

    epoch: Count
    tick: Count = 0


class Start(Tagged, frozen=True):
    """To hostd: play the last level sent, from as much of this run as it holds."""

    run: Count
    run_id: Word
    players: Players
    paused: bool = False
    trust_state: bool = True  # false once the handover is suspected of bringing hosts down
    bout: Bout | None = None  # if it is a round of a match

    def __post_init__(self) -> None:
        check_seats([player.seat for player in self.players])


class SetPlayers(Tagged, frozen=True):
    """To hostd: these seats are taken now, and no others."""

    players: Players

    def __post_init__(self) -> None:
        check_seats([player.seat for player in self.players])


class SetPaused(Tagged, frozen=True):
    """To hostd, or from a room's host to the relay: stop or resume play. Snapshots keep coming."""

    paused: bool


class Stop(Tagged, frozen=True):
    """To hostd, or from a room's host to the relay: end the run."""


class Stopped(Tagged, frozen=True):
    """From hostd: it has sent its last events and handover."""


class Attach(Tagged, frozen=True):
    """To hostd, from its client: take direction from this room's relay."""

    url: Url
    code: Word
    key: Word
    route: Route = Route()


class Detach(Tagged, frozen=True):
    """To hostd, from its client: leave the relay, and take direction from the client again."""


class Result(Tagged, frozen=True):
    """From hostd: the party cleared the level. A new host sends it again under the same id."""

    run_id: Word
    level_id: Word
    ticks: Count
    deaths: Count
    objectives: Annotated[tuple[Word, ...], msgspec.Meta(max_length=3)]
    seats: Seats
    parcels: Annotated[tuple[Word, ...], msgspec.Meta(max_length=MAX_BODIES)] = ()
    # Every seat's `Assists.names` at any time, and "beam", "drone" and "cat" if they helped.
    assists: Annotated[tuple[Word, ...], msgspec.Meta(max_length=16)] = ()
    level_key: Word = ""  # a digest of the level as it was played, which its id is not

    @property
    def clean(self) -> bool:
        """Nobody had an assist on, and nothing helped the party along."""
        return not self.assists


class Round(Tagged, frozen=True):
    """From hostd: a round of a match is decided. A new host sends it again under the same id."""

    run_id: Word
    level_id: Word
    level_key: Word
    kind: RoundKind
    ticks: Count  # from the end of the count
    winners: Seats  # one side, or none
    hosts: Seats = ()  # the seats at the hosting machine, which the relay fills in


class Refused(Tagged, frozen=True):
    """From hostd: the last message could not be acted on."""

    reason: Sentence


Control = (
    Reign
    | Start
    | SetPlayers
    | SetPaused
    | Stop
    | Stopped
    | Attach
    | Detach
    | Result
    | Round
    | Refused
)
