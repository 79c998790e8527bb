"""Turns eight-way keys into a stick that sweeps round."""

import cmath
import math

from protocol.vocabulary import TICK_RATE

TURN_RATE = 12.0  # rad/s
REVERSAL_ANGLE = 3.1  # rad: a turn this wide has no short way round


class AimSweep:
    def __init__(self) -> None:
        self._angle: float | None = None

    def turn(self, keys: complex, seconds: float = 1 / TICK_RATE) -> complex:
        """The aim after `seconds` more of holding this direction."""
        if not keys:
            self._angle = None
            return 0j
        wanted = cmath.phase(keys)
        if self._angle is None:
            self._angle = wanted
        turn = (wanted - self._angle + math.pi) % math.tau - math.pi
        if abs(turn) > REVERSAL_ANGLE:
            # Through down, as a swing goes: that makes the release window four times as wide.
            turn = math.copysign(math.pi, math.cos(self._angle))
        most = TURN_RATE * seconds
        self._angle += max(-most, min(most, turn))
        return cmath.rect(1.0, self._angle)
