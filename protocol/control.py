"""Control messages: JSON objects on the reliable lane, told apart by their `type`."""

from typing import Annotated, Any

import msgspec
import orjson

from protocol.errors import ProtocolError
from protocol.vocabulary import MAX_SEATS

Seat = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class _Record(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class _Message(_Record, frozen=True, tag=lambda name: name[0].lower() + name[1:]):
    pass


class Player(_Record, frozen=True):
    seat: Seat
    grab_assist: bool = False


Players = Annotated[tuple[Player, ...], msgspec.Meta(max_length=MAX_SEATS)]


class Reign(_Message, frozen=True):
    """To hostd, first of all: host this epoch, carrying on from this tick and event number."""

    epoch: Count
    tick: Count = 0
    next_event: Count = 0


class Start(_Message, frozen=True):
    """To hostd: run this level, from its start or from a handover's state."""

    run: Count
    run_id: str
    level: dict[str, Any]
    players: Players
    state: bytes | None = None


class SetPlayers(_Message, frozen=True):
    """To hostd: these seats are taken now, and no others."""

    players: Players


class SetPaused(_Message, frozen=True):
    """To hostd: stop or resume play. Snapshots keep coming."""

    paused: bool


class Stop(_Message, frozen=True):
    """To hostd: end the run, and wait for the next."""


class Result(_Message, frozen=True):
    """From hostd: the party cleared the level. A new host sends it again under the same id."""

    run_id: str
    level_id: str
    ticks: Count
    deaths: Count
    objectives: tuple[str, ...]
    seats: tuple[Seat, ...]


class Refused(_Message, frozen=True):
    """From hostd: the last message could not be acted on."""

    reason: str


Control = Reign | Start | SetPlayers | SetPaused | Stop | Result | Refused


def encode(message: Control) -> str:
    return orjson.dumps(msgspec.to_builtins(message)).decode()


def decode(text: str) -> Control:
    try:
        message: Control = msgspec.convert(orjson.loads(text), Control)
    except (orjson.JSONDecodeError, msgspec.ValidationError) as error:
        raise ProtocolError(f"control message: {error}") from None
    if isinstance(message, Start | SetPlayers):
        seats = [player.seat for player in message.players]
        if len(set(seats)) < len(seats):
            raise ProtocolError("control message: two players share a seat")
    return message
