"""A magnet, which draws heads and props in or drives them off, and leaves hands alone."""

from hostd.sim import tuning
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.forces.field import Feeling, Field, acceleration
from levels import props
from levels.polygons import box_round

RIM = 0.25  # of the radius: the force fades in over this much, so its edge is no wall
CORE = 40.0  # px from the centre: it fades out again, so it never flips from one tick to the next
CUSHION = 90.0  # px from the centre, in which whatever is drawn in is slowed
CUSHION_DRAG = 30.0  # 1/s at the centre, at a force of 1 or more: it catches, and never slings


class Magnet(Field):
    def __init__(self, stage: Stage, number: int, magnet: props.Magnet) -> None:
        self._at, self._reach = magnet.at.xy, magnet.radius
        super().__init__(stage, number, box_round([self._at]).grown(self._reach), magnet.signal)
        self._pull = acceleration(magnet.force * magnet.polarity)
        self._drag = CUSHION_DRAG * max(0.0, min(1.0, self._pull / tuning.GRAVITY))
        self._cushion = min(CUSHION, self._reach)

    def act(self, feeling: Feeling, at: complex, velocity: complex, clock: int) -> None:
        inward = self._at - at
        if self.power and (distance := abs(inward)) < self._reach:
            share = min(1.0, (1 - distance / self._reach) / RIM)
            feeling.magnetism += inward * (self.power * self._pull * share / max(distance, CORE))
            if distance < self._cushion:
                drag = self.power * self._drag * (1 - distance / self._cushion)
                feeling.cushion = max(feeling.cushion, drag)
