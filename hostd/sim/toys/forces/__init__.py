"""What pushes without touching."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.forces.blower import Blower
from hostd.sim.toys.forces.magnet import Magnet
from hostd.sim.toys.forces.zero_g import ZeroG

BEHAVIOURS: Makers = {"fan": Blower, "wind": Blower, "magnet": Magnet, "zeroG": ZeroG}
