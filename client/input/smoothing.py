"""Steadies a trembling aim, and lets a meant movement straight through."""

import math

from protocol.vocabulary import limit

# Both are at a strength of 1, and shrink with it.
SETTLE_S = 0.2  # the filter's time constant: the usual strength takes 3/4 off a tremor of 8 Hz
LEASH = 0.35  # of full stick: the most that the aim may trail the thumb by
ARRIVED = 0.004  # of full stick: half a pixel at the hand


class Smoothing:
    def __init__(self) -> None:
        self._aim, self._then = 0j, 0.0

    def follow(self, aim: complex, strength: float, now: float) -> complex:
        """Pushing a stick from rest and letting it go are never delayed."""
        seconds, self._then, trail = now - self._then, now, 0j
        if strength and aim and self._aim:
            fading = math.exp(-max(0.0, seconds) / SETTLE_S / strength)
            trail = limit((self._aim - aim) * fading, LEASH * strength)
        self._aim = aim + trail if abs(trail) > ARRIVED else aim
        return self._aim
