"""A cannon that swallows a head, and is aimed and fired from its handle or, weakly, from inside."""

import cmath
import math
from collections.abc import Sequence
from typing import Annotated

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import DANGLING, Motion, Surface
from hostd.sim.character import Character
from hostd.sim.chipmunk import pair
from hostd.sim.physics import ANY_WALL
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.players import aim_of
from hostd.sim.toys.rides.timing import advanced
from levels import props, rides
from levels.polygons import dot, nearest_on_segment
from levels.values import Fraction
from protocol.control import Seat
from protocol.vocabulary import TICK_RATE, Button, EventKind, Mode, limit

LOAD_RADIUS = 44.0  # px from the barrel's axis: a head that is half in slides the rest of the way
LEAVE_RADIUS = LOAD_RADIUS + 10.0  # px: whoever has just used it must go this far to load again
LOOK_TICKS = 2  # between looks for a head: the fastest moves less than the barrel's width
SLIDE_STEP = 14.0  # px a tick into the barrel
TURN_STEP = 1.1 / TICK_RATE  # radians a tick: a tap of a key is a fine adjustment
SETTLE_S = 0.4  # after loading, in which the buttons of a crawl do nothing
SQUEEZE_S = 0.3  # of holding a grip button inside, before letting go of it fires
CLIMB_S = 0.7  # of pushing toward the breech, to climb out
BACKWARD = math.cos(math.radians(30))  # so that one of eight directions always counts

_NEAR = rides.BARREL_LENGTH + LEAVE_RADIUS  # px from the pivot: no head further off matters


class Load(msgspec.Struct, array_like=True):
    seat: Seat
    entered: complex  # where the head came from, which is known to have room for it
    settled: Fraction = 0.0
    trigger_free: bool = False  # both buttons have been up since it settled
    squeeze: Fraction = 0.0
    climb: Fraction = 0.0
    gunner: tuple[Seat, Annotated[int, msgspec.Meta(ge=0, le=1)]] | None = None  # seat and side


class Memory(msgspec.Struct, array_like=True):
    load: Load | None = None
    shunned: set[Seat] = set()  # they are at the barrel without having entered it


class Cannon(Behaviour):
    radius = rides.BARREL_LENGTH
    memory: Memory

    def __init__(self, stage: Stage, number: int, prop: props.PopCannon) -> None:
        super().__init__(stage, number)
        self.memory, self._prop, self._pivot = Memory(), prop, prop.at.xy
        self._half_arc = min(abs(prop.arc) / 2, math.pi)
        # Nothing touches the barrel, so it stays out of the space and only shows the aim.
        self._barrel = self.new_driven_body()
        self._aim = 0.0  # radians from `angle`
        self._gunner: Arm | None = None  # in this tick
        ground = stage.physics.ground
        handle = pymunk.Circle(ground.rigid, rides.HANDLE_RADIUS, pair(rides.handle_of(prop)))
        stage.physics.cover(handle, Surface(ground, DANGLING, self.piece), meets=0)

    def held(self, arm: Arm, clock: int) -> None:
        self.memory.shunned.add(arm.seat)
        if (load := self.memory.load) and arm.pose is None:
            if not self._gunner and load.gunner in (None, (arm.seat, arm.side)):
                self._gunner = arm
                self._turn_to(aim_of(self.stage.party.living[arm.seat]))
            arm.aim = 0j  # the stick has the barrel, and must not also swing its player about
            arm.steer(clock)

    def react(self, presses: Presses, clock: int) -> None:
        if load := self.memory.load:
            self._carry(self.stage.party.living[load.seat], load, presses, clock)
        elif self._aim:
            self._turn(0.0)
        if (mark := self.stage.marks.get(self.number)) and not self.memory.load:
            amount = advanced(mark.amount, self._prop.cooldown_ms / 1000)
            self.show(Mode.RECOVERING if amount < 1 else Mode.REST, 0, amount % 1)
        if clock % LOOK_TICKS == 0:
            self._look(clock)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        self.memory.shunned.discard(seat)
        if self.memory.load and self.memory.load.seat == seat:
            self._empty()

    def wiped(self, clock: int) -> None:
        if not self.memory.load:
            self.show(Mode.REST)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        (motion,) = motions
        self._set_aim(motion.angle - self._prop.angle)
        if load := self.memory.load:
            if abs(load.entered - self._pivot) > _NEAR:
                raise ValueError("a head entered a cannon from afar")
            self.stage.party.living[load.seat].set_tangible(False)

    def _look(self, clock: int) -> None:
        shunned, living = self.memory.shunned, self.stage.party.living
        for seat, character in living.items():
            at = character.head.at
            if abs(at - self._pivot) > _NEAR:
                if shunned:
                    shunned.discard(seat)
                continue
            bore = nearest_on_segment(at, self._pivot, self._barrel.to_world(rides.BARREL_LENGTH))
            if abs(at - bore) > LEAVE_RADIUS:
                shunned.discard(seat)
            elif (
                abs(at - bore) < LOAD_RADIUS
                and seat not in shunned
                and character.tangible
                and not (character.frozen or character.flying or character.head.anchored)
                and not self.stage.physics.blocked(at, bore)
            ):
                self._load(character, clock)

    def _load(self, character: Character, clock: int) -> None:
        """A statue that was left in the barrel makes way."""
        if load := self.memory.load:
            if not (occupant := self.stage.party.living[load.seat]).frozen:
                return
            self._let_out(occupant, load.entered, 0j, clock)
        elif self.number in self.stage.marks:  # it is cooling down
            return
        self.stage.grips.set_tangible(character, False, clock)
        self.memory.load = Load(character.seat, character.head.at)
        self._show_load(self.memory.load)
        self.tell(EventKind.USE, self._pivot, character.seat)

    def _carry(self, rider: Character, load: Load, presses: Presses, clock: int) -> None:
        gunner, self._gunner = self._gunner, None
        pulled = self._has_let_go(load)
        load.gunner = (gunner.seat, gunner.side) if gunner else None
        if rider.tangible:  # something else has taken them out
            self._empty()
            return
        shift = limit(self._berth(load) - rider.head.at, SLIDE_STEP)
        drift = rider.head.velocity
        for body in rider.bodies:
            body.place(Motion(body.at + shift, body.velocity - drift))
        load.settled = advanced(load.settled, SETTLE_S)
        alone = not gunner and load.settled >= 1 and not rider.frozen
        if pulled or self._works_the_trigger(rider, load, alone):
            self._shoot(rider, load, pulled, clock)
        elif self._climbs_out(rider, load, presses):
            self._let_out(rider, load.entered, 0j, clock)
            self.tell(EventKind.DROP, load.entered, rider.seat)
        else:
            if alone and not load.climb:
                self._turn_to(aim_of(rider))
            self._show_load(load)

    def _has_let_go(self, load: Load) -> bool:
        """On purpose: a gunner who is torn off, dies or drops out fires nothing."""
        if load.gunner and (character := self.stage.party.living.get(load.gunner[0])):
            arm = character.arms[load.gunner[1]]
            return not (arm.grip or arm.press.down or character.frozen)
        return False

    def _works_the_trigger(self, rider: Character, load: Load, alone: bool) -> bool:
        down = [arm.press for arm in rider.arms if arm.press.down]
        for press in down:
            press.caught = True  # or letting go would be shown as a miss
        fires = alone and not down and load.squeeze >= 1
        load.trigger_free = alone and (load.trigger_free or not down)
        load.squeeze = advanced(load.squeeze, SQUEEZE_S) if down and load.trigger_free else 0.0
        return fires

    def _climbs_out(self, rider: Character, load: Load, presses: Presses) -> bool:
        if (rider.seat, Button.DROP) in presses:
            presses.remove((rider.seat, Button.DROP))
            return True
        backward = dot(aim_of(rider), -cmath.rect(1, self._barrel.angle)) > BACKWARD
        load.climb = advanced(load.climb, CLIMB_S) if backward else 0.0
        return load.climb >= 1

    def _berth(self, load: Load) -> complex:
        """The barrel's mouth, unless that is in a wall or behind one."""
        physics, mouth = self.stage.physics, self._barrel.to_world(rides.BARREL_SEAT)
        walled = physics.nearest(mouth, tuning.SPAWN_CLEARANCE, ANY_WALL)
        return load.entered if walled or physics.blocked(load.entered, mouth) else mouth

    def _shoot(self, rider: Character, load: Load, manned: bool, clock: int) -> None:
        speed = rides.shot_speed(self._prop, manned)
        self._let_out(rider, self._berth(load), cmath.rect(speed, self._barrel.angle), clock)
        self.show(Mode.RECOVERING)
        self.tell(EventKind.LAUNCH, self._barrel.to_world(rides.BARREL_SEAT), rider.seat, speed)

    def _let_out(self, rider: Character, at: complex, velocity: complex, clock: int) -> None:
        for body in rider.bodies:
            body.place(Motion(at, velocity))
        self.stage.grips.set_tangible(rider, True, clock)
        self.memory.shunned.add(rider.seat)
        self._empty()

    def _empty(self) -> None:
        self.memory.load = self._gunner = None
        self.show(Mode.REST)

    def _show_load(self, load: Load) -> None:
        fall = cmath.phase(self.stage.physics.gravity) / math.tau
        down = round(fall * rides.COMPASS) % rides.COMPASS
        if load.climb:
            self.show(Mode.WARNING, down, load.climb)
        else:
            self.show(Mode.BUSY if load.gunner else Mode.CARRIED, down, load.squeeze)

    def _turn_to(self, stick: complex) -> None:
        if stick:
            self._turn(math.remainder(cmath.phase(stick) - self._prop.angle, math.tau))

    def _turn(self, aim: float) -> None:
        self._set_aim(min(max(aim, self._aim - TURN_STEP), self._aim + TURN_STEP))

    def _set_aim(self, aim: float) -> None:
        self._aim = min(max(aim, -self._half_arc), self._half_arc)
        self._barrel.angle = self._prop.angle + self._aim
