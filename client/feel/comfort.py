"""How much motion and detail a player wants, and their machine can afford."""

from typing import NamedTuple

MAX_PARTICLES = 120


class Comfort(NamedTuple):
    calm: bool = False  # reduced motion
    shake: float = 1.0  # a share of the full amount
    boil: bool = True
    particles: int = MAX_PARTICLES  # at once
