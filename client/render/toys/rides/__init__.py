"""What carries, throws or gives way under a player."""

from client.render.toys.picture import Pictures
from client.render.toys.rides.cannon import cannon
from client.render.toys.rides.catapult import catapult
from client.render.toys.rides.crumbling import crumble, crumbly, falling_platform
from client.render.toys.rides.ski_lift import ski_lift
from client.render.toys.rides.trampoline import trampoline

PICTURES: Pictures = {
    "skiLift": ski_lift,
    "crumbly": crumbly,
    "crumble": crumble,
    "platformFalling": falling_platform,
    "trampoline": trampoline,
    "catapult": catapult,
    "popCannon": cannon,
}
