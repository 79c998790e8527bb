"""Ground that gives way: a set time after it is first gripped, or once it has been held enough."""

from collections.abc import Sequence

from hostd.sim.arm import Arm
from hostd.sim.bodies import Motion
from hostd.sim.terrain import add_wall
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.rides.breakable import Breakable
from hostd.sim.toys.rides.timing import advanced
from levels import hazards, toys
from levels.shapes import Region
from levels.values import Shape
from protocol.vocabulary import Mode


class _Ground(Behaviour):
    sleeper = True

    def __init__(self, stage: Stage, number: int, shape: Shape) -> None:
        super().__init__(stage, number)
        parts = add_wall(stage.physics, shape, self.piece, "crumbly")
        self._solid = Breakable(self, Region(shape), parts)

    def drive(self, clock: int) -> None:
        self._solid.mend(clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        self._solid.follow_mark(clock)


class CrumblyGround(_Ground):
    def __init__(self, stage: Stage, number: int, toy: toys.Crumbly) -> None:
        super().__init__(stage, number, toy.piece.shape)

    def held(self, arm: Arm, clock: int) -> None:
        self._solid.wear(arm, clock)


class Crumble(_Ground):
    def __init__(self, stage: Stage, number: int, hazard: hazards.Crumble) -> None:
        super().__init__(stage, number, hazard.shape)
        self._delay_s = hazard.delay_ms / 1000

    def held(self, arm: Arm, clock: int) -> None:
        if self._solid.mark.mode is Mode.REST:
            self.show(Mode.WARNING)

    def drive(self, clock: int) -> None:
        mark = self._solid.mark
        if mark.mode is Mode.GONE:
            super().drive(clock)
        elif (amount := advanced(mark.amount, self._delay_s)) < 1:
            self.show(Mode.WARNING, 0, amount)
        else:
            self._solid.smash(clock)
