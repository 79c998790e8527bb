"""Script lines: inputs that outside programs write, and states that they read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import orjson

from protocol.errors import ProtocolError
from protocol.packets import Event, Mark, SeatView, Snapshot
from protocol.vocabulary import (
    GRIP_BODY,
    GRIP_SEAT,
    GRIP_WORLD,
    MAX_SEATS,
    NO_GRIP,
    NO_SEAT,
    TOY_EVENTS,
    Button,
    Cause,
    Condition,
    EventKind,
    Intent,
    limit,
)

MAX_LINE_BYTES = 65_536
MAX_LINE_TICKS = 216_000  # an hour

_CONDITIONS = [(int(bit), name.lower()) for name, bit in Condition.__members__.items()]
_Axis = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
_Aim = tuple[_Axis, _Axis] | None
_Pull = Annotated[float, msgspec.Meta(ge=0, le=1)] | bool


class _SeatEntry(msgspec.Struct):
    aim: tuple[_Aim, _Aim] = (None, None)
    grip: tuple[_Pull, _Pull] = (0, 0)
    buttons: tuple[Literal["use", "drop", "holler", "respawn"], ...] = ()

    def intent(self) -> Intent:
        left, right = (limit(complex(*aim)) if aim else 0j for aim in self.aim)
        buttons = frozenset(Button[name.upper()] for name in self.buttons)
        return Intent((left, right), (float(self.grip[0]), float(self.grip[1])), buttons)


class InputLine(msgspec.Struct):
    seats: Annotated[tuple[_SeatEntry | None, ...], msgspec.Meta(max_length=MAX_SEATS)] = ()
    ticks: Annotated[int, msgspec.Meta(ge=1, le=MAX_LINE_TICKS)] = 1


class Names(NamedTuple):
    """The level's ids for what packets hold by index."""

    bodies: Sequence[str]
    objectives: Sequence[str]
    toys: Sequence[str]


def read_input_line(line: bytes) -> tuple[list[Intent], int]:
    """Each seat's intent, and the number of ticks that they hold for."""
    if len(line) > MAX_LINE_BYTES:
        raise ProtocolError(f"the line is longer than {MAX_LINE_BYTES:,} bytes")
    try:
        parsed = msgspec.convert(orjson.loads(line.decode("utf-8-sig")), InputLine)
    except (UnicodeDecodeError, orjson.JSONDecodeError, msgspec.ValidationError) as error:
        raise ProtocolError(str(error)) from None
    return [entry.intent() if entry else Intent() for entry in parsed.seats], parsed.ticks


def state_line(
    snapshot: Snapshot,
    events: Iterable[Event],
    props: Mapping[str, Sequence[tuple[complex, float]]],
    names: Names,
) -> bytes:
    """`props` holds the place and angle of each part of each prop that moves."""
    line = {
        "tick": snapshot.tick,
        "epoch": snapshot.epoch,
        "clock": snapshot.clock,
        "phase": snapshot.phase.name.lower(),
        "seats": [_seat(seat, names) for seat in snapshot.seats],
        "props": {id_: _pose(*parts[-1]) for id_, parts in props.items()},
        "links": {id_: [_pair(at) for at, _ in parts] for id_, parts in props.items() if parts[1:]},
        "marks": {names.toys[mark.toy]: _mark(mark) for mark in snapshot.marks},
        "events": [_event(event, names) for event in events],
    }
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _pair(point: complex) -> list[float]:
    return [round(point.real, 3), round(point.imag, 3)]


def _pose(at: complex, angle: float) -> list[float]:
    return [*_pair(at), round(angle, 4)]


def _mark(mark: Mark) -> dict[str, Any]:
    return {"mode": mark.mode.name.lower(), "detail": mark.detail, "amount": round(mark.amount, 3)}


def _seat(seat: SeatView, names: Names) -> dict[str, Any]:
    hands = seat.hands
    return {
        "seat": seat.seat,
        "state": seat.state.name.lower(),
        "head": _pair(seat.head),
        "velocity": _pair(seat.velocity),
        "hands": [_pair(hand.at) for hand in hands],
        "grips": [_grip(hand.grip, names) for hand in hands],
        "load": [round(hand.load, 3) for hand in hands],
        "conditions": [name for bit, name in _CONDITIONS if seat.condition & bit],
    }


def _grip(grip: int, names: Names) -> str | None:
    if grip == NO_GRIP:
        return None
    if grip == GRIP_WORLD:
        return "world"
    if grip < GRIP_BODY:
        return f"seat:{grip - GRIP_SEAT}"
    return f"prop:{names.bodies[grip - GRIP_BODY]}"


def _event(event: Event, names: Names) -> dict[str, Any]:
    entry: dict[str, Any] = {"kind": event.kind.name.lower()}
    if event.seat != NO_SEAT:
        entry["seat"] = event.seat
    match event.kind:
        case EventKind.GRAB | EventKind.RELEASE | EventKind.TEAR | EventKind.MISS:
            entry["hand"] = event.detail
        case EventKind.DEATH:
            entry["cause"] = Cause(event.detail).name.lower()
        case EventKind.CHECKPOINT:
            entry["index"] = event.detail - 1
        case EventKind.OBJECTIVE:
            entry["id"] = names.objectives[event.detail]
        case kind if kind in TOY_EVENTS:
            entry["id"] = names.toys[event.detail]
    return entry
