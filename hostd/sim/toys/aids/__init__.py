"""What helps a party that is stuck."""

from hostd.sim.toys.aids.cat import Cat
from hostd.sim.toys.aids.drone import RescueDrone
from hostd.sim.toys.aids.extra_checkpoint import ExtraCheckpoint
from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {"rescueDrone": RescueDrone, "cat": Cat, "extraCheckpoint": ExtraCheckpoint}
