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
BY_THE_HEAD = 200.0  # px added while one of it is held by the head
LOOK_AHEAD = (3, 5, 7, 10)  # cells


class Errand:
    """With no more said, it is the goal."""

    burden: str | None = None
    links = False  # friends' grips on each other are wanted
    snaps = False  # Use is worth a press at any moment

    def __init__(self, chart: Chart, layout: Layout, seats: Sequence[int], step: Any) -> None:
        self.seats, self.step, self.together = seats, step, bool(step and step.together)
        self._layout = layout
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
        return left + self._slack_in_chain(world, left) if self.together else left

    def way(self, bot: Bot) -> complex:
        cells = bot.dice.choice(LOOK_AHEAD)
        ahead = self._compass.ahead(bot.head, cells) if self._compass else None
        if self.target and (ahead is None or abs(ahead - bot.head) < HEAD_RADIUS):
            ahead = self.target.box.centre
        return unit(ahead - bot.head) if ahead else 1

    def knack(self, bot: Bot) -> Move | None:
        """A move of its own, if this is a moment for one."""
        return None

    def _slack_in_chain(self, world: World, left: float) -> float:
        """A chain reaches furthest hand in hand, from a hold at the very edge."""
        living = world.party.living
        arms = (arm for character in living.values() for arm in character.arms)
        holds = (arm.hand.at for arm in arms if arm.target and arm.target.anchored)
        foremost = min([left, *map(self._distance, holds)])
        if linked(world, list(living), by_hand=True):
            return foremost
        return foremost + (BY_THE_HEAD if linked(world, list(living)) else UNLINKED)

    def _aim(self) -> Region | None:
        return Region(self._layout.level.goal.shape)

    def _distance(self, at: complex) -> float:
        return self._compass.distance(at) if self._compass else 0.0


def linked(world: World, seats: Sequence[int], by_hand: bool = False) -> bool:
    """Whether grips join all of these players."""
    pairs = [
        {seat, arm.target.code - GRIP_SEAT}
        for seat, character in world.party.living.items()
        for arm in character.arms
        if arm.target
        and 0 <= arm.target.code - GRIP_SEAT < MAX_SEATS
        and not (by_hand and arm.target is world.party.living[arm.target.code - GRIP_SEAT].head)
    ]
    chain = {seats[0]}
    for _ in pairs:
        chain.update(*(pair for pair in pairs if pair & chain))
    return chain.issuperset(seats)


def spot(at: complex, radius: float = 10.0) -> Region:
    return Region(Circle(at.real, at.imag, radius))
