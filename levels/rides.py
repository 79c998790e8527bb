"""The sizes and strengths of cannons, catapults and crumbly things, for host and client alike."""

import cmath
import math

from levels import props
from levels.tempo import TICK_RATE

CRUMBLY_TICKS = round(1.2 * TICK_RATE)  # of being held, before that material breaks
TOP_POWER = 2400.0  # px/s: no head goes faster

BARREL_LENGTH = 74.0  # px from a cannon's pivot to its mouth
BARREL_SEAT = 86.0  # px from the pivot to a loaded head, whose face sticks out
HANDLE_REACH = 92.0  # px behind the pivot
HANDLE_RADIUS = 15.0  # px
OWN_SHOT = 0.72  # of the power, with nobody at the handle: about half of the range
COMPASS = 256  # steps to a full turn, in a mark's detail

PIVOT_HEIGHT = 80.0  # px from a catapult's pivot down to its feet and its basket
BASKET_WIDTH = 250.0  # px: four heads, and elbow room


def facing(direction: float) -> int:
    """1 for a launcher that throws to the right or straight up, and -1 to the left."""
    return 1 if math.cos(direction) > -1e-3 else -1


def handle_of(cannon: props.PopCannon) -> complex:
    return cannon.at.xy - facing(cannon.angle) * HANDLE_REACH


def shot_speed(cannon: props.PopCannon, manned: bool) -> float:
    return min(cannon.power, TOP_POWER) * (1.0 if manned else OWN_SHOT)


def basket_offset(catapult: props.Catapult) -> complex:
    """From the pivot to the middle of the basket's floor, before `angle` turns it."""
    return complex(-facing(catapult.heading - catapult.angle) * catapult.length, PIVOT_HEIGHT)


def basket_of(catapult: props.Catapult) -> complex:
    return catapult.at.xy + basket_offset(catapult) * cmath.rect(1, catapult.angle)
