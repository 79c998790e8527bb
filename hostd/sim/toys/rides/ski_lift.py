"""Chairs that go round a cable, which hands can hold and everything else passes through."""

from collections.abc import Sequence

import pymunk

from hostd.sim.arm import Arm
from hostd.sim.bodies import DANGLING, Motion, Surface
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import props
from levels.lifts import CHAIR_DROP, CHAIR_WIDTH
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

STEER_TICKS = 4  # between changes of a chair's velocity: it strays less than half a pixel
BAR_RADIUS = 6.0  # px, for grabbing
SNAG = HEAD_RADIUS / 2  # px past an arm's length: a wall has its head, and the hand opens


class SkiLift(Behaviour):
    radius = None  # its chairs' places are a function of the clock

    def __init__(self, stage: Stage, number: int, prop: props.SkiLift) -> None:
        super().__init__(stage, number)
        physics, half = stage.physics, CHAIR_WIDTH / 2
        self._routes = [route for at in self.span if (route := stage.layout.parts[at].route)]
        for _ in self._routes:
            chair = self.new_driven_body()
            chair.climbable = True
            physics.add(chair)
            hanger = pymunk.Segment(chair.rigid, (0, 0), (0, CHAIR_DROP), BAR_RADIUS)
            physics.cover(hanger, Surface(chair, DANGLING, self.piece, spine=CHAIR_DROP), meets=0)
            seat = pymunk.Segment(chair.rigid, (-half, CHAIR_DROP), (half, CHAIR_DROP), BAR_RADIUS)
            physics.cover(seat, Surface(chair, DANGLING, self.piece), meets=0)

    def held(self, arm: Arm, clock: int) -> None:
        # A grip that never tears would haul its head through the wall.
        if abs(arm.hand.at - arm.head.at) > arm.reach + arm.slack + SNAG and arm.cut_off():
            self.stage.grips.pry(arm, clock)

    def drive(self, clock: int) -> None:
        if clock % STEER_TICKS == 0:
            then = (clock + STEER_TICKS) / TICK_RATE
            for chair, route in zip(self.bodies, self._routes, strict=True):
                chair.set_velocity((route.at(then) - chair.at) * (TICK_RATE / STEER_TICKS))

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._place(clock)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        self._place(clock)

    def _place(self, clock: int) -> None:
        since = clock % STEER_TICKS
        for chair, route in zip(self.bodies, self._routes, strict=True):
            start = route.at((clock - since) / TICK_RATE)
            stride = (route.at((clock - since + STEER_TICKS) / TICK_RATE) - start) / STEER_TICKS
            chair.place(Motion(start + stride * since, stride * TICK_RATE))
