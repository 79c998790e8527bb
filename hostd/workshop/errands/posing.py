"""The step that fills a pose outline."""

from itertools import permutations
from typing import cast

from hostd.sim.arm import Arm
from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.errands.errand import NEAR, Errand
from hostd.workshop.errands.toys import OnToy
from hostd.workshop.moves import Bot, Move
from levels import poses, props
from levels.polygons import unit
from levels.shapes import Region
from protocol.vocabulary import REACH, Mode


class Strike(OnToy):
    def done(self, world: World, since: int) -> bool:
        return self._mark(world).mode is Mode.DONE

    def remaining(self, world: World) -> float:
        casting = self._casting(world)
        misfit = sum(self._misfit(world, seat, stance) for seat, stance in casting.items())
        return misfit + REACH * (1 - self._mark(world).amount)

    def way(self, bot: Bot) -> complex:
        stance = self._casting(bot.world).get(bot.seat)
        if stance and abs(stance.head - bot.head) < NEAR:
            return unit(
                (sum(self._holds(stance)) / stance.grips if stance.grips else stance.head)
                - bot.head
            )
        return Errand.way(self, bot)

    def knack(self, bot: Bot) -> Move | None:
        stance = self._casting(bot.world).get(bot.seat)
        if not stance or abs(stance.head - bot.head) > 1.5 * NEAR:
            return None
        placed = self._placed(bot.world, bot.seat, stance)
        if len(placed) == stance.grips:
            return (bot.keys(stance.stick, *placed) for _ in range(bot.dice.choice((8, 24))))
        wanted = [it for it in self._holds(stance) if it not in placed.values()] or self._holds(
            stance
        )
        hold = min(wanted, key=lambda it: abs(it - bot.head))
        return moves.seize(bot, lambda _: hold, keeping=list(placed) or None)

    def _aim(self) -> Region | None:
        target = super()._aim()
        self._outline = cast(props.PoseOutline, self._layout.toys[self._number])
        self._pose = poses.placed(self._outline)
        return target

    def _holds(self, stance: poses.Stance) -> list[complex]:
        return list(stance.hands[: stance.grips])

    def _casting(self, world: World) -> dict[int, poses.Stance]:
        """In the order of the step's seats."""
        return dict(zip(self.seats, self._pose, strict=False))

    def _placed(self, world: World, seat: int, stance: poses.Stance) -> dict[Arm, complex]:
        """The hands that hold where they should."""
        within = self._outline.tolerance * 0.8
        ways = (
            {
                arm: at
                for arm, at in zip(arms, self._holds(stance), strict=False)
                if arm.grip and abs(arm.hand.at - at) < within
            }
            for arms in permutations(world.party.living[seat].arms)
        )
        return max(ways, key=len)

    def _misfit(self, world: World, seat: int, stance: poses.Stance) -> float:
        head = world.party.living[seat].head.at
        missing = stance.grips - len(self._placed(world, seat, stance))
        off = abs(head - stance.head)
        return (off / 2 if off < NEAR else max(self._distance(head), NEAR / 2)) + REACH * missing
