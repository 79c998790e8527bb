"""A damped spring, solved exactly, so that it moves the same at any frame rate."""

import cmath
import math

SHORTEST_S, LONGEST_S = 1e-4, 0.25  # over which a target's speed can be told


class Spring:
    def __init__(self, at: complex, frequency: float, damping: float = 1.0) -> None:
        """`frequency` is in rad/s. A `damping` of 1 settles fastest with no overshoot."""
        self.at, self._velocity = at, 0j
        self._target, self._lag = at, 2 * damping / frequency  # s behind a steady target
        self._decay = frequency * damping
        self._ring = frequency * math.sqrt(max(1 - damping**2, 1e-9))

    def chase(self, target: complex, seconds: float) -> complex:
        offset = self.at - target
        swing = (self._velocity + self._decay * offset) / self._ring
        phase = cmath.rect(math.exp(-self._decay * seconds), self._ring * seconds)
        moved = offset * phase.real + swing * phase.imag
        self._velocity = (
            self._ring * (swing * phase.real - offset * phase.imag) - self._decay * moved
        )
        self.at = target + moved
        return self.at

    def trail(self, target: complex, seconds: float) -> complex:
        """As `chase`, for a target that has moved evenly since the last call."""
        drift = (target - self._target) / seconds if SHORTEST_S < seconds < LONGEST_S else 0j
        start = target - drift * seconds
        self._velocity -= drift
        self.at = self.chase(start - drift * self._lag, seconds) + drift * seconds
        self._velocity += drift
        self._target = target
        return self.at


def pop(share: float) -> float:
    """Grows from nothing to 1, a little past it on the way."""
    left = 1 - min(1.0, max(0.02, share))
    return 1 - left * left * (2.7 * left - 1.7)
