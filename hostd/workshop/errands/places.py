"""Steps that name no toy: going, holding on, linking up, waiting and pressing."""

from typing import Any

from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.errands.errand import NEAR, Errand, linked, spot
from hostd.workshop.fingers import DWELL, EIGHT_WAYS
from hostd.workshop.moves import Bot, Move
from levels import plans
from levels.polygons import unit
from levels.shapes import Region
from protocol.vocabulary import REACH, TICK_RATE


class Go(Errand):
    def done(self, world: World, since: int) -> bool:
        return not self.pending(world)

    def pending(self, world: World) -> list[int]:
        living, step = world.party.living, self.step
        return [it for it in self.seats if abs(living[it].head.at - step.at.xy) > step.radius]

    def _aim(self) -> Region | None:
        return spot(self.step.at.xy, self.step.radius / 2)


class HoldPlace(Go):
    WITHIN = 45.0  # px

    def pending(self, world: World) -> list[int]:
        return [seat for seat in self.seats if self._off(world, seat) > self.WITHIN]

    def remaining(self, world: World) -> float:
        return super().remaining(world) + sum(self._off(world, it) for it in self.pending(world))

    def knack(self, bot: Bot) -> Move | None:
        at = self.step.at.xy
        return moves.seize(bot, lambda _: at, self.WITHIN) if abs(at - bot.head) < NEAR else None

    def _aim(self) -> Region | None:
        return spot(self.step.at.xy)

    def _off(self, world: World, seat: int) -> float:
        arms = (arm for arm in world.party.living[seat].arms if arm.target and arm.target.anchored)
        return min([NEAR, *(abs(arm.hand.at - self.step.at.xy) for arm in arms)])


class Link(Errand):
    links = True

    def done(self, world: World, since: int) -> bool:
        return linked(world, self.seats, by_hand=True)

    def pending(self, world: World) -> list[int]:
        """The first seat is the anchor."""
        return list(self.seats[1:])

    def remaining(self, world: World) -> float:
        living = world.party.living
        return sum(
            0
            if linked(world, (one, other), by_hand=True)
            else abs(living[one].head.at - living[other].head.at) + REACH
            for one, other in zip(self.seats, self.seats[1:], strict=False)
        )

    def way(self, bot: Bot) -> complex:
        return unit(self._friend(bot, bot.head) - bot.head)

    def knack(self, bot: Bot) -> Move | None:
        return moves.seize(bot, lambda at: self._friend(bot, at))

    def _aim(self) -> Region | None:
        return None

    def _friend(self, bot: Bot, at: complex) -> complex:
        friend = bot.world.party.living[self.seats[max(0, self.seats.index(bot.seat) - 1)]]
        return min(friend.arms, key=lambda arm: (bool(arm.grip), abs(arm.hand.at - at))).hand.at


class Wait(Errand):
    def done(self, world: World, since: int) -> bool:
        waited = world.clock - since >= self.step.seconds * TICK_RATE
        return waited and world.stage.signals.allow(self.step.signal)

    def knack(self, bot: Bot) -> Move | None:
        return moves.keep(bot, 8)

    def _aim(self) -> Region | None:
        return None


class Press(Wait):
    """Use or Drop."""

    def done(self, world: World, since: int) -> bool:
        members = world.party.members
        return world.clock > since + DWELL and any(
            members[seat].buttons == self._buttons() for seat in self.seats
        )

    def knack(self, bot: Bot) -> Move | None:
        return moves.tap(bot, self._buttons(), self.step.aim.xy if self.step.aim else 0j)

    def _buttons(self) -> frozenset[Any]:
        return moves.USE if isinstance(self.step, plans.Use) else moves.DROP


class Photograph(Errand):
    snaps = True

    def done(self, world: World, since: int) -> bool:
        ids = [objective.id for objective in world.level.objectives]
        return bool(world.progress.tally.scored >> ids.index(self.step.id) & 1)

    def _aim(self) -> Region | None:
        return spot(self.step.at.xy, REACH) if self.step.at else None

    def way(self, bot: Bot) -> complex:
        if self._distance(bot.head) < REACH:
            return bot.dice.choice(EIGHT_WAYS)
        return super().way(bot)
