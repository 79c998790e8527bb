"""What carries, throws or gives way under a player."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.rides.cannon import Cannon
from hostd.sim.toys.rides.catapult import Catapult
from hostd.sim.toys.rides.crumbling import Crumble, CrumblyGround
from hostd.sim.toys.rides.falling import FallingPlatform
from hostd.sim.toys.rides.ski_lift import SkiLift
from hostd.sim.toys.rides.trampoline import Trampoline

BEHAVIOURS: Makers = {
    "popCannon": Cannon,
    "catapult": Catapult,
    "trampoline": Trampoline,
    "skiLift": SkiLift,
    "platformFalling": FallingPlatform,
    "crumble": Crumble,
    "crumbly": CrumblyGround,
}
