"""A beam between two points, which kills while it is lit."""

from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.dangers.danger import TENDER_RADIUS, Danger
from hostd.sim.toys.powered import run_up
from levels import hazards
from levels.polygons import box_round, cross, distance_to_segment, unit
from levels.pulses import laser_pulse
from protocol.vocabulary import TICK_RATE, Cause

WARM_UP_TICKS = 42  # 700 ms from its signal to its beam: a tell, and no flash comes sooner


class Laser(Danger):
    def __init__(self, stage: Stage, number: int, laser: hazards.Laser) -> None:
        self._start, self._end = laser.start.xy, laser.to.xy
        super().__init__(stage, number, box_round([self._start, self._end]))
        self._way = unit(self._end - self._start)
        self._pulse = laser_pulse(laser, stage.layout.level)
        self._signal, self._armed = laser.signal, laser.signal is None

    def drive(self, clock: int) -> None:
        if self._signal:
            self._armed = run_up(self, self._signal, WARM_UP_TICKS) == 1

    def threaten(self, seat: int, before: complex, after: complex, clock: int) -> None:
        was, now = cross(self._way, before - self._start), cross(self._way, after - self._start)
        if was * now < 0:  # it went from one side of the line to the other
            after = before + (after - before) * was / (was - now)
        elif abs(now) > TENDER_RADIUS:
            return
        touches = distance_to_segment(after, self._start, self._end) <= TENDER_RADIUS
        if touches and self._armed and self._pulse.on(clock / TICK_RATE):
            self.stage.party.doom(seat, Cause.LASER)
