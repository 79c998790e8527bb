"""What scores or unlocks where it stands."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
