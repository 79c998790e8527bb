"""Spikes and voids, which are shapes for a head's own check to find."""

from hostd.sim.bodies import SPIKES, VOID, Surface
from hostd.sim.terrain import convex_shapes
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import hazards


class Pitfall(Behaviour):
    def __init__(self, stage: Stage, number: int, hazard: hazards.Spikes | hazards.Void) -> None:
        super().__init__(stage, number)
        ground = stage.physics.ground
        layer = SPIKES if isinstance(hazard, hazards.Spikes) else VOID
        for shape in convex_shapes(ground, hazard.shape):
            stage.physics.cover(shape, Surface(ground, layer, self.piece, strength=0.0), meets=0)
