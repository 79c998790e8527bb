"""The quality ladder: what a slow machine gives up in play, and when. See docs/performance.md."""

import math
from collections import deque
from statistics import median
from typing import NamedTuple

from client.feel.comfort import MAX_PARTICLES

LATE_S = 0.022  # between frames. A 50 Hz display's 20 ms is on time.
BUSY_S = 0.015  # to draw one. If late frames take less, the display is what holds them up.
ROOMY_S = 0.013  # the most that the rung above may be expected to take, for a step up
SLOW_FOR_S, RECOVERED_FOR_S = 2.0, 10.0
RELAPSE_S, LONGEST_WAIT_S = 30.0, 160.0  # a step up that fails so soon doubles the next wait
LONGEST_GAP_S = 0.25  # that one frame counts for, so that a stall is not a slow spell
TIME_EVERY_S = 0.4
GAPS, COSTS = 15, 5  # in each rolling median
FEWEST_PIXELS = 640  # across: any fewer, and the HUD could not be read


class Quality(NamedTuple):
    boil: bool = True
    particles: int = MAX_PARTICLES
    resolution: float = 1.0  # a share of the window's pixels, each way
    frame_s: float = 0.0  # the least time between frames

    def share_of(self, pixels_across: float) -> float:
        return min(1.0, max(self.resolution, FEWEST_PIXELS / pixels_across))


BEST = Quality()
_FEWER = MAX_PARTICLES // 2
RUNGS = (
    BEST,
    Quality(False),
    Quality(False, _FEWER),
    Quality(False, _FEWER, 0.75),
    Quality(False, _FEWER, 0.5),
    Quality(False, _FEWER, 0.5, 1 / 30),
)


class Pacer:
    """Holds frames to a steady rate. A late one delays no other, and a stall brings no rush."""

    def __init__(self) -> None:
        self._due = -math.inf

    def lets_through(self, now: float, frame_s: float) -> bool:
        if now < self._due:
            return False
        self._due = max(self._due + frame_s, now + frame_s / 2)
        return True


class Ladder:
    """The gaps between frames show slowness, and the cost of a frame shows its cause and its end.

    Timing a frame means waiting for the GPU, so a machine that keeps up is never asked to.
    """

    def __init__(self) -> None:
        self.rung = 0
        self._gaps: deque[float] = deque(maxlen=GAPS)
        self._costs: deque[float] = deque(maxlen=COSTS)
        self._last_frame: float | None = None
        self._timed_at = self._climbed_at = -math.inf
        self._slow_s = self._roomy_s = 0.0
        self._wait_s = RECOVERED_FOR_S

    @property
    def quality(self) -> Quality:
        return RUNGS[self.rung]

    def wants_cost(self, now: float) -> bool:
        return bool(self.rung or self._slow_s) and now - self._timed_at >= TIME_EVERY_S

    def look_away(self) -> None:
        """For a frame that says nothing about play: the evidence starts afresh after it."""
        self._gaps.clear()
        self._costs.clear()
        self._last_frame, self._slow_s, self._roomy_s = None, 0.0, 0.0

    def note(self, now: float, cost: float | None = None) -> None:
        """A frame began at `now`. If it was timed, it took `cost` until the GPU had finished."""
        last, self._last_frame = self._last_frame, now
        if cost is not None:
            self._costs.append(cost)
            self._timed_at = now
        if last is None:
            return
        self._gaps.append(now - last)
        seconds, late = min(now - last, LONGEST_GAP_S), median(self._gaps) > LATE_S
        usual = median(self._costs) if len(self._costs) > COSTS // 2 else None
        self._slow_s = self._slow_s + seconds if late else 0.0
        if not (late or self.rung):
            self._costs.clear()
        if usual is None:
            return
        roomy = self.rung and usual * self._dearer_above() < ROOMY_S
        self._roomy_s = self._roomy_s + seconds if roomy else 0.0
        if self._slow_s >= SLOW_FOR_S and usual > BUSY_S and self.rung < len(RUNGS) - 1:
            self._step_down(now)
        elif self._roomy_s >= self._wait_s:
            self.rung, self._climbed_at = self.rung - 1, now
            self.look_away()

    def _dearer_above(self) -> float:
        """At worst, a frame's cost is all in its pixels."""
        return (RUNGS[self.rung - 1].resolution / self.quality.resolution) ** 2

    def _step_down(self, now: float) -> None:
        if now - self._climbed_at < RELAPSE_S:
            self._wait_s = min(2 * self._wait_s, LONGEST_WAIT_S)
        elif self._climbed_at > -math.inf:  # the last step up held
            self._wait_s = RECOVERED_FOR_S
        self.rung, self._climbed_at = self.rung + 1, -math.inf
        self.look_away()
