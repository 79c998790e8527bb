"""A keyboard under a human hand: eight directions, and no control changed too soon."""

import cmath
import copy
import math
from typing import NamedTuple, Self

from protocol.aim import AimSweep
from protocol.vocabulary import Button, Intent, limit

BEAT = 4  # ticks between a bot's decisions
DWELL = 8  # ticks for which each control is left as it is: 133 ms, a quick tap
AIM_STEPS = 127  # on each axis, as an input packet has

EIGHT_WAYS = [cmath.rect(1, eighth * math.pi / 4) for eighth in range(8)]
NO_BUTTONS: frozenset[Button] = frozenset()


class Keys(NamedTuple):
    way: complex = 0j  # on the screen
    left: bool = False
    right: bool = False
    buttons: frozenset[Button] = NO_BUTTONS


def eight_way(way: complex) -> complex:
    return EIGHT_WAYS[round(math.atan2(way.imag, way.real) * 4 / math.pi) % 8] if way else 0j


class Fingers:
    def __init__(self) -> None:
        self.keys = Keys()
        self._free_at = (0, 0, 0, 0)  # the tick from which each of the keys may change
        self._sweep = AimSweep()
        self._intent, self._settled = Intent(), True

    @classmethod
    def resting_on(cls, intent: Intent) -> Self:
        """As they are once the keys for this have been held for a while."""
        fingers, (left, right) = cls(), intent.pulls
        fingers.keys = Keys(eight_way(intent.aims[0]), bool(left), bool(right), intent.buttons)
        fingers._settled = False
        fingers.intent()
        return fingers

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._sweep = copy.copy(self._sweep)
        return twin

    def press(self, wanted: Keys, clock: int) -> None:
        """Changes those of the keys that have been left long enough."""
        wanted = wanted._replace(way=eight_way(wanted.way))
        if wanted != self.keys:
            controls = [
                (new, clock + DWELL) if new != old and clock >= free_at else (old, free_at)
                for new, old, free_at in zip(wanted, self.keys, self._free_at, strict=True)
            ]
            keys, self._free_at = zip(*controls, strict=True)
            self.keys, self._settled = Keys._make(keys), False

    def intent(self) -> Intent:
        """For the next tick."""
        if not self._settled:
            way, left, right, buttons = self.keys
            swept = self._sweep.turn(way)
            self._settled = abs(swept - way) < 1e-9
            swept *= AIM_STEPS
            aim = limit(complex(round(swept.real) / AIM_STEPS, round(swept.imag) / AIM_STEPS))
            self._intent = Intent((aim, aim), (float(left), float(right)), buttons)
        return self._intent
