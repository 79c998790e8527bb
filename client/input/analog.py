"""Cleans up what worn sticks and triggers report."""

from protocol.vocabulary import GRIP_PULL

DEAD_ZONE = 0.22  # of a stick's travel: a worn one drifts about this far
SATURATION = 0.92  # many sticks stop short of the rim on the diagonals

RELEASE_PULL = 0.15  # well under GRIP_PULL, so that a finger hovering there grabs once
LIGHTEST_PULL = 0.3  # what a held trigger reports at least: clear of GRIP_PULL after rounding
HIGHEST_REST = 0.4  # a trigger first seen beyond this is being pulled
SIGNED_REST = -0.1  # pyglet scales an axis with a signed range to -0.5 .. 0.5


def stick_aim(position: complex, dead_zone: float, saturation: float) -> complex:
    """The dead zone is round, so that it bends no direction towards an axis."""
    travel = abs(position)
    if travel <= dead_zone:
        return 0j
    return position / travel * min(1.0, (travel - dead_zone) / (saturation - dead_zone))


class Trigger:
    """Measures a pull from the lowest point at which this trigger has been seen."""

    def __init__(self) -> None:
        self.pull = 0.0
        self._rest = HIGHEST_REST

    def move(self, value: float) -> None:
        self._rest = min(self._rest, value)
        end = 0.5 if self._rest < SIGNED_REST else 1.0
        travel = min(1.0, (value - self._rest) / (end - self._rest))
        held = travel >= (RELEASE_PULL if self.pull else GRIP_PULL)
        self.pull = max(travel, LIGHTEST_PULL) if held else 0.0
