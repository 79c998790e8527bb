"""What kills on a cycle or after a grace."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
