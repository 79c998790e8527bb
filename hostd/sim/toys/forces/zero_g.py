"""A room with less gravity, or none."""

from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.forces.field import Feeling, Field
from hostd.sim.toys.forces.volume import Volume
from levels import props
from levels.shapes import footprint

SEAM = 1.0  # px of overlap, so that nothing falls down the join between two rooms


class ZeroG(Field):
    def __init__(self, stage: Stage, number: int, room: props.ZeroG) -> None:
        self._volume, self._g = Volume(footprint(room), SEAM), room.g
        super().__init__(stage, number, self._volume.box)

    def act(self, feeling: Feeling, at: complex, velocity: complex, clock: int) -> None:
        if self._g < feeling.gravity and self._volume.share(at):  # the lightest room wins
            feeling.gravity = self._g
