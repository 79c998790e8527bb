"""Follows a run's clock from the window's readings of it, which come unevenly and may stop."""

import math
from collections import deque
from statistics import median

from client.audio.cue import Beat
from protocol.assists import SLOW_MOTION

PACES = (1.0, SLOW_MOTION)
SPAN_S = 0.1  # over which a pace is measured
SPANS = 7  # whose median is believed, so that a guest's buffer braking for a moment is not
STOPPED_S = 0.15


class Metronome:
    def __init__(self) -> None:
        self.pace = 1.0
        self._last: Beat | None = None  # the newest that differed from the one before
        self._moving = False
        self._mark: Beat | None = None  # where this span began
        self._paces: deque[float] = deque(maxlen=SPANS)

    def hear(self, beat: Beat | None) -> None:
        last, mark = self._last, self._mark
        if beat is None:
            self._last = self._mark = None
        elif last is None or beat.seconds != last.seconds:
            self._last = beat
            self._moving = last is not None and 0 < beat.seconds - last.seconds < 2 * STOPPED_S
            if not (mark and last and self._moving) or beat.when - last.when > STOPPED_S:
                self._mark = beat
            elif beat.when - mark.when >= SPAN_S:
                self._mark = beat
                self._paces.append((beat.seconds - mark.seconds) / (beat.when - mark.when))
                usual = median(self._paces)
                self.pace = min(PACES, key=lambda pace: abs(pace - usual))

    def tempo(self, written: float) -> float | None:
        """For a piece written at that bpm: the level's, doubled or halved to come nearest to it."""
        if self._last is None:
            return None
        return math.ldexp(self._last.bpm, round(math.log2(written / self._last.bpm)))

    def seconds(self, when: float) -> float | None:
        """What the clock will read then, or None while it stands still."""
        last = self._last
        if last is None or not self._moving or when - last.when > STOPPED_S:
            return None
        return last.seconds + (when - last.when) * self.pace
