"""Nothing stops a machine, so it must let go of a player who cannot follow it."""

from hostd.sim.arm import Arm

PRY_STRETCH = 24.0  # px: more than any swing, and too little to pull a head into a wall


def overstretch(arm: Arm) -> float:
    """By how many px the hold is beyond the arm's reach."""
    hold = arm.target.to_world(arm.grip.anchor) if arm.grip and arm.target else arm.hand.at
    return abs(hold - arm.head.at) - arm.reach - arm.slack


def snagged(arm: Arm) -> bool:
    """Whether the hand has been carried out of reach, behind a wall."""
    return overstretch(arm) > PRY_STRETCH
