"""A platform that follows a path."""

from collections.abc import Sequence

import pymunk

from hostd.sim.bodies import PLATFORM, Motion
from hostd.sim.terrain import STOPPED_BY_WALLS
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.boxes import add_box
from levels import props
from levels.parts import Pose
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE


class Platform(Behaviour):
    radius = None  # its place is a function of the clock

    def __init__(self, stage: Stage, number: int, prop: props.PlatformMoving) -> None:
        super().__init__(stage, number)
        self._route = stage.layout.parts[self.span.start].route
        self._body = self.new_body(pymunk.Body(body_type=pymunk.Body.KINEMATIC), anchored=True)
        add_box(self, self._body, prop.size.xy, prop.material, PLATFORM, STOPPED_BY_WALLS)

    def drive(self, clock: int) -> None:
        if self._route:
            ahead = self._route.at((clock + 1) / TICK_RATE)
            self._body.set_velocity((ahead - self._body.at) * TICK_RATE)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        if self._route:
            self._body.place(Motion(self._route.at(clock / TICK_RATE), angle=self._body.angle))
