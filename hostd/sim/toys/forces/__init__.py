"""What pushes without touching."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
