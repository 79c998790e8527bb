"""Where a head would go if it let go now, through gravity, draughts and bounces."""

from collections.abc import Iterator

from hostd.sim import tuning
from hostd.sim.bodies import DANGLING, SOLIDS, SPIKES, VOID, Surface
from hostd.sim.physics import grab_probe, probe
from hostd.sim.terrain import ASSIST_BEAM
from hostd.sim.toys.forces.field import Feeling, Field
from hostd.sim.world import World
from levels.polygons import dot, unit
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

STEP_S = 1 / 12
ANY_HOLD = grab_probe(layers=SOLIDS | DANGLING)  # but no player

_IN_THE_WAY = probe(SOLIDS | SPIKES | VOID)


def is_firm(surface: Surface) -> bool:
    """Whether a pull on it gets anywhere. Computers leave assist beams to those who need them."""
    return surface.body.anchored and not surface.piece.startswith(ASSIST_BEAM)


class Air:
    def __init__(self, world: World) -> None:
        self._world = world
        self._fields = [toy for toy in world.cast.toys if isinstance(toy, Field)]

    def pull(self, at: complex, velocity: complex, seconds: float = 0.0) -> complex:
        """In px/s², that long from now."""
        gravity = self._world.physics.gravity
        if not self._fields:
            return gravity
        feeling, clock = Feeling(), self._world.clock + round(seconds * TICK_RATE)
        for field in self._fields[0].fields_near(at):
            field.act(feeling, at, velocity, clock)
        magnetism = feeling.magnetism - velocity * feeling.cushion
        return gravity * feeling.gravity + feeling.air + magnetism

    def course(
        self, at: complex, velocity: complex, longest_s: float
    ) -> Iterator[tuple[float, complex, complex]]:
        """Each time, place and velocity, until it meets anything but a trampoline."""
        physics = self._world.physics
        for step in range(1, int(longest_s / STEP_S) + 1):
            after = velocity + self.pull(at, velocity, step * STEP_S) * STEP_S
            stride = (velocity + after) * STEP_S / 2
            way = unit(stride)
            met = physics.first_along(at, at + stride + way * HEAD_RADIUS, _IN_THE_WAY)
            if met is None:
                at, velocity = at + stride, after
                yield step * STEP_S, at, velocity
                continue
            surface, gone = met
            at += way * max(0.0, gone - HEAD_RADIUS)
            face = physics.nearest(at, 2 * HEAD_RADIUS, _IN_THE_WAY)
            closing = -dot(after, face[3]) if face else 0.0
            if not (face and surface.bounce and closing > tuning.BOUNCE_MIN_SPEED):
                if surface.layer & SOLIDS:
                    yield step * STEP_S, at, velocity
                return
            rebound = min(closing * surface.bounce, tuning.BOUNCE_MAX_SPEED)
            velocity = after + face[3] * (closing + rebound)
