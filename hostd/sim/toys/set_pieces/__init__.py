"""What happens to the whole level."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.set_pieces.darkness import Darkness
from hostd.sim.toys.set_pieces.tide import Tide
from hostd.sim.toys.set_pieces.upheaval import Surge, Tilt

BEHAVIOURS: Makers = {"tilt": Tilt, "surge": Surge, "tide": Tide, "darkness": Darkness}
