"""Cycles that are a function of the run's clock, so that host and guests agree without a packet."""

from typing import NamedTuple

from levels.schema import Level

TICK_RATE = 60  # Hz, as in the protocol, which this package stands apart from


class Cycle(NamedTuple):
    seconds: float
    start: float = 0.0  # on the run's clock

    def at(self, seconds: float) -> float:
        """How far round, from 0 up to 1."""
        return (seconds - self.start) / self.seconds % 1.0


def cycle(level: Level, seconds: float, beats: float | None, phase: float = 0.0) -> Cycle | None:
    """A count of beats overrides a length in seconds. With neither, there is no cycle.

    `phase` is how much of a cycle it runs late.
    """
    start = 0.0
    if beats and level.bpm:
        seconds, start = beats * 60 / level.bpm, level.beat_offset_ms / 1000
    return Cycle(seconds, start + phase * seconds) if seconds > 1e-6 else None
