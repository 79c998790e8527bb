"""Reads a file of state lines back, for drawing a run over its level."""

from pathlib import Path
from typing import Annotated

import msgspec

from client.session.moment import Figure
from protocol.packets import Hand, Mark
from protocol.vocabulary import GRIP_WORLD, MAX_SEATS, NO_GRIP, Condition, HandPose, Mode, SeatState

_Number = Annotated[float, msgspec.Meta(ge=-1e7, le=1e7)]
_Pair = tuple[_Number, _Number]


class TraceError(Exception):
    """Its text names the file, the line and the cause."""


class TracedSeat(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]
    head: _Pair
    state: str = "alive"
    velocity: _Pair = (0, 0)
    hands: tuple[_Pair, _Pair] | None = None
    grips: tuple[str | None, str | None] = (None, None)
    load: _Pair = (0, 0)
    conditions: tuple[str, ...] = ()

    def figure(self) -> Figure:
        head = complex(*self.head)
        places = [complex(*hand) for hand in self.hands] if self.hands else [head - 40, head + 40]
        left, right = (
            Hand(at, GRIP_WORLD, load, HandPose.FIST)
            if grip
            else Hand(at, NO_GRIP, 0, HandPose.OPEN)
            for at, grip, load in zip(places, self.grips, self.load, strict=True)
        )
        state = SeatState.__members__.get(self.state.upper(), SeatState.ALIVE)
        bits = sum(Condition.__members__.get(name.upper(), 0) for name in set(self.conditions))
        return Figure(self.seat, state, False, head, complex(*self.velocity), (left, right), bits)


class TracedMark(msgspec.Struct):
    mode: str
    detail: Annotated[int, msgspec.Meta(ge=0, le=255)] = 0
    amount: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0

    def mark(self, toy: int) -> Mark:
        return Mark(
            toy, Mode.__members__.get(self.mode.upper(), Mode.REST), self.detail, self.amount
        )


class TracedState(msgspec.Struct):
    clock: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = 0
    seats: list[TracedSeat] = []
    props: dict[str, tuple[_Number, _Number, _Number]] = {}
    links: dict[str, list[_Pair]] = {}
    marks: dict[str, TracedMark] = {}


def read_trace(path: Path) -> list[TracedState]:
    """The lines that hold a seat. A last line that was cut off is left out."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    except (OSError, UnicodeError) as error:
        raise TraceError(f"{path}: {getattr(error, 'strerror', error)}") from None
    states = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                states.append(msgspec.json.decode(line, type=TracedState))
        except (msgspec.DecodeError, RecursionError) as error:
            if line.endswith("\n") or not states:
                raise TraceError(f"{path}: line {number}: {error}") from None
    if not any(state.seats for state in states):
        raise TraceError(f"{path}: it holds no state line")
    return [state for state in states if state.seats]
