"""A lever, which goes the way that its holder steers or hangs.

It is driven, not levered: an arm pushes its hold away from where the stick points, so a lever
that obeyed forces would go the wrong way for anyone who was not already at full stretch.
"""

import cmath
import math
from collections.abc import Sequence

import pymunk

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import DANGLING, Motion, Surface
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.machines.dragging import overstretch
from hostd.sim.toys.machines.switch import Switch
from levels import levers, props
from levels.parts import Pose
from levels.polygons import dot, unit
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, Mode

TIP_SPEED = 260.0  # px/s: a crawl, so that it neither tears a grip nor throws anyone
MAX_SPIN = 3.5  # rad/s: a short one is still seen to swing over
SPIN_UP_TICKS = 6  # to reach either
STIFFNESS = 0.25  # of a full stick, or of a player's weight, across it: any less moves nothing
RELEASE = 0.6  # of the threshold: it goes off well short of where it came on
STALL_STRETCH = 6.0  # px: it goes no further from a head that cannot follow

_AT_REST = 1e-6  # rad


class Lever(Switch):
    sleeper = True

    def __init__(self, stage: Stage, number: int, prop: props.Lever) -> None:
        super().__init__(stage, number, prop.signal, prop.latching)
        self.radius = prop.length
        self._rest, self._tip = Motion(prop.at.xy, angle=prop.angle), -1j * prop.length
        self._threshold, self._stop = levers.threshold(prop), levers.stop(prop)
        self._top_spin = min(MAX_SPIN, TIP_SPEED / prop.length)
        self._holders: list[Arm] = []  # in this tick
        self._in_hand = False
        self._body = self.new_driven_body()
        stage.physics.add(self._body)
        self.shape = pymunk.Segment(
            self._body.rigid, (0, 0), (0, -prop.length), levers.HANDLE_RADIUS
        )
        stage.physics.cover(self.shape, Surface(self._body, DANGLING, self.piece), meets=0)

    def held(self, arm: Arm, clock: int) -> None:
        if self.number not in self.stage.marks:
            self.show(Mode.BUSY)
        self._holders.append(arm)

    def drive(self, clock: int) -> None:
        turn, holders, self._holders = self._turn, self._holders, []
        self._in_hand = bool(holders)
        if self.latched:
            if not self._body.spin and abs(turn) > self._stop - _AT_REST:
                return
            goal = math.copysign(self._stop, turn)
        else:
            goal = self._pulled_to(holders) if holders else 0.0
        most = min(self._top_spin, abs(self._body.spin) + self._top_spin / SPIN_UP_TICKS)
        spin = (goal - turn) * TICK_RATE if abs(goal - turn) > _AT_REST else 0.0
        self._body.rigid.angular_velocity = max(-most, min(spin, most))

    def react(self, presses: Presses, clock: int) -> None:
        if self.latched:
            return
        contact, turn = self.memory, abs(self._turn)
        needed = self._threshold * (RELEASE if contact.on else 1.0)
        self.throw(turn >= needed, clock, self._body.to_world(self._tip))
        if contact.on:
            self.show(self.firing)
        elif self._in_hand:
            self.show(Mode.BUSY)
        elif turn > _AT_REST or clock < contact.steady_until:
            self.show(Mode.RECOVERING)
        else:
            self._body.place(self._rest)
            self.show(Mode.REST)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        super().resume(mark, poses, clock)
        if self.latched:
            side = math.remainder(poses[0][1] - self._rest.angle, math.tau)
            angle = self._rest.angle + math.copysign(self._stop, side)
            self._body.place(Motion(self._rest.at, angle=angle))

    @property
    def _turn(self) -> float:
        return self._body.angle - self._rest.angle

    def _pulled_to(self, holders: list[Arm]) -> float:
        # Halfway along its turn, so that one direction of the stick sees a long throw through.
        clockwise = cmath.rect(1.0, self._rest.angle + self._turn / 2)
        effort = sum(dot(self._pull(arm), clockwise) for arm in holders)
        way = clockwise * effort
        stalled = any(
            overstretch(arm) > STALL_STRETCH and dot(arm.head.at - arm.hand.at, way) < 0
            for arm in holders
        )
        if abs(effort) < STIFFNESS or stalled:
            return self._turn
        return math.copysign(self._stop, effort)

    def _pull(self, arm: Arm) -> complex:
        """The stick, or else whatever weight hangs from the hand."""
        if abs(arm.aim) >= tuning.DEAD_ZONE or not arm.grip:
            return arm.aim
        down = unit(self.stage.physics.gravity)
        return down * arm.grip.load * max(dot(unit(arm.head.at - arm.hand.at), down), 0.0)
