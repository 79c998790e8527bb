"""Chooses the fractional tick to show: as late a one as the arrival of snapshots allows."""

from collections import deque

from protocol.vocabulary import TICK_RATE

WINDOW = 120  # snapshots over which jitter is measured
ON_TIME = 0.95  # the share of snapshots that must arrive before they are needed
BURST_S = 0.002  # snapshots this close together were held up by the same stall
MARGIN_TICKS = 1.1  # blending toward a snapshot begins a whole tick before it
MAX_SLEW = 0.04  # of real time: too slight a change of speed to see
SLEW_TICKS = 30.0  # over which an error fades
JUMP_TICKS = 3.0  # an error that would take over a second to slew away
MAX_DELAY_TICKS = 0.2 * TICK_RATE


class Playhead:
    """It is handed every time that it uses, in seconds on any one clock."""

    def __init__(self) -> None:
        self._lateness: deque[float] = deque(maxlen=WINDOW)  # arrival minus tick, in ticks
        self._last_arrival = 0.0
        self._newest = 0
        self._delay = 0.0
        self._shown: tuple[float, float] | None = None  # the tick, and when

    def arrive(self, tick: int, now: float) -> None:
        if len(self._lateness) > 1 and now - self._last_arrival < BURST_S:
            self._lateness.pop()  # or one stall would pass for lasting jitter
        self._lateness.append(now * TICK_RATE - tick)
        self._newest, self._last_arrival = tick, now
        ranked = sorted(self._lateness)
        self._delay = ranked[int((len(ranked) - 1) * ON_TIME)] + MARGIN_TICKS

    def change_host(self) -> None:
        """A new host keeps its own time, of which earlier arrivals say nothing."""
        self._lateness.clear()

    def advance(self, now: float) -> float:
        """The tick to show now. It never goes back, nor past the newest snapshot."""
        wanted = max(now * TICK_RATE - self._delay, self._newest - MAX_DELAY_TICKS)
        last, then = self._shown or (wanted, now)
        elapsed = max(0.0, now - then) * TICK_RATE
        error = wanted - (last + elapsed)
        if abs(error) > JUMP_TICKS:
            tick = max(last, wanted)
        else:
            most = MAX_SLEW * elapsed
            tick = last + elapsed + max(-most, min(most, error * min(1.0, elapsed / SLEW_TICKS)))
        tick = min(tick, self._newest)
        self._shown = (tick, max(now, then))
        return tick
