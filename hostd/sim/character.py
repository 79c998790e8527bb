"""One life of one player, as a head and two arms, and what outlasts it."""

import math
from collections.abc import Sequence

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import HEAD, SOLIDS, Body, Surface
from hostd.sim.physics import INTANGIBLE, Physics
from protocol.assists import NO_ASSISTS, Assists
from protocol.control import Count
from protocol.vocabulary import GRIP_SEAT, HEAD_RADIUS, REACH, SIDES, STRETCHED_REACH, Button


class Member(msgspec.Struct, array_like=True):
    """What a seat keeps from one life to the next."""

    assists: Assists = NO_ASSISTS
    buttons: frozenset[Button] = frozenset()
    returns_at: int = 0
    fell_at: complex = 0j
    frozen: bool = False  # its player has dropped out, and it is a statue
    checkpoint: Count = 0  # the last that it has passed for itself alone, from 1


class Character:
    def __init__(self, physics: Physics, seat: int, at: complex, hands: Sequence[complex]) -> None:
        self.seat = seat
        self.linked = False  # to anything, by either end of a grip
        self.frozen = False  # a statue
        self.assists = NO_ASSISTS
        self.stretched_until = 0
        # Whichever toy sets these five saves them too.
        self.tangible = True
        self.flying = False  # as a drone, which only a wall or the page's edge can hurt
        self.stranded = False
        self.shielded = self.slipping = False
        self.was_at = at  # the head, before this tick's physics
        self._physics = physics
        # It never spins, so a joint's anchor on it is a plain offset.
        rigid = pymunk.Body(tuning.BODY_MASS - 2 * tuning.LOOSE_HAND_MASS, math.inf)
        self.head = Body(f"seat {seat}", GRIP_SEAT + seat, rigid, at)
        self._shape = pymunk.Circle(rigid, HEAD_RADIUS)
        self._shape.friction = tuning.HEAD_FRICTION
        physics.add(self.head)
        surface = Surface(self.head, HEAD, self.head.name)
        physics.cover(self._shape, surface, SOLIDS | HEAD, seat + 1)
        self._filter = self._shape.filter
        self.arms = [Arm(physics, seat, side, self.head, hands[side]) for side in SIDES]
        self.bodies = [self.head, *(arm.hand for arm in self.arms)]

    def remove(self) -> None:
        for arm in self.arms:
            arm.remove()
        self._physics.remove(self.head, self._shape)

    def set_assists(self, assists: Assists) -> None:
        self.assists = assists
        for arm in self.arms:
            arm.grab_radius = tuning.GRAB_RADIUS * (tuning.GRAB_ASSIST if assists.grab else 1.0)
            arm.sticky = assists.sticky_grip

    def set_tangible(self, tangible: bool) -> None:
        """Go through Grips.set_tangible, which frees the hands first."""
        self.tangible = tangible
        self._shape.filter = self._filter if tangible else INTANGIBLE
        for arm in self.arms:
            arm.set_tangible(tangible)
        for body in self.bodies:
            body.hidden = not tangible

    def stretch(self, until: int) -> None:
        """With 0, the arms go back to their own length."""
        self.stretched_until = until
        for arm in self.arms:
            arm.set_length(STRETCHED_REACH if until else REACH)

    def push(self, acceleration: complex) -> None:
        for body in self.bodies:
            self._physics.push(body, acceleration)

    def set_velocity(self, velocity: complex) -> None:
        for body in self.bodies:
            body.set_velocity(velocity)

    def set_frozen(self, frozen: bool) -> None:
        if frozen != self.frozen:
            self.frozen = frozen
            for arm in self.arms:
                if frozen:
                    arm.freeze()
                else:
                    arm.thaw()
            self.choose_friction()

    def choose_friction(self) -> None:
        left, right = self.arms
        if left.supported or right.supported:
            self._shape.friction = tuning.HAULED_FRICTION
        elif self.frozen and not self.linked:
            self._shape.friction = tuning.STATUE_FRICTION
        else:
            self._shape.friction = tuning.HEAD_FRICTION

    def set_linked(self, linked: bool) -> None:
        """Moves mass between head and hands, and keeps the total and its momentum.

        A chain needs heavy hands, but flailing them would row a loose head across the floor.
        """
        if linked == self.linked:
            return
        self.linked = linked
        hand_mass = tuning.HAND_MASS if linked else tuning.LOOSE_HAND_MASS
        head_mass = tuning.BODY_MASS - 2 * hand_mass
        moved = (tuning.HAND_MASS - tuning.LOOSE_HAND_MASS) * (1 if linked else -1)
        head = self.head
        head.rigid.mass = head_mass
        relative = sum(arm.hand.velocity - head.velocity for arm in self.arms)
        head.set_velocity(head.velocity - relative * moved / head_mass)
        for arm in self.arms:
            arm.set_hand_mass(hand_mass)

    def steer(self, clock: int) -> None:
        self.was_at = self.head.at
        if 0 < self.stretched_until <= clock:
            self.stretch(0)
        left, right = self.arms
        left.steer(clock)
        right.steer(clock)
        reach = length = left.length
        if left.grip and right.grip and left.target is right.target:
            strain = max(left.grip.load / left.grip.limit, right.grip.load / right.grip.limit)
            if left.reach > length or strain > tuning.SAG_LOAD / tuning.BREAK_LOAD:
                span = abs(left.grip.anchor - right.grip.anchor)
                reach = min(span / 2, length + tuning.LATE_GRAB_STRETCH) + tuning.SAG_SLACK
                reach = max(length, reach)
        if reach != left.reach:
            left.set_reach(reach)
            right.set_reach(reach)

    def limit_speed(self) -> None:
        if (speed := abs(self.head.velocity)) > tuning.MAX_SPEED:
            for body in self.bodies:
                body.set_velocity(body.velocity * (tuning.MAX_SPEED / speed))
        for arm in self.arms:
            arm.hand.limit_speed(tuning.MAX_HAND_SPEED)
