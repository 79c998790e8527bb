"""What turns a level into a round of Showdown."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.showdown.handle import Handle
from hostd.sim.toys.showdown.referee import Referee

BEHAVIOURS: Makers = {"handle": Handle, "referee": Referee}
