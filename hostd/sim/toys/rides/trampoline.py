"""A springy box. The physics does the bouncing, and this tells of it."""

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, HEAD, Surface
from hostd.sim.physics import Bump
from hostd.sim.terrain import STOPPED_BY_WALLS, convex_shapes
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import props
from levels.shapes import footprint
from protocol.vocabulary import GRIP_SEAT, NO_SEAT, EventKind

DEADEST = 1e-6  # a bounce of 0 is still a mattress, on which no landing is lethal


class Trampoline(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Trampoline) -> None:
        super().__init__(stage, number)
        physics, rubber = stage.physics, tuning.MATERIALS["rubber"]
        bounce = max(prop.bounce, DEADEST)
        surface = Surface(physics.ground, GROUND, self.piece, rubber.grip, bounce=bounce)
        for shape in convex_shapes(physics.ground, footprint(prop)):
            shape.friction = rubber.friction
            physics.cover(shape, surface, STOPPED_BY_WALLS)
        physics.on_bounce[self.piece] = self._bounced

    def _bounced(self, bump: Bump) -> bool:
        """A player who holds on to it lands dead, which is how to stop and how to cross it."""
        seat = bump.surface.body.code - GRIP_SEAT if bump.surface.layer == HEAD else NO_SEAT
        self.tell(EventKind.BOUNCE, bump.at, seat, bump.speed)
        return not any(
            arm.seat == seat and arm.grip and arm.grip.piece == self.piece
            for arm in self.stage.grips.gripping
        )
