"""Each step of a plan as the solver sees it: how far off it is, when it is done, what to try."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

from hostd.sim.arm import Arm
from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.chart import Chart, Compass
from hostd.workshop.moves import Bot, Move
from levels import plans, poses, props
from levels.items import Carriage
from levels.parts import Layout
from levels.polygons import unit
from levels.shapes import Region, footprint
from levels.toys import place_of
from levels.values import Circle
from protocol.packets import Mark
from protocol.vocabulary import FIRING, GRIP_SEAT, HEAD_RADIUS, MAX_SEATS, REACH, TICK_RATE, Mode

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
        ahead = self._compass and self._compass.ahead(bot.head, bot.dice.choice(LOOK_AHEAD))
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


class Go(Errand):
    def done(self, world: World, since: int) -> bool:
        return not self.pending(world)

    def pending(self, world: World) -> list[int]:
        living, step = world.party.living, self.step
        return [it for it in self.seats if abs(living[it].head.at - step.at.xy) > step.radius]

    def _aim(self) -> Region | None:
        return _spot(self.step.at.xy, self.step.radius / 2)


class _OnToy(Errand):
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
            return _spot(at.xy)
        if isinstance(toy, props.Boxed):
            return Region(footprint(toy))
        span = self._layout.toy_spans[self._number]
        return _spot(self._layout.parts[span[-1]].rest[0] if span else place_of(toy) or 0j)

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
        if abs(self._nearest(bot.world, bot.head) - bot.head) < 1.5 * NEAR:
            return moves.seize(bot, lambda at: self._nearest(bot.world, at))
        return None


class Take(_OnToy):
    def done(self, world: World, since: int) -> bool:
        mark, toy = self._mark(world), self._layout.toys[self._number]
        if isinstance(toy, props.Parcel):
            return mark.mode is not Mode.REST
        if isinstance(toy, props.PopCannon):
            return any(not world.party.living[seat].tangible for seat in self.seats)
        ours = mark.mode is Mode.CARRIED and Carriage.of(mark.detail).seat in self.seats
        return ours or mark.mode is Mode.DONE


class Work(_OnToy):
    def done(self, world: World, since: int) -> bool:
        return self._mark(world).mode in FIRING

    def remaining(self, world: World) -> float:
        return super().remaining(world) + REACH * (not self._holders(world))

    def knack(self, bot: Bot) -> Move | None:
        if not isinstance(self._layout.toys[self._number], props.Lever):
            return None
        if any(arm.seat == bot.seat for arm in self._holders(bot.world)):
            return moves.keep(bot, 8, bot.dice.choice(moves.EIGHT_WAYS))
        return self._seize(bot)


class HoldToy(_OnToy):
    def done(self, world: World, since: int) -> bool:
        return not self.pending(world)

    def pending(self, world: World) -> list[int]:
        return sorted(set(self.seats) - {arm.seat for arm in self._holders(world)})

    def remaining(self, world: World) -> float:
        return sum(self._gap(world, seat) + REACH for seat in self.pending(world))

    def knack(self, bot: Bot) -> Move | None:
        return self._seize(bot)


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
        return _spot(self.step.at.xy)

    def _off(self, world: World, seat: int) -> float:
        arms = (arm for arm in world.party.living[seat].arms if arm.target and arm.target.anchored)
        return min([NEAR, *(abs(arm.hand.at - self.step.at.xy) for arm in arms)])


class Drag(_OnToy):
    def done(self, world: World, since: int) -> bool:
        return abs(self._middle(world) - self.step.at.xy) <= self.step.radius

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


class Link(Errand):
    def done(self, world: World, since: int) -> bool:
        return linked(world, self.seats)

    def pending(self, world: World) -> list[int]:
        """The first seat is the anchor."""
        return list(self.seats[1:])

    def remaining(self, world: World) -> float:
        living = world.party.living
        return sum(
            0
            if linked(world, (one, other))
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
    """Use or Drop, which the search notes as it presses them."""

    def done(self, world: World, since: int) -> bool:
        members = world.party.members
        return world.clock > since + moves.DWELL and any(
            members[seat].buttons == self._buttons() for seat in self.seats
        )

    def knack(self, bot: Bot) -> Move | None:
        return moves.tap(bot, self._buttons(), self.step.aim.xy if self.step.aim else 0j)

    def _buttons(self) -> frozenset[Any]:
        return moves.USE if isinstance(self.step, plans.Use) else moves.DROP


class Strike(_OnToy):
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
        self._outline: Any = self._layout.toys[self._number]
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


class Photograph(Errand):
    snaps = True

    def done(self, world: World, since: int) -> bool:
        ids = [objective.id for objective in world.level.objectives]
        return bool(world.progress.tally.scored >> ids.index(self.step.id) & 1)

    def _aim(self) -> Region | None:
        return _spot(self.step.at.xy, REACH) if self.step.at else None

    def way(self, bot: Bot) -> complex:
        if self._distance(bot.head) < REACH:
            return bot.dice.choice(moves.EIGHT_WAYS)
        return super().way(bot)


_KINDS: dict[str, Callable[[Chart, Layout, Sequence[int], Any], Errand]] = {
    "go": Go,
    "take": Take,
    "work": Work,
    "hold": lambda *given: (HoldToy if given[-1].id else HoldPlace)(*given),
    "link": Link,
    "drag": Drag,
    "use": Press,
    "drop": Press,
    "wait": Wait,
    "strike": Strike,
    "photograph": Photograph,
}


def errands_of(plan: plans.Plan, layout: Layout) -> list[Errand]:
    chart, everyone = Chart(layout.level), range(plan.players)
    steps = [_KINDS[step.kind](chart, layout, step.seats or everyone, step) for step in plan.steps]
    return [*steps, Errand(chart, layout, everyone, None)]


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


def _spot(at: complex, radius: float = 10.0) -> Region:
    return Region(Circle(at.real, at.imag, radius))
