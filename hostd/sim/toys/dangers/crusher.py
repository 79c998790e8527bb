"""A block that nothing stops or holds. A head's own check finds when it has been pinned."""

from collections.abc import Sequence

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import PLATFORM, Body, Motion, made_of
from hostd.sim.terrain import STOPPED_BY_WALLS, convex_shapes
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import hazards
from levels.parts import Pose
from levels.patrols import MAX_CRUSHER_SPEED, crusher_route
from protocol.packets import Mark
from protocol.vocabulary import GRIP_WORLD, TICK_RATE

MATERIAL = "nogrip"
_LONGEST_STRIDE = 2 * MAX_CRUSHER_SPEED / TICK_RATE  # px a tick: any more, and the clock jumped


class Crusher(Behaviour):
    radius = None  # its place is a function of the clock

    def __init__(self, stage: Stage, number: int, crusher: hazards.Crusher) -> None:
        super().__init__(stage, number)
        self._route = crusher_route(crusher, stage.layout.level)
        rigid = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._body = body = Body(self.piece, GRIP_WORLD, rigid, self._route.at(0), anchored=True)
        self.bodies.append(body)
        stage.physics.add(body)
        surface = made_of(MATERIAL, body, PLATFORM, self.piece)
        for shape in convex_shapes(body, crusher.shape):
            shape.friction = tuning.MATERIALS[MATERIAL].friction
            stage.physics.cover(shape, surface, STOPPED_BY_WALLS)

    def drive(self, clock: int) -> None:
        if self._route.cycle:
            ahead = self._route.at((clock + 1) / TICK_RATE)
            if abs(ahead - self._body.at) > _LONGEST_STRIDE:
                self._catch_up(clock)
            self._body.set_velocity((ahead - self._body.at) * TICK_RATE)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._catch_up(clock)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        self._catch_up(clock)

    def _catch_up(self, clock: int) -> None:
        self._body.place(Motion(self._route.at(clock / TICK_RATE)))
