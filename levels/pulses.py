"""When lasers fire and when fans and winds blow, as a function of the run's clock."""

import math
from typing import NamedTuple

from levels import hazards, props
from levels.schema import Level
from levels.tempo import Cycle, cycle

GUST_SHARE = 0.5  # of a cycle: the calm is as long as the blow, so both can be used
GUST_RAMP_S = 0.15  # to rise and to drop: a jolt would tear grips that the gust itself does not
_ROUNDING_S = 1e-9  # a tick that falls exactly on a change belongs to what follows it


class Pulse(NamedTuple):
    """On for the first `share` of each cycle."""

    cycle: Cycle
    share: float

    @classmethod
    def steady(cls, on: bool) -> "Pulse":
        return cls(Cycle(1.0), float(on))

    @property
    def changes(self) -> bool:
        return 0 < self.share < 1

    def on(self, seconds: float) -> bool:
        return self.share >= 1 or self._round(seconds) < self.share

    def strength(self, seconds: float) -> float:
        """From 0 to 1, with soft ends."""
        if not self.changes:
            return self.share
        gone = self._round(seconds)
        margin = min(gone, self.share - gone) * self.cycle.seconds
        ramp = min(GUST_RAMP_S, self.share * self.cycle.seconds / 2)
        return 0.0 if margin <= 0 else 1.0 if margin >= ramp else margin / ramp

    def warning(self, seconds: float, notice: float) -> float:
        """Rises from 0 to 1 in the last `notice` seconds of a pause, or in all of a shorter one."""
        gone = self._round(seconds)
        if not self.changes or gone < self.share:
            return 0.0
        return max(0.0, 1 - (1 - gone) / min(notice / self.cycle.seconds, 1 - self.share))

    def _round(self, seconds: float) -> float:
        return self.cycle.at(seconds + _ROUNDING_S)


def laser_pulse(laser: hazards.Laser, level: Level) -> Pulse:
    """With `beats`, the two times only say how a cycle is shared out."""
    total = laser.on_ms + laser.off_ms
    timing = cycle(level, total / 1000, laser.beats, laser.phase)
    share = laser.on_ms / total if total else GUST_SHARE
    if not timing:
        return Pulse.steady(True)
    delay = math.fmod(laser.phase_ms / 1000, timing.seconds)
    return Pulse(timing._replace(start=timing.start + delay), share)


def gust_pulse(blower: props.Fan | hazards.Wind, level: Level) -> Pulse:
    period_ms = blower.pulse_ms if isinstance(blower, props.Fan) else blower.period_ms
    timing = cycle(level, (period_ms or 0) / 1000, blower.beats, blower.phase)
    return Pulse(timing, GUST_SHARE) if timing else Pulse.steady(True)
