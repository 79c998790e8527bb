"""A fan or a wind: air that moves one way, steadily or in gusts."""

from hostd.sim import tuning
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.forces.field import Feeling, Field, acceleration
from hostd.sim.toys.forces.volume import Volume
from levels import hazards, props
from levels.polygons import dot, unit
from levels.pulses import gust_pulse
from levels.shapes import footprint
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

FRINGE = HEAD_RADIUS  # px: a head that is partly in the stream is partly pushed, and can hover
# 1/s, along the stream only, at a force of 1 or more. Without it a rider would bounce for ever.
DRAG = 1.5


class Blower(Field):
    def __init__(self, stage: Stage, number: int, blower: props.Fan | hazards.Wind) -> None:
        if isinstance(blower, props.Fan):
            self._volume, signal = Volume(footprint(blower), FRINGE), blower.signal
        else:
            self._volume, signal = Volume(blower.shape, FRINGE), None
        super().__init__(stage, number, self._volume.box, signal)
        self._way, self._push = unit(blower.dir.xy), acceleration(blower.force)
        self._drag = DRAG * min(1.0, abs(self._push) / tuning.GRAVITY)
        self._pulse = gust_pulse(blower, stage.layout.level)
        self._clock, self._gust = -1, 0.0

    def act(self, feeling: Feeling, at: complex, velocity: complex, clock: int) -> None:
        if clock != self._clock:
            self._clock, self._gust = clock, self.power * self._pulse.strength(clock / TICK_RATE)
        if self._gust and (share := self._volume.share(at)):
            push = self._push - self._drag * dot(velocity, self._way)
            feeling.air += self._way * (push * share * self._gust)
