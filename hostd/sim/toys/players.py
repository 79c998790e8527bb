"""What toys of every family ask about a player."""

from hostd.sim import tuning
from hostd.sim.character import Character
from hostd.sim.physics import Physics
from levels.polygons import unit


def upward(physics: Physics) -> complex:
    """The top of the screen, on the page."""
    return -1j / physics.turn


def aim_of(character: Character) -> complex:
    """A direction, or 0. Of two sticks, the one pushed further."""
    left, right = character.arms
    aim = right.aim if abs(right.aim) > abs(left.aim) else left.aim
    return unit(aim) if abs(aim) >= tuning.DEAD_ZONE else 0j


def plays(character: Character) -> bool:
    """Not a statue, nor in a barrel, nor on the way through walls in a drone's claws."""
    return character.tangible and not character.frozen
