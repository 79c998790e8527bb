"""A moving platform that breaks in a grip. It keeps to its route while it is away."""

from collections.abc import Sequence

from hostd.sim.arm import Arm
from hostd.sim.bodies import Motion
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.machines.platform import Platform
from hostd.sim.toys.rides.breakable import breakable_box
from levels import props


class CrumblyPlatform(Platform):
    def __init__(self, stage: Stage, number: int, prop: props.PlatformMoving) -> None:
        super().__init__(stage, number, prop)
        self._solid = breakable_box(self, prop.size, self.shape)

    def held(self, arm: Arm, clock: int) -> None:
        self._solid.wear(arm, clock)

    def drive(self, clock: int) -> None:
        super().drive(clock)
        if self.number in self.stage.marks:
            self._solid.mend(clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        self._solid.follow_mark(clock)


def platform(stage: Stage, number: int, prop: props.PlatformMoving) -> Platform:
    return (CrumblyPlatform if prop.material == "crumbly" else Platform)(stage, number, prop)
