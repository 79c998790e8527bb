"""Counts a card's figures up from nothing, with a tick for each step and a stamp at the end."""

from client.feel.responses import Occasion
from client.feel.senses import Senses

STEPS = 14
SWELL, SWELL_S = 0.3, 0.18


class CountUp:
    def __init__(self, senses: Senses, start: float, seconds: float) -> None:
        self.end = start + seconds
        self._senses, self._start, self._seconds = senses, start, seconds
        self._step = 0

    def share(self, age: float) -> float:
        """Of the total, to show now. It slows as it gets there."""
        step = min(STEPS, int(STEPS * (age - self._start) / self._seconds))
        if step > self._step:
            self._step = step
            if step == STEPS:
                self._senses.answer(Occasion.TOTAL)
            else:
                self._senses.answer(Occasion.COUNT_UP, pitch=2 ** (step / STEPS))
        return 1 - (1 - self._step / STEPS) ** 2

    def swell(self, age: float) -> float:
        """The figures' scale."""
        left = 1 - (age - self.end) / SWELL_S
        return 1 + SWELL * left * left if 0 < left <= 1 else 1.0
