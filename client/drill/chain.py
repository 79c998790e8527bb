"""The swinging chain: its level, and the sticks and buttons of the players who hang in it.

Each left hand holds the head above. Each right hand taps now and then, and every tap must be
answered by exactly one event, which is how a lost or repeated event shows.
"""

import cmath
import math
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from client.drill.machine import Machine
from client.drill.record import Fate, Frame, Happening
from protocol.vocabulary import HEAD_RADIUS, MAX_SEATS, RIGHT

LEVEL = Path(__file__).with_name("chain.json")
ASIDE = {"x": 2100, "y": 1070}  # where a latecomer appears: on the floor, clear of the goal

ARM = 0.75  # of full stick: a bent arm damps the whip that would tear a straight one
LEAN = 0.16  # radians from straight down, the way that the chain is going
BRISK = 210.0  # px/s, of the mean head: pumping beyond this would tear the chain in the end
DROP_TICKS = 40  # for the arms to take the weight, before any pumping or tapping
TAP_GAP_S = 0.5  # on average, for each player: a grab brings a handover, and many would flatter


def level(order: Sequence[int]) -> bytes:
    """The level's file, with these seats hanging from the top down."""
    document = orjson.loads(LEVEL.read_bytes())
    places = dict(zip(order, document["spawn"], strict=False))
    document["spawn"] = [places.get(seat, ASIDE) for seat in range(MAX_SEATS)]
    return orjson.dumps(document)


def finish_line() -> float:
    """The height at which a falling head clears the level."""
    return float(orjson.loads(LEVEL.read_bytes())["goal"]["shape"]["y"]) - HEAD_RADIUS


def grips(order: Sequence[int]) -> dict[int, str]:
    return dict(zip(order, ["world", *(f"seat:{seat}" for seat in order)], strict=False))


def lean(frame: Frame | None) -> float:
    if frame is None or frame.clock < DROP_TICKS:
        return 0.0
    speed = sum(head.velocity.real for head in frame.heads.values()) / MAX_SEATS
    return math.copysign(LEAN, speed) if abs(speed) < BRISK else 0.0


def input_line(place: int, leaning: float, holding: bool, tapping: bool) -> dict[str, Any]:
    """Every other free hand reaches up and so catches something. The rest clutch at air."""
    aim = cmath.rect(ARM, math.pi / 2 - leaning)
    free = (1, 0) if place % 2 else (0, -1)
    return {"seats": [{"aim": [(aim.real, aim.imag), free], "grip": [holding, tapping]}]}


def answers_a_tap(event: Happening, seat: int) -> bool:
    return event.kind in ("miss", "release", "tear") and (event.seat, event.hand) == (seat, RIGHT)


class Link:
    """One player in the chain, who steers by what their own machine shows."""

    def __init__(self, machine: Machine, place: int, chance: random.Random) -> None:
        self.machine, self.seat = machine, machine.seat
        self.holding = True
        self.taps = 0
        self._place, self._chance = place, chance
        self._frame: Frame | None = None
        self._read = self._answers = 0
        self._dropped = False  # a statue ignores taps, so it is asked for no more
        self._tap_at = 0.0
        self._told: dict[str, Any] | None = None

    @property
    def answered(self) -> bool:
        return self._answers >= self.taps or not self._taps_count

    @property
    def _taps_count(self) -> bool:
        return self.machine.fate is Fate.SURVIVED and not self._dropped

    def steer(self, run: str | None, tapping: bool) -> None:
        if not self.machine.fate.present:
            return
        fresh = self.machine.frames[self._read :]
        self._read += len(fresh)
        for frame in fresh:
            if frame.run == run:
                self._frame = frame
                self._dropped |= frame.state(self.seat) == "frozen"
                self._answers += sum(answers_a_tap(event, self.seat) for event in frame.events)
        line = input_line(self._place, lean(self._frame), self.holding, False)
        if line != self._told:
            self._told = line
            self.machine.tell(line)
        if (now := time.perf_counter()) >= self._tap_at:
            self._tap_at = now + self._chance.expovariate(1 / TAP_GAP_S)
            if tapping:
                self.tap()

    def tap(self) -> None:
        """One at a time, since a host skips taps that have queued up. It lasts a single tick."""
        hanging = self.holding and self._frame and self._frame.clock >= DROP_TICKS
        if hanging and self._told and self.answered and self._taps_count:
            self.taps += 1
            self.machine.tell(input_line(self._place, lean(self._frame), True, True), self._told)
