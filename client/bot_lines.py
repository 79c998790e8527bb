"""A bot's own script lines: orders besides steering, and details besides the room line."""

from contextlib import suppress
from typing import Any, Literal

import msgspec
import orjson

from protocol.control import Result, Seat
from protocol.errors import ProtocolError
from protocol.showdown import Match, Rules


class Order(msgspec.Struct, omit_defaults=True):
    order: Literal["enter", "start", "showdown", "pause", "resume", "pass-host", "leave"]
    level: str | None = None  # to start
    seat: Seat | None = None  # whose machine is to host; otherwise, the standby
    rules: Rules = Rules()  # of the showdown
    arenas: tuple[str, ...] = ()  # to play ahead of the game's


class Details(msgspec.Struct, rename="camel"):
    standby: bool  # this bot is next to host
    keeper: bool  # the room is on this bot's relay
    reconnecting: bool
    heirs: int  # spare relays that are listening
    seats: tuple[int, ...]  # taken
    away: tuple[int, ...]  # held for players who have dropped
    run: str | None
    result: Result | None  # of that run
    clears: tuple[str, ...]  # the runs that the room has a result for
    match: Match | None = None  # of which the run is a round


class Arrival(msgspec.Struct):
    """Precedes the state line of the same snapshot."""

    at: float  # time.perf_counter(), which every process on a machine shares
    run: str
    clock: int  # ticks of play: it stands still in a pause, and never skips


def line(value: Any) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def read_order(text: bytes) -> Order | None:
    """None for any other line, sound or not."""
    document = None
    with suppress(UnicodeDecodeError, orjson.JSONDecodeError):
        document = orjson.loads(text.decode("utf-8-sig"))
    if not (isinstance(document, dict) and "order" in document):
        return None
    try:
        return msgspec.convert(document, Order)
    except msgspec.ValidationError as error:
        raise ProtocolError(str(error)) from None
