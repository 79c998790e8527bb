"""What carries, throws or gives way under a player."""

from hostd.sim.toys.behaviour import Makers

BEHAVIOURS: Makers = {}
