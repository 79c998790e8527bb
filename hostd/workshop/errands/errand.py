"""A step of a plan as the solver sees it: how far off it is, when it is done, what to try."""

from collections.abc import Sequence
from typing import Any

from hostd.sim.world import World
from hostd.workshop.chart import Chart, Compass
from hostd.workshop.moves import Bot, Move
from levels.parts import Layout
from levels.polygons import unit
from levels.shapes import Region
from levels.values import Circle
from protocol.vocabulary import GRIP_SEAT, HEAD_RADIUS, MAX_SEATS, REACH

NEAR = 2 * REACH  # px: a head this close to its target tries for it
UNLINKED = 400.0  # px added while a party that should move as a chain does not
LOOK_AHEAD = (3, 5, 7, 10)  # cells


class Errand:
    """With no more said, it is the goal."""

    burden: str | None = None
    snaps = False  # Use is worth a press at any moment

    def __init__(self, chart: Chart, layout: Layout, seats: Sequence[int], step: Any) -> None:
        self.seats, self.step, self.together = seats, step, bool(step and step.together)
        self._chart, self._layout = chart, layout
        self.target = self._aim()
        self._compass = Compass(chart, self.target) if self.target else None

    def done(self, world: World, since: int) -> bool:
        """`since` is when the errand began."""
        return world.progress.tally.cleared_at is not None

    def pending(self, world: World) -> list[int]:
        """The seats that still have to move."""
        return [seat for seat in self.seats if seat not in world.progress.tally.arrived]

    def remaining(self, world: World) -> float:
        living = world.party.living
        left = sum(self._distance(living[seat].head.at) for seat in self.pending(world))
        return left + UNLINKED * (self.together and not linked(world, list(living)))

    def way(self, bot: Bot) -> complex:
        cells = bot.dice.choice(LOOK_AHEAD)
        ahead = self._compass.ahead(bot.head, cells) if self._compass else None
        if self.target and (ahead is None or abs(ahead - bot.head) < HEAD_RADIUS):
            ahead = self.target.box.centre
        return unit(ahead - bot.head) if ahead else 1

    def knack(self, bot: Bot) -> Move | None:
        """A move of its own, if this is a moment for one."""
        return None

    def _aim(self) -> Region | None:
        return Region(self._layout.level.goal.shape)

    def _distance(self, at: complex) -> float:
        return self._compass.distance(at) if self._compass else 0.0


def linked(world: World, seats: Sequence[int]) -> bool:
    """Whether grips join all of these players."""
    pairs = [
        {seat, arm.target.code - GRIP_SEAT}
        for seat, character in world.party.living.items()
        for arm in character.arms
        if arm.target and 0 <= arm.target.code - GRIP_SEAT < MAX_SEATS
    ]
    chain = {seats[0]}
    for _ in pairs:
        chain.update(*(pair for pair in pairs if pair & chain))
    return chain.issuperset(seats)


def spot(at: complex, radius: float = 10.0) -> Region:
    return Region(Circle(at.real, at.imag, radius))
