"""Measures how snapshots arrive, and so how far behind them the picture must stay."""

from collections import deque
from heapq import nlargest

from protocol.vocabulary import TICK_RATE

WINDOW = 120  # snapshots over which jitter is measured
ON_TIME = 0.95  # the share of snapshots that must arrive before they are needed
BURST_S = 0.002  # snapshots this close together were held up by the same stall
MARGIN_TICKS = 0.1
MAX_DELAY_TICKS = 0.2 * TICK_RATE
SPACING_WINDOW = 4  # snapshots: the least gap among these is the host's choice, and no loss
STALL_TICKS = 3.0  # a busy machine makes shorter silences, which are not worth a lasting delay
HICCUP_MEMORY_S = 20.0
KEPT_HICCUPS = 256  # a link that reorders has several a second
HABIT = 3  # hiccups: fewer are accidents, and this many are the way of the link
STEP_TICKS, STEP_COUNT = 6.0, 3  # so many snapshots in a row, this far off, set a new pace
SETTLED_COUNT = 8  # snapshots, before which a pace is only a guess


class Arrivals:
    """Times are in ticks. A snapshot's lateness is its arrival, on our clock, less its tick."""

    def __init__(self) -> None:
        self.buffer = 0.0  # behind the usual arrival
        self.pace = 0  # rises whenever earlier arrivals stop saying anything of later ones
        self._usual = 0.0
        self._lateness: deque[float] = deque(maxlen=WINDOW)
        self._gaps: deque[int] = deque(maxlen=SPACING_WINDOW)
        self._hiccups: deque[tuple[float, float]] = deque(maxlen=KEPT_HICCUPS)  # buffer, when
        self._last: tuple[int, float] | None = None

    @property
    def delay(self) -> float:
        return self._usual + self.buffer

    @property
    def settled(self) -> bool:
        return len(self._lateness) >= SETTLED_COUNT

    def change_host(self) -> None:
        """A new host keeps its own time, at the end of another link."""
        self._lateness.clear()
        self._hiccups.clear()
        self._last = None
        self.pace += 1

    def add(self, tick: int, now: float) -> None:
        """Takes only the newest so far: to the picture, one that is overtaken might be lost."""
        if self._last:
            self._note_gap(tick, now, *self._last)
        self._last = (tick, now)
        self._lateness.append(now * TICK_RATE - tick)
        self._follow_step()
        while self._hiccups and now - self._hiccups[0][1] > HICCUP_MEMORY_S:
            self._hiccups.popleft()

        ranked = sorted(self._lateness)
        self._usual = ranked[(len(ranked) - 1) // 2]
        jitter = ranked[int((len(ranked) - 1) * ON_TIME)] - self._usual
        worst = nlargest(HABIT, self._hiccups)
        # The worse ones that are left out came with more jitter, so allow for some.
        habitual = worst[-1][0] + jitter / 2 if len(worst) == HABIT else 0.0
        # Snapshots are thinned because the link is poor, and each loss then costs several frames.
        reach = self._spacing * (2 if self._spacing > 1 else 1)
        self.buffer = min(MAX_DELAY_TICKS, max(jitter + reach, habitual) + MARGIN_TICKS)

    @property
    def _spacing(self) -> int:
        return min(self._gaps, default=1)

    def _note_gap(self, tick: int, now: float, last_tick: int, last_arrival: float) -> None:
        gap, silence = tick - last_tick, now - last_arrival
        if gap > self._spacing or silence * TICK_RATE > self._spacing + STALL_TICKS:
            # The buffer that would just have lasted until this snapshot came.
            self._hiccups.append((now * TICK_RATE - last_tick - self._usual, now))
        self._gaps.append(gap)
        if silence < BURST_S and len(self._lateness) > 1:
            self._lateness.pop()  # or one stall would pass for lasting jitter

    def _follow_step(self) -> None:
        """The host has lost time or skipped ticks, or the route has changed."""
        if len(self._lateness) > STEP_COUNT:
            latest = [self._lateness[-back] for back in range(STEP_COUNT, 0, -1)]
            if max(min(latest) - self._usual, self._usual - max(latest)) > STEP_TICKS:
                self._lateness = deque(latest, maxlen=WINDOW)
                self.pace += 1
