"""What a player picks up, uses and drops."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.items.relic import Relic

BEHAVIOURS: Makers = {"relic": Relic}
