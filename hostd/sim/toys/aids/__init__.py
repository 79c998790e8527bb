"""What helps a party that is stuck."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
