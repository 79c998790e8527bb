"""A bot's own script lines: orders besides steering, and details besides the room line."""

import itertools
import time
from contextlib import suppress
from typing import Any, BinaryIO, Literal

import msgspec
import orjson

from client.session.run import Run
from client.session.session import Session
from client.session.trace import Trace
from protocol.control import Result, Seat
from protocol.errors import ProtocolError
from protocol.packets import Snapshot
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


class TimedTrace(Trace):
    """Reads the time here, so that a slow reader adds nothing to it."""

    def __init__(self, stream: BinaryIO, every: int = 1) -> None:
        """The events of a snapshot that is passed over go on the next line."""
        super().__init__(stream)
        self._turns = itertools.cycle(range(every))

    def add_snapshot(self, snapshot: Snapshot, run: Run) -> None:
        if next(self._turns):
            return
        if self.open:
            self.add_line(line({"arrival": Arrival(time.perf_counter(), run.id, snapshot.clock)}))
        super().add_snapshot(snapshot, run)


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


def details(session: Session) -> Details | None:
    room, membership = session.online.room, session.online.membership
    if not (room and membership):
        return None
    state, own = room.state, membership.relay.listening
    away = {person.id for person in state.members if person.away}
    return Details(
        standby=state.standby == room.me,
        keeper=own is not None and own.public == room.invite.address,
        reconnecting=room.reconnecting,
        heirs=len(state.heirs),
        seats=tuple(occupant.seat for occupant in state.seats),
        away=tuple(occupant.seat for occupant in state.seats if occupant.member in away),
        run=state.run.id if state.run else None,
        result=state.run.result if state.run else None,
        clears=tuple(result.run_id for result in state.clears),
        match=state.run.match if state.run else None,
    )
