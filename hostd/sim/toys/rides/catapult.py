"""A catapult that throws everyone in its basket at once, and furthest those who hold hands."""

import cmath
from collections.abc import Collection, Iterable, Sequence

import msgspec
import pymunk

from hostd.sim.arm import Arm
from hostd.sim.bodies import DANGLING, Motion, Surface
from hostd.sim.character import Character
from hostd.sim.chipmunk import pair
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.rides.timing import advanced
from levels import props, rides
from levels.polygons import dot, unit
from protocol.packets import Mark
from protocol.vocabulary import HEAD_RADIUS, MAX_SEATS, EventKind, Mode, limit

WIND_UP_S = 2.0  # time to find a friend's hand
PATIENCE_S = 12.0  # with someone aboard: then it goes without whoever has not come
BASKET_PACE = 0.55  # of the riders' speed, so that the basket stays under them
THROW_S = 0.6  # at most, of the arm's swing
RETURN_S = 0.5  # at least, of winding the arm back down
LOOSE_LOSS = 0.5  # of the upward speed, and so of the range, for one who holds nobody's hand
FLATTEST = 0.5  # of the power: a flatter shot loses as much as if this were its upward speed
HEADROOM = 4 * HEAD_RADIUS  # px above the basket's floor: a head on a head is aboard
AHEAD = 300.0  # px past the pivot: whoever is there needs no ride, and is not waited for
DRAW = 0.035  # radians that the arm strains back in the wind-up
SWING = 1.1  # radians that it throws through
LOOK_TICKS = 4  # between looks into the basket
FLOOR_RADIUS = 6.0  # px, for grabbing


class Memory(msgspec.Struct, array_like=True):
    signalled: bool = False  # in the last tick
    tripped: bool = False  # the signal has come since the last shot


class Catapult(Behaviour):
    memory: Memory

    def __init__(self, stage: Stage, number: int, prop: props.Catapult) -> None:
        super().__init__(stage, number)
        self.memory, self._prop, self._at_rest = Memory(), prop, Mark(number)
        self.radius = abs(rides.basket_offset(prop)) + rides.BASKET_WIDTH / 2
        self._basket, self._level = rides.basket_of(prop), cmath.rect(1, prop.angle)
        self._facing = rides.facing(prop.heading - prop.angle)
        self._velocity = cmath.rect(min(prop.power, rides.TOP_POWER), prop.heading)
        self._throw_s = min(
            SWING * prop.length / max(abs(self._velocity) * BASKET_PACE, 1), THROW_S
        )
        # The arm only shows the throw. As a solid it would bat its riders, or crush a latecomer.
        self._arm = self.new_driven_body()
        ground, half = stage.physics.ground, self._level * rides.BASKET_WIDTH / 2
        ends = pair(self._basket - half), pair(self._basket + half)
        floor = pymunk.Segment(ground.rigid, *ends, FLOOR_RADIUS)
        stage.physics.cover(floor, Surface(ground, DANGLING, self.piece), meets=0)

    def react(self, presses: Presses, clock: int) -> None:
        memory, signalled = self.memory, self._prop.signal in self.stage.signals
        ordered, memory.signalled = signalled and not memory.signalled, signalled
        if signalled:
            memory.tripped = True
        _, mode, _, amount = self.stage.marks.get(self.number, self._at_rest)
        if mode is Mode.BUSY:
            amount = advanced(amount, self._throw_s)
            self._pose(mode if amount < 1 else Mode.RECOVERING, 0, amount % 1)
        elif mode is Mode.RECOVERING:
            amount = advanced(amount, max(self._prop.cooldown_ms / 1000, RETURN_S))
            self._pose(mode if amount < 1 else Mode.REST, 0, amount % 1)
        elif mode is Mode.WARNING:
            self._wind(advanced(amount, WIND_UP_S), clock)
        elif ordered or clock % LOOK_TICKS == 0:
            self._wait(ordered, amount)

    def wiped(self, clock: int) -> None:
        self._pose(Mode.REST)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._pose(*self.stage.marks.get(self.number, self._at_rest)[1:])

    def _wait(self, ordered: bool, waited: float) -> None:
        """A signal that comes while the basket is empty leaves it to go when it is full."""
        riders = self._riders()
        if all(rider.frozen for rider in riders):
            if self.number in self.stage.marks:
                self._pose(Mode.REST)
            return
        missing = self._missing(riders)
        allowed = self._prop.signal is None or self.memory.tripped
        waited = advanced(waited, PATIENCE_S, LOOK_TICKS) if allowed else 0.0
        if ordered or (allowed and (waited >= 1 or not missing)):
            self._pose(Mode.WARNING, _seats(riders, self._loose(riders)))
        else:
            self._pose(Mode.ON, _seats(riders, missing), waited)

    def _wind(self, amount: float, clock: int) -> None:
        riders = self._riders()
        if all(rider.frozen for rider in riders):
            self._pose(Mode.REST)
        elif amount < 1:
            self._pose(Mode.WARNING, _seats(riders, self._loose(riders)), amount)
        else:
            self._throw(riders, clock)

    def _throw(self, riders: list[Character], clock: int) -> None:
        """All of a chain gets one velocity, so the launch puts no load on its grips."""
        loose = self._loose(riders)
        for character in self.stage.party.living.values():
            for arm in character.arms:
                if (character in riders) != any(arm.target in it.bodies for it in riders):
                    self.stage.grips.pry(arm, clock)
                    # Nor may an open hand snatch at the floor as it leaves.
                    arm.press.spent = arm.press.down
                    arm.press.trail.clear()
        # A loose rider goes lower and no slower, or a chain behind would run into them.
        down = unit(self.stage.physics.gravity)
        loss = down * LOOSE_LOSS * max(-dot(self._velocity, down), FLATTEST * abs(self._velocity))
        for rider in riders:
            rider.set_velocity(limit(self._velocity + loss * (rider in loose), rides.TOP_POWER))
        self.memory.tripped = False
        self._pose(Mode.BUSY)
        self.tell(EventKind.LAUNCH, self._basket, speed=abs(self._velocity))

    def _riders(self) -> list[Character]:
        """Those in the basket or holding it, and all who are chained to them."""
        living = self.stage.party.living.values()
        riders = [each for each in living if self._is_aboard(each) and _can_ride(each)]
        for rider in riders:  # which grows
            riders += [it for it in living if it not in riders and _linked(it, rider)]
        return riders

    def _is_aboard(self, character: Character) -> bool:
        if abs(offset := character.head.at - self._basket) > 2 * rides.BASKET_WIDTH:
            return False
        local = offset / self._level
        if abs(local.real) < rides.BASKET_WIDTH / 2 and -HEADROOM < local.imag < HEAD_RADIUS:
            return True
        return any(self._hangs_by(arm) for arm in character.arms)

    def _hangs_by(self, arm: Arm) -> bool:
        """From underneath: one who crawls toward the basket has a hand on it first."""
        below = ((arm.head.at - self._basket) / self._level).imag > 0
        return below and arm.grip is not None and arm.grip.piece == self.piece

    def _missing(self, riders: Collection[Character]) -> list[Character]:
        everyone = self.stage.party.living.values()
        return [each for each in everyone if each not in riders and self._is_awaited(each)]

    def _loose(self, riders: Collection[Character]) -> list[Character]:
        """Those who have company and are chained to none of it. A statue is neither.

        A friend who is left behind is company, unless someone has to stay and give the signal.
        """
        players = [rider for rider in riders if not rider.frozen]
        left_behind = not self._prop.signal and any(map(_can_ride, self._missing(riders)))
        if len(players) < 2 and not left_behind:
            return []
        return [each for each in players if not any(_linked(each, other) for other in riders)]

    def _is_awaited(self, character: Character) -> bool:
        offset = character.head.at - self._prop.at.xy
        ways = self._level * self._facing, cmath.rect(1, self._prop.heading)
        return not character.frozen and all(dot(offset, way) < AHEAD for way in ways)

    def _pose(self, mode: Mode, detail: int = 0, amount: float = 0.0) -> None:
        self.show(mode, detail, amount)
        swings = {
            Mode.WARNING: -DRAW * amount,
            Mode.BUSY: SWING * amount,
            Mode.RECOVERING: SWING * (1 - amount),
        }
        self._arm.angle = self._prop.angle + self._facing * swings.get(mode, 0.0)


def _can_ride(character: Character) -> bool:
    return character.tangible and not (character.flying or character.head.anchored)


def _linked(one: Character, other: Character) -> bool:
    pairs = (one, other), (other, one)
    return _can_ride(one) and any(arm.target in b.bodies for a, b in pairs for arm in a.arms)


def _seats(low: Iterable[Character], high: Iterable[Character]) -> int:
    return sum(1 << it.seat for it in low) | sum(1 << it.seat for it in high) << MAX_SEATS
