"""Chooses the fractional tick to show: as late a one as the arrival of snapshots allows."""

from client.session.arrivals import MAX_DELAY_TICKS, Arrivals
from protocol.vocabulary import TICK_RATE

MAX_SLEW = 0.04  # of real time: too slight a change of speed to see
SLEW_TICKS = 30.0  # over which a small error fades
MAX_BRAKE = 0.5  # of real time, while the buffer grows: slow motion is better than running dry
SLACK_TICKS = 0.3  # a shortfall that is not worth braking for
BRAKE_TICKS = 6.0  # over which a greater one fades
JUMP_TICKS = 3.0  # an error that would take over a second to slew away


class Playhead:
    """It is handed every time that it uses, in seconds on any one clock."""

    def __init__(self, arrivals: Arrivals) -> None:
        self._arrivals = arrivals
        self._shown: tuple[float, float] | None = None  # the tick, and when
        self._pace = arrivals.pace

    def advance(self, now: float, floor: float, newest: int) -> tuple[float, bool]:
        """The tick that should be shown now, and whether it was jumped to.

        It may be past `newest`. It goes back only if the host has lost time, and then
        to no earlier than `floor`.
        """
        arrivals = self._arrivals
        wanted = now * TICK_RATE - arrivals.delay
        last, then = self._shown or (wanted, now)
        elapsed = max(0.0, now - then) * TICK_RATE
        tick = last + elapsed
        error = wanted - tick
        lost_time = self._pace != arrivals.pace and tick > max(wanted, newest)
        left_behind = error > (MAX_DELAY_TICKS if arrivals.settled else JUMP_TICKS)
        jumped = lost_time or left_behind
        if jumped:
            tick = max(wanted, floor)
        else:
            slew = max(-MAX_SLEW, min(MAX_SLEW, error / SLEW_TICKS))
            brake = max(0.0, -error - SLACK_TICKS) / BRAKE_TICKS
            change = max(-MAX_BRAKE, slew - brake) * elapsed
            tick += min(change, error, key=abs)
        self._shown, self._pace = (tick, max(now, then)), arrivals.pace
        return tick, jumped
