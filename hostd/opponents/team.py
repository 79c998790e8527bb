"""All the computers in one round."""

from collections.abc import Mapping
from random import Random

from hostd.opponents.bearings import bearings_of
from hostd.opponents.opponent import Opponent
from hostd.opponents.strengths import SKILLS
from hostd.sim.world import World
from protocol.control import Strength
from protocol.vocabulary import Intent


class Team:
    """It keeps nothing that a new host needs: each computer looks at what it holds, and goes on."""

    def __init__(self, world: World, strengths: Mapping[int, Strength], luck: int) -> None:
        self.seats = sorted(strengths)
        self._bearings = bearings = bearings_of(world.level)
        self._opponents = {
            seat: Opponent(world, seat, SKILLS[it], bearings, Random(f"{luck} {seat}"))
            for seat, it in strengths.items()
        }

    def press(self) -> dict[int, Intent]:
        """For the next tick."""
        if self._opponents:
            self._bearings.study()
        return {seat: it.intent() for seat, it in self._opponents.items()}

    def held(self) -> dict[int, Intent]:
        """The same, with no new thought."""
        return {seat: it.intent(thinking=False) for seat, it in self._opponents.items()}
