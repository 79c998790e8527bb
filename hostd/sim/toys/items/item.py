"""Anything that waits in its place, is taken by a touch, can be thrown, and comes back if lost."""

import cmath
import math
from bisect import insort
from collections.abc import Sequence
from enum import IntEnum

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import ITEM, WALLS, Motion, Surface, Tick
from hostd.sim.character import Character
from hostd.sim.physics import ANY_SPIKES
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.items.carriers import touches
from hostd.sim.toys.items.lost_property import furthest_checkpoint, peg_near_party
from hostd.sim.toys.players import aim_of, plays, upward
from levels import props
from levels.items import Carriage
from levels.parts import RELIC_RADIUS, Pose
from levels.shapes import Region, footprint
from protocol.control import Count, Seat
from protocol.packets import Mark
from protocol.vocabulary import (
    HEAD_RADIUS,
    MAX_SEATS,
    STRETCHED_REACH,
    TICK_RATE,
    Button,
    EventKind,
    Mode,
    limit,
)

MASS = 0.2  # while it lies loose; carried, it weighs nothing
FRICTION = 1.0  # it stays where it lands, and a belt carries it
THROW_SPEED = 700.0  # px/s along the aim: 340 px across or 165 px up
SHUN_TICKS = 60  # before whoever dropped it can pick it up again
PATIENCE_TICKS = 20 * TICK_RATE  # for lying where it fell, which may be out of everyone's reach
FADE_TICKS = 3 * TICK_RATE  # the end of that, when it shows that it is going
BELT_GAP = 40.0  # px from a conveyor: an item whose home is this near starts loose, and rides it
_FURTHEST_TOUCH = 1.5 * STRETCHED_REACH  # px from a head: beyond this, its hands need no look


class State(IntEnum):
    WAITING = 0  # in mid-air, at home or on a peg
    LOOSE = 1  # only then is its body in the space
    CARRIED = 2
    SPENT = 3


_WAITING, _LOOSE, _CARRIED, _ = State  # for every tick: an enum's members are slow to look up


class Memory(msgspec.Struct, array_like=True):
    state: State = State.WAITING
    since: Tick = 0
    seat: Seat | None = None  # its carrier, or whoever dropped it and has yet to move away
    last_met: Tick = 0  # when it was last known to be within the party's reach
    checkpoint: Count | None = None  # from which its place is reached; None until it is found
    pegged: bool = False  # its place is by that checkpoint, and no longer its home


class Luggage:
    """Every item of a world, and what each seat carries, oldest first."""

    def __init__(self, stage: Stage) -> None:
        self.items: dict[int, Item] = {}
        self.piles: list[list[Item]] = [[] for _ in range(MAX_SEATS)]
        belts = (prop for prop in stage.layout.level.props if isinstance(prop, props.Conveyor))
        self._belts = [Region(footprint(belt)) for belt in belts]

    def on_belt(self, at: complex) -> bool:
        return any(belt.touches(at, BELT_GAP) for belt in self._belts)

    def in_use(self, carrier: Character) -> "Item | None":
        """What the Use button would work: whatever is running, or else the newest that can."""
        chosen = None
        for item in self.piles[carrier.seat]:
            if item.usable(carrier) and (item.running or not (chosen and chosen.running)):
                chosen = item
        return chosen


class Item(Behaviour):
    vital = True  # the way on may need it, so once found it keeps up with the party
    running = False  # it is in the middle of something, which Use stops
    patience = PATIENCE_TICKS
    spent_mode = Mode.GONE

    def __init__(self, stage: Stage, number: int, prop: props.Placed, memory: Memory) -> None:
        super().__init__(stage, number)
        self.memory: Memory = memory
        self.luggage = stage.shared(Luggage)
        self.luggage.items[number] = self
        self.body = self.new_body(pymunk.Body(MASS, math.inf), anchored=False)
        self._home, self._rest_angle = prop.at.xy, prop.angle
        self._was_at = self._home
        self._shape = pymunk.Circle(self.body.rigid, RELIC_RADIUS)
        self._shape.friction = FRICTION
        self._rides_belt = self.luggage.on_belt(self._home)
        self._wait_at(self._home, 0)

    @property
    def carrier(self) -> Character | None:
        seat = self.memory.seat if self.memory.state is _CARRIED else None
        return None if seat is None else self.stage.party.living.get(seat)

    def usable(self, carrier: Character) -> bool:
        return False

    def accepts(self, taker: Character) -> bool:
        return True

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        """Each tick that it is loose, or carried by a player who can be touched."""

    def perch(self, carrier: Character, top: complex, up: complex) -> complex:
        """Takes its place on a pile whose top is here, and returns the new top."""
        self.body.at, self.body.angle = top + up * RELIC_RADIUS, cmath.phase(up * 1j)
        return top + up * 2 * RELIC_RADIUS

    def show_carried(self, carrier: Character, clock: int) -> None:
        self.show(Mode.CARRIED, Carriage(carrier.seat).detail)

    def taken(self, carrier: Character) -> None:
        """It has just joined that player's pile."""

    def given_up(self, carrier: Character, clock: int) -> None:
        """It is about to leave that player's pile."""

    def renew(self) -> None:
        """It has come back, as good as new."""

    def react(self, presses: Presses, clock: int) -> None:
        state = self.memory.state
        if state is _WAITING:
            self._await_touch(clock)
        elif state is _LOOSE:
            self._tumble(presses, clock)
        elif carrier := self.carrier:
            self._ride(carrier, presses, clock)

    def settle(self, presses: Presses, clock: int) -> None:
        if self.memory.state is _CARRIED and (carrier := self.carrier):
            pile = self.luggage.piles[carrier.seat]
            if pile[0] is self:
                up = upward(self.stage.physics)
                top = carrier.head.at + up * HEAD_RADIUS
                for item in pile:
                    top = item.perch(carrier, top, up)
                    item.show_carried(carrier, clock)

    def check_lost(self, clock: int) -> None:
        memory, at = self.memory, self.body.at
        if memory.state is State.WAITING:
            if self.vital and self._left_behind(at):
                self.come_back(clock)
        elif memory.state is not State.SPENT:
            if self._within_reach():
                memory.last_met = clock
            left = memory.last_met + self.patience - clock
            if left <= 0 or (memory.state is State.LOOSE and self._is_ruined()):
                self.come_back(clock)
            elif memory.state is State.LOOSE and left < FADE_TICKS:
                self.show(Mode.WARNING, amount=1 - left / FADE_TICKS)
            elif memory.state is State.LOOSE:
                self.show(Mode.REST if memory.checkpoint is None else Mode.BUSY)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        if not moved and (carrier := self.carrier) and carrier.seat == seat:
            self.come_back(clock)

    def wiped(self, clock: int) -> None:
        """Its peg may have been by a player, far ahead of the checkpoint."""
        if self.memory.pegged and self.memory.state is State.WAITING:
            self.come_back(clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        if self.body.rigid.space:
            self.stage.physics.remove(self.body, self._shape)
        super().restore(motions, clock)
        self._was_at = self.body.at
        if self.memory.state is State.LOOSE:
            self._enter_space()
        elif self.memory.state is State.CARRIED:
            if not (carrier := self.carrier):
                raise ValueError("an item's carrier is not alive")
            self._join_pile(carrier)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """A snapshot does not say where an item was found, so it counts as from the start."""
        self.memory.last_met = clock
        if mark.mode is self.spent_mode:
            self.spend(clock)
        elif mark.mode is not Mode.REST:
            self.memory.checkpoint = 0
            self.come_back(clock)

    def spend(self, clock: int) -> None:
        self._become(State.SPENT, Motion(self._home, angle=self._rest_angle), clock)
        self.show(self.spent_mode)

    def come_back(self, clock: int) -> None:
        """To its home, unless the party has moved on since it was found."""
        memory, place = self.memory, self._home
        if carrier := self.carrier:
            self.tell(EventKind.DROP, self.body.at, carrier.seat)
        if memory.pegged or self._left_behind(place):
            memory.checkpoint, memory.pegged = furthest_checkpoint(self.stage), True
            others = (item for item in self.luggage.items.values() if item is not self)
            taken = [item.body.at for item in others if item.memory.state is State.WAITING]
            place = peg_near_party(self.stage, taken)
        self._wait_at(place, clock)
        self.renew()

    def _wait_at(self, place: complex, clock: int) -> None:
        pegged = self.memory.pegged
        state = State.LOOSE if self._rides_belt and not pegged else State.WAITING
        self._become(state, Motion(place, angle=self._rest_angle), clock)
        self.show(Mode.RECOVERING if pegged else Mode.REST)

    def _become(self, state: State, motion: Motion, clock: int, seat: int | None = None) -> None:
        memory = self.memory
        if carrier := self.carrier:
            self.given_up(carrier, clock)
            self.luggage.piles[carrier.seat].remove(self)
        elif memory.state is State.LOOSE:
            self.stage.physics.remove(self.body, self._shape)
        memory.state, memory.seat, memory.since, memory.last_met = state, seat, clock, clock
        self.body.place(motion)
        self._was_at = motion.at
        if state is State.LOOSE:
            self._enter_space()
        elif carrier := self.carrier:
            self._join_pile(carrier)

    def _enter_space(self) -> None:
        self.stage.physics.add(self.body)
        surface = Surface(self.body, ITEM, self.piece, strength=0.0)
        self.stage.physics.cover(self._shape, surface, WALLS)

    def _join_pile(self, carrier: Character) -> None:
        insort(self.luggage.piles[carrier.seat], self, key=lambda it: (it.memory.since, it.number))
        self.taken(carrier)

    def _tumble(self, presses: Presses, clock: int) -> None:
        body = self.body
        before, self._was_at = self._was_at, body.at
        if before != body.at:
            body.limit_speed(tuning.MAX_SPEED)
            if self.stage.hazards.rammed(before, body.at, RELIC_RADIUS):
                self.come_back(clock)
                return
            self.travel(None, presses, clock)
        if self.memory.state is State.LOOSE:
            self._await_touch(clock)

    def _ride(self, carrier: Character, presses: Presses, clock: int) -> None:
        drop, head = (carrier.seat, Button.DROP), carrier.head
        if drop in presses and carrier.tangible and self.luggage.piles[carrier.seat][-1] is self:
            presses.remove(drop)
            velocity = limit(head.velocity + aim_of(carrier) * THROW_SPEED, tuning.MAX_SPEED)
            # From the head's centre, as the place above it may be inside a ceiling.
            motion = Motion(head.at, velocity, self._rest_angle)
            self._become(State.LOOSE, motion, clock, carrier.seat)
            self.show(Mode.BUSY)
            self.tell(EventKind.DROP, head.at, carrier.seat)
            return
        if carrier.tangible or self.running:  # a drone must not take a key to a door for them
            self.travel(carrier, presses, clock)
        if carrier.frozen and self.carrier:
            self._await_touch(clock)

    def _await_touch(self, clock: int) -> None:
        memory, at = self.memory, self.body.at
        for seat, character in self.stage.party.living.items():
            near = abs(character.head.at - at) <= _FURTHEST_TOUCH
            touching = near and plays(character) and touches(character, at)
            if seat == memory.seat and memory.state is _LOOSE:
                if not touching and clock - memory.since >= SHUN_TICKS:
                    memory.seat = None
            elif touching and self.accepts(character):
                if memory.checkpoint is None:
                    memory.checkpoint = furthest_checkpoint(self.stage)
                self._become(State.CARRIED, Motion(at), clock, seat)
                self.tell(EventKind.PICKUP, at, seat)
                return

    def _left_behind(self, place: complex) -> bool:
        stage, found_at = self.stage, self.memory.checkpoint
        if found_at is not None and furthest_checkpoint(stage) > found_at:
            return True
        return stage.hazards.sunk(place)

    def _within_reach(self) -> bool:
        """Or as good as: one in the goal has arrived, and one on its belt is on its way."""
        at = self.body.at
        if carrier := self.carrier:
            living = self.stage.party.living.values()
            return not (carrier.frozen and self.vital and any(map(plays, living)))
        if self.memory.checkpoint is None and self.luggage.on_belt(at):
            return True
        return self.stage.progress.goal.touches(at, RELIC_RADIUS)

    def _is_ruined(self) -> bool:
        at, stage = self.body.at, self.stage
        return stage.hazards.swallows(at) or bool(stage.physics.nearest(at, 0, ANY_SPIKES))
