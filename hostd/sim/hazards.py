"""Everything that kills a head, or loses a prop."""

from collections.abc import Callable
from itertools import combinations

from hostd.sim import tuning
from hostd.sim.bodies import HEAD, PLATFORM, SOLID_PROPS, SOLIDS, SPIKES, VOID, WALLS
from hostd.sim.character import Character
from hostd.sim.physics import ANY_GROUND, ANY_PLATFORM, ANY_SPIKES, Physics, probe
from levels.polygons import dot
from levels.schema import Level
from protocol.vocabulary import HEAD_RADIUS, Cause

_ANY_VOID = probe(VOID)
_TROUBLE = SPIKES | VOID | SOLID_PROPS
_ANY_TROUBLE = probe(_TROUBLE)


class Hazards:
    def __init__(self, physics: Physics, level: Level) -> None:
        self.sinks: list[Callable[[complex], bool]] = []  # voids that move: is a point in one?
        self._physics, self._bounds = physics, level.bounds

    def cause_of_death(self, character: Character) -> Cause | None:
        physics, at = self._physics, character.head.at
        bump = physics.bumps.get(character.head)
        if physics.layers & _TROUBLE and physics.nearest(at, HEAD_RADIUS, _ANY_TROUBLE):
            if not character.flying and physics.nearest(at, tuning.SPIKE_RADIUS, ANY_SPIKES):
                return Cause.SPIKES
            if not character.flying and physics.nearest(at, tuning.VOID_RADIUS, _ANY_VOID):
                return Cause.VOID
            if self._crushed(character) or self.rammed(character.was_at, at, HEAD_RADIUS):
                return Cause.CRUSHED
        fell_hard = bump and bump.speed > tuning.DEATH_SPEED and bump.surface.layer & WALLS
        if fell_hard and not (character.assists.no_fall_damage or character.flying):
            return Cause.IMPACT
        return None if self._bounds.holds(at) else Cause.BOUNDS

    def loses(self, statue: Character) -> bool:
        """Whether it has gone where nobody could follow. One that still hangs on has not."""
        at, hangs_on = statue.head.at, any(arm.supported for arm in statue.arms)
        return (not hangs_on and self.swallows(at)) or self.rammed(statue.was_at, at, HEAD_RADIUS)

    def swallows(self, point: complex) -> bool:
        return (
            not self._bounds.holds(point)
            or bool(self._physics.layers & VOID and self._physics.nearest(point, 0.0, _ANY_VOID))
            or self.sunk(point)
        )

    def sunk(self, point: complex) -> bool:
        return bool(self.sinks) and any(sink(point) for sink in self.sinks)

    def rammed(self, before: complex, after: complex, radius: float) -> bool:
        """Whether a platform, which nothing stops, has just forced something into the ground."""
        return bool(
            self._physics.layers & PLATFORM
            and self._physics.first_along(before, after, ANY_GROUND)  # the rarer of the two
            and self._physics.nearest(after, radius, ANY_PLATFORM)
        )

    def _crushed(self, character: Character) -> bool:
        """Whether a prop presses the head deep into something on its other side."""
        at, query = character.head.at, probe(SOLIDS | HEAD, character.seat + 1)
        if not self._physics.nearest(at, HEAD_RADIUS - tuning.CRUSH_DEPTH / 2, query):
            return False
        touching = self._physics.around(at, HEAD_RADIUS, query)
        return any(
            (one.layer | other.layer) & SOLID_PROPS
            and dot(push, other_push) < tuning.CRUSH_OPPOSITION
            and 2 * HEAD_RADIUS - gap - other_gap > tuning.CRUSH_DEPTH
            for (one, _, gap, push), (other, _, other_gap, other_push) in combinations(touching, 2)
        )
