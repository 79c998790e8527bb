"""What fires signals, and what they move."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.machines.platform import Platform

BEHAVIOURS: Makers = {"platformMoving": Platform}
