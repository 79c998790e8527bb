"""What kills on a cycle or after a grace."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.dangers.crusher import Crusher
from hostd.sim.toys.dangers.heat import Heat
from hostd.sim.toys.dangers.laser import Laser
from hostd.sim.toys.dangers.saw import Saw

BEHAVIOURS: Makers = {"laser": Laser, "saw": Saw, "crusher": Crusher, "heat": Heat}
