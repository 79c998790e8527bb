"""The rescue drone: called by a stranded player, it carries them to their checkpoint."""

import cmath
from collections.abc import Sequence
from enum import IntEnum

import msgspec

from hostd.sim.bodies import Motion, Tick
from hostd.sim.character import Character
from hostd.sim.progress import DRONE
from hostd.sim.toys.aids import stranding
from hostd.sim.toys.aids.flying import set_down
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.players import upward
from levels import props
from levels.gaits import DASH, LADEN, Flight
from levels.polygons import unit
from levels.strikes import CLAW_DROP, SNATCH
from protocol.control import Seat
from protocol.vocabulary import TICK_RATE, Button, EventKind, Mode, limit

RADIUS = 70.0  # px to the tip of a rotor
STANDOFF = 90.0  # px above a head, from which it strikes
ACCELERATION = 4000.0  # px/s²: it is seen to set off
LAST_SPEED = 160.0  # px/s: easing in would otherwise never end
ARCH, HIGHEST_ARCH = 0.6, 220.0  # of the way still to go, and px: it comes down on its mark
ON_THE_SPOT = 2.0  # px
FURTHEST_AIM = 2e6  # px from the origin: past the corner of any level
CARRY_TICKS = 20 * TICK_RATE  # enough to cross any level: then it stops waiting for a still spot


class Errand(IntEnum):
    """Each is the mode that it shows."""

    PERCHED = Mode.REST
    FETCHING = Mode.ON
    SNATCHING = Mode.WARNING
    CARRYING = Mode.CARRIED
    HOMING = Mode.DONE
    COOLING = Mode.RECOVERING


class _Memory(msgspec.Struct, array_like=True):
    errand: Errand = Errand.PERCHED
    since: Tick = 0
    seat: Seat = 0
    holding: bool = False
    spent: bool = False  # it has lifted someone on this trip, so it will have to cool down
    aim: complex = 0j  # the head that it strikes at, and then where that is to be set down
    plights: stranding.Plights = {}  # the first drone keeps these for all


def _drones(stage: Stage) -> list["RescueDrone"]:
    return []


class RescueDrone(Behaviour):
    """Its body is in no space: it goes through walls, and nothing can hold it."""

    radius = RADIUS

    def __init__(self, stage: Stage, number: int, prop: props.RescueDrone) -> None:
        super().__init__(stage, number)
        self.memory: _Memory = _Memory()
        self._fleet = stage.shared(_drones)
        self._fleet.append(self)
        self._perch = Motion(prop.at.xy, angle=prop.angle)
        self._cooldown = round(prop.cooldown_ms * TICK_RATE / 1000)
        self._body = self.new_driven_body(anchored=False)

    def check_lost(self, clock: int) -> None:
        if self._fleet[0] is self:
            stranding.watch(self.stage, self.memory.plights)

    def settle(self, presses: Presses, clock: int) -> None:
        if presses and self._fleet[0] is self:
            for seat, character in self.stage.party.living.items():
                if character.stranded and (seat, Button.USE) in presses and self._send(seat, clock):
                    presses.remove((seat, Button.USE))

    def drive(self, clock: int) -> None:
        memory = self.memory
        if not memory.errand:
            return
        age, passenger = max(0, clock - memory.since), self.stage.party.living.get(memory.seat)
        if memory.errand is Errand.COOLING:
            self._cool(age, clock)
        elif memory.errand is Errand.HOMING:
            self._go_home(clock)
        elif not passenger or not (memory.holding or self._may_lift(passenger)):
            self._begin(Errand.HOMING, clock)
        elif memory.errand is Errand.FETCHING:
            above = passenger.head.at + self._up * (CLAW_DROP + STANDOFF)
            if self._fly(above, DASH, abs(passenger.head.velocity)):
                self._begin(Errand.SNATCHING, clock)
        elif memory.errand is Errand.SNATCHING:
            self._snatch(passenger, age, clock)
        else:
            self._carry(passenger, age, clock)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        if plight := self.memory.plights.get(seat):
            plight.stranded = False  # as their next character is
        if self._serves(seat):
            self.memory.holding = False
            self._begin(Errand.HOMING, clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        memory, living = self.memory, self.stage.party.living
        if memory.since > clock or abs(memory.aim) > FURTHEST_AIM:
            raise ValueError("a drone's errand is in the future, or far off the page")
        for seat, plight in memory.plights.items():
            if seat in living:
                living[seat].stranded = plight.stranded
        if memory.errand is not Errand.SNATCHING and (
            memory.holding != (memory.errand is Errand.CARRYING)
        ):
            raise ValueError("a drone's claws do not fit its errand")
        if memory.holding:
            living[memory.seat].set_tangible(False)

    @property
    def _up(self) -> complex:
        return upward(self.stage.physics)

    def _serves(self, seat: int) -> bool:
        busy = self.memory.errand in (Errand.FETCHING, Errand.SNATCHING, Errand.CARRYING)
        return busy and self.memory.seat == seat

    def _may_lift(self, passenger: Character) -> bool:
        return passenger.tangible and passenger.seat not in self.stage.progress.tally.arrived

    def _send(self, seat: int, clock: int) -> bool:
        """The nearest of those that are ready, unless one is on its way."""
        head = self.stage.party.living[seat].head.at
        ready = [drone for drone in self._fleet if not drone.memory.errand]
        if not ready or any(drone._serves(seat) for drone in self._fleet):
            return False
        drone = min(ready, key=lambda each: abs(each._body.at - head))
        drone.memory.seat = seat
        drone._begin(Errand.FETCHING, clock)
        drone.tell(EventKind.USE, head, seat)
        return True

    def _begin(self, errand: Errand, clock: int) -> None:
        self.memory.errand, self.memory.since = errand, clock
        self.show(Mode(errand), self.memory.seat if self._serves(self.memory.seat) else 0)

    def _snatch(self, passenger: Character, age: int, clock: int) -> None:
        memory, stage = self.memory, self.stage
        if not memory.holding:
            memory.aim = passenger.head.at
            if age >= SNATCH.contact:
                memory.holding = memory.spent = True
                stage.grips.set_tangible(passenger, False, clock)
                stage.progress.note_help(DRONE)
                self._fleet[0].memory.plights.pop(memory.seat, None)
                passenger.stranded = False
                self.tell(EventKind.RESCUE, memory.aim, memory.seat)
        height = CLAW_DROP + STANDOFF * (1 - SNATCH.reach(age))
        self._move(memory.aim + self._up * height, LADEN)
        self.show(Mode.WARNING, memory.seat, min(1.0, age / SNATCH.ticks))
        if memory.holding:
            self._tow(passenger)
            if age >= SNATCH.ticks:
                memory.aim = stage.party.safe_place(memory.seat)
                self._begin(Errand.CARRYING, clock)

    def _carry(self, passenger: Character, age: int, clock: int) -> None:
        memory, up = self.memory, self._up
        if abs(passenger.head.at - memory.aim) < ON_THE_SPOT or age > CARRY_TICKS:
            # Friends may have moved the checkpoint on, or be lying on it.
            was, memory.aim = memory.aim, self.stage.party.safe_place(memory.seat)
            if abs(memory.aim - was) < ON_THE_SPOT or age > CARRY_TICKS:
                memory.holding = False
                self.stage.grips.set_tangible(passenger, True, clock)
                set_down(passenger, memory.aim)
                self._begin(Errand.HOMING, clock)
                return
        across = abs(((memory.aim - self._body.at) / up).imag)
        self._fly(memory.aim + up * (CLAW_DROP + min(HIGHEST_ARCH, ARCH * across)), LADEN)
        self._tow(passenger)

    def _go_home(self, clock: int) -> None:
        if self._fly(self._perch.at, DASH):
            self._body.place(self._perch)
            self._begin(Errand.COOLING if self.memory.spent else Errand.PERCHED, clock)
            self.memory.spent = False

    def _cool(self, age: int, clock: int) -> None:
        if age < self._cooldown:
            self.show(Mode.RECOVERING, 0, age / self._cooldown)
        else:
            self._begin(Errand.PERCHED, clock)

    def _fly(self, to: complex, flight: Flight, fleeing: float = 0.0) -> bool:
        """Whether it is there. `fleeing` is the speed of what it chases."""
        way = to - self._body.at
        speed = min(
            flight.speed,
            abs(self._body.velocity) + ACCELERATION / TICK_RATE,
            abs(way) * flight.agility + LAST_SPEED + fleeing,
        )
        there = abs(way) <= speed / TICK_RATE
        self._move(to if there else self._body.at + unit(way) * speed / TICK_RATE, flight)
        return there

    def _move(self, to: complex, flight: Flight) -> None:
        body, turn = self._body, self.stage.physics.turn
        body.velocity = limit((to - body.at) * TICK_RATE, DASH.speed)
        body.at = to
        body.angle = flight.lean((body.velocity * turn).real) - cmath.phase(turn)

    def _tow(self, passenger: Character) -> None:
        """By velocity, so that a guest can tell where the head is going."""
        head = passenger.head
        wanted = limit((self._body.to_world(CLAW_DROP * 1j) - head.at) * TICK_RATE, DASH.speed)
        # The hands keep their weight, and dangle.
        change = wanted - head.velocity + self.stage.physics.gravity / TICK_RATE
        head.set_velocity(wanted)
        for arm in passenger.arms:
            arm.hand.set_velocity(arm.hand.velocity + change)
