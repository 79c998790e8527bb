"""Every input of one run, at the precision of an input packet."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

import msgspec

from hostd.sim.world import World
from hostd.workshop.fingers import AIM_STEPS
from levels.schema import Level
from protocol.assists import NO_ASSISTS, Assists
from protocol.control import Seat
from protocol.vocabulary import GRIP_PULL, Button, Intent, limit

PULL_STEPS = 255
# The bytes of a tick: the left aim, how the right differs from it, the pulls, buttons and lag.
WIDTH = 8
_NEIGHBOURS = list(product((0, -1, 1), repeat=2))


class Track(msgspec.Struct, frozen=True, array_like=True):
    seat: Seat
    assists: Assists
    columns: bytes  # each byte of a tick in turn, for the whole run: like bytes compress together

    @classmethod
    def of_rows(cls, seat: int, assists: Assists, rows: bytes | bytearray) -> Self:
        return cls(seat, assists, b"".join(rows[at::WIDTH] for at in range(WIDTH)))

    def intents(self) -> list[Intent]:
        return list(map(_intent, zip(*self._split()[:-1], strict=True)))

    def lags(self) -> bytes:
        return self._split()[-1]

    def until(self, tick: int) -> "Track":
        return Track(self.seat, self.assists, b"".join(it[:tick] for it in self._split()))

    def _split(self) -> list[bytes]:
        ticks = len(self.columns) // WIDTH
        return [self.columns[at * ticks : (at + 1) * ticks] for at in range(WIDTH)]


class Tick(NamedTuple):
    """The arguments of World.step."""

    intents: Mapping[int, Intent]
    lags: Mapping[int, int]


Tape = tuple[Track, ...]


def of_inputs(inputs: Iterable[Sequence[Intent]]) -> Tape:
    """From the solver's, which are by tick and then by seat."""
    return tuple(
        Track.of_rows(seat, NO_ASSISTS, b"".join(row_of(intent, 0) for intent in intents))
        for seat, intents in enumerate(zip(*inputs, strict=True))
    )


def to_inputs(tape: Tape) -> list[tuple[Intent, ...]]:
    return list(zip(*(track.intents() for track in tape), strict=True))


def ticks_of(tape: Tape) -> list[Tick]:
    seats = [track.seat for track in tape]
    intents = zip(*(track.intents() for track in tape), strict=True)
    lags = zip(*(track.lags() for track in tape), strict=True)
    return [
        Tick(dict(zip(seats, wishes, strict=True)), dict(zip(seats, ages, strict=True)))
        for wishes, ages in zip(intents, lags, strict=True)
    ]


def spawn(level: Level, tape: Tape) -> World:
    world = World(level)
    for track in tape:
        world.join(track.seat, track.assists)
    return world


@lru_cache(maxsize=4096)
def row_of(intent: Intent, lag: int) -> bytes:
    (x, y), (right_x, right_y) = map(_steps, intent.aims)
    pulls = (round(pull * PULL_STEPS) for pull in intent.pulls)
    buttons = sum(1 << button for button in intent.buttons)
    return bytes(it % 256 for it in (x, y, right_x - x, right_y - y, *pulls, buttons, lag))


@lru_cache(maxsize=4096)
def _intent(row: tuple[int, ...]) -> Intent:
    x, y, across, down, left, right, buttons = row
    return Intent(
        (_aim(x, y), _aim(x + across, y + down)),
        (_pull(left), _pull(right)),
        frozenset(button for button in Button if buttons >> button & 1),
    )


def _aim(x: int, y: int) -> complex:
    x, y = (x + 128) % 256 - 128, (y + 128) % 256 - 128
    return limit(complex(x / AIM_STEPS, y / AIM_STEPS))


def _pull(steps: int) -> float:
    return max(steps / PULL_STEPS, GRIP_PULL) if steps else 0.0


def _steps(aim: complex) -> tuple[int, int]:
    """An aim that was shortened to the unit circle may not round back to its steps."""
    x, y = round(aim.real * AIM_STEPS), round(aim.imag * AIM_STEPS)
    return min(((x + i, y + j) for i, j in _NEIGHBOURS), key=lambda it: abs(_aim(*it) - aim))
