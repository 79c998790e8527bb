"""What happens to the whole level."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
