"""Steps that act on one toy."""

from hostd.sim.arm import Arm
from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.errands.errand import NEAR, Errand, spot
from hostd.workshop.fingers import EIGHT_WAYS
from hostd.workshop.moves import Bot, Move
from levels import props
from levels.items import Carriage
from levels.polygons import unit
from levels.shapes import Region, footprint
from levels.toys import place_of
from protocol.packets import Mark
from protocol.vocabulary import FIRING, HEAD_RADIUS, REACH, Mode


class OnToy(Errand):
    """Any one of its seats can do it."""

    def pending(self, world: World) -> list[int]:
        return list(self.seats)

    def remaining(self, world: World) -> float:
        gaps = sorted(self._gap(world, seat) for seat in self.seats)
        return gaps[0] + sum(gaps[1:]) / 2  # the others had better come along

    def way(self, bot: Bot) -> complex:
        to_it = self._nearest(bot.world, bot.head) - bot.head
        in_sight = abs(to_it) < NEAR and not bot.world.physics.blocked(
            bot.head, bot.head + to_it * 0.8
        )
        return unit(to_it) if in_sight else super().way(bot)

    def _aim(self) -> Region | None:
        self._number = self._layout.ids.index(self.step.id)
        toy = self._layout.toys[self._number]
        if at := getattr(self.step, "at", None):
            return spot(at.xy)
        if isinstance(toy, props.Boxed):
            return Region(footprint(toy))
        span = self._layout.toy_spans[self._number]
        return spot(self._layout.parts[span[-1]].rest[0] if span else place_of(toy) or 0j)

    def _mark(self, world: World) -> Mark:
        return world.stage.marks.get(self._number) or Mark(self._number)

    def _nearest(self, world: World, at: complex) -> complex:
        """Of the toy, where it is now."""
        physics, bodies = world.physics, world.cast.toys[self._number].bodies
        points = [physics.nearest_on(it, at)[1] if it in physics.movers else it.at for it in bodies]
        centre = self.target.box.centre if self.target else at
        return min(points, key=lambda point: abs(point - at), default=centre)

    def _gap(self, world: World, seat: int) -> float:
        head = world.party.living[seat].head.at
        return self._distance(head) + min(abs(self._nearest(world, head) - head), NEAR) / 2

    def _holders(self, world: World) -> list[Arm]:
        piece, living = world.cast.toys[self._number].piece, world.party.living
        arms = (arm for seat in self.seats for arm in living[seat].arms)
        return [arm for arm in arms if arm.grip and arm.grip.piece == piece]

    def _seize(self, bot: Bot) -> Move | None:
        reach = NEAR if bot.holding() else 1.2 * REACH
        if abs(self._nearest(bot.world, bot.head) - bot.head) < reach:
            return moves.seize(bot, lambda at: self._nearest(bot.world, at))
        return None


class Take(OnToy):
    def done(self, world: World, since: int) -> bool:
        mark, toy = self._mark(world), self._layout.toys[self._number]
        if isinstance(toy, props.Parcel):
            return mark.mode is not Mode.REST
        if isinstance(toy, props.PopCannon):
            return any(not world.party.living[seat].tangible for seat in self.seats)
        ours = mark.mode is Mode.CARRIED and Carriage.of(mark.detail).seat in self.seats
        return ours or mark.mode is Mode.DONE


class Work(OnToy):
    def done(self, world: World, since: int) -> bool:
        return self._mark(world).mode in FIRING

    def remaining(self, world: World) -> float:
        return super().remaining(world) + REACH * (not self._holders(world))

    def knack(self, bot: Bot) -> Move | None:
        if not isinstance(self._layout.toys[self._number], props.Lever | props.Handle):
            return None
        if any(arm.seat == bot.seat for arm in self._holders(bot.world)):
            return moves.keep(bot, 8, bot.dice.choice(EIGHT_WAYS))
        return self._seize(bot)


class HoldToy(OnToy):
    def done(self, world: World, since: int) -> bool:
        return not self.pending(world)

    def pending(self, world: World) -> list[int]:
        return sorted(set(self.seats) - {arm.seat for arm in self._holders(world)})

    def remaining(self, world: World) -> float:
        return sum(self._gap(world, seat) + REACH for seat in self.pending(world))

    def knack(self, bot: Bot) -> Move | None:
        return self._seize(bot)


class Drag(OnToy):
    def done(self, world: World, since: int) -> bool:
        return bool(abs(self._middle(world) - self.step.at.xy) <= self.step.radius)

    def remaining(self, world: World) -> float:
        middle, living = self._middle(world), world.party.living
        to_crate = min(abs(living[seat].head.at - middle) for seat in self.seats)
        to_go = min(self._distance(middle), self._distance(middle - 1j * HEAD_RADIUS))
        return 2 * to_go + (0 if self._holders(world) else REACH + to_crate)

    def way(self, bot: Bot) -> complex:
        if self._holders(bot.world):
            return Errand.way(self, bot)
        return unit(self._middle(bot.world) - bot.head)

    def knack(self, bot: Bot) -> Move | None:
        return None if len(bot.hands()) < 2 else self._seize(bot)

    def _aim(self) -> Region | None:
        target = super()._aim()
        self.burden = f"toy {self._number}"
        return target

    def _middle(self, world: World) -> complex:
        [body] = world.cast.toys[self._number].bodies
        return body.to_world(complex(*body.rigid.center_of_gravity))
