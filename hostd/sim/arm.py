"""One arm: a hand, a rope that limits its reach, and a muscle that follows the stick.

Rope and muscle both act between head and hand, so an arm alone can move nobody.
"""

import cmath
import math
from typing import Annotated

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import HAND, SOLIDS, Body, Motion, Scalar, Surface
from hostd.sim.chipmunk import lib, pair
from hostd.sim.physics import ANY_WALL, INTANGIBLE, Physics, grab_probe, meeting
from levels.polygons import cross
from protocol.vocabulary import GRIP_SEAT, HAND_RADIUS, REACH, TICK_RATE, limit

_LEAD = cmath.rect(1.0, tuning.MAX_LEAD)
_STATUE_ARM_FORCE = tuning.STATUE_ARM_FORCE * tuning.WEIGHT

Reach = Annotated[float, msgspec.Meta(ge=REACH, le=1e6)]


class Grip(msgspec.Struct, array_like=True):
    body: str
    piece: str
    anchor: complex  # in that body's frame
    strength: Annotated[float, msgspec.Meta(ge=0.01, le=100)]  # the material's
    since: int
    limit: Annotated[float, msgspec.Meta(ge=0.01, le=1000)] = tuning.BREAK_LOAD  # weights
    load: Scalar = 0.0  # weights, smoothed
    lingers_until: int | None = None
    swing_speed: Scalar = 0.0
    fastest_at: int = 0
    greasy: bool = False


class Press(msgspec.Struct, array_like=True):
    """What a hand remembers of its button, and of the holds that it has passed."""

    down: bool = False
    caught: bool = False  # something, during this press
    spent: bool = False  # the grip was lost, and the button must come up before the next
    trail: list[tuple[int, complex]] = []  # when and where a hold was in reach, oldest first
    released: str = ""  # the piece that it last let go of
    released_at: int = 0


class Arm:
    def __init__(self, physics: Physics, seat: int, side: int, head: Body, at: complex) -> None:
        self.seat, self.side, self.head = seat, side, head
        self.grab_query = grab_probe(seat + 1)
        self.grab_radius = tuning.GRAB_RADIUS
        self.aim = 0j  # this tick's
        self.press = Press()
        self.grip: Grip | None = None
        self.target: Body | None = None  # the body that the grip names
        self.joint: pymunk.PivotJoint | None = None
        self.held = False  # gripping, or gripped by another hand
        self.supported = False  # held, by a path that leads to something anchored
        self.reaching = False  # a press now would catch something
        self.ghost = False
        self.length = REACH  # px: more after stretch ink
        self.reach = REACH  # that, and what it has given under a tightrope's strain
        self.sticky = False  # its grip never tears
        self.busy = False  # it holds an item, and can grab nothing else
        self.tangible = True
        self.greased_until = 0
        self.slack = 0.0  # px beyond that, from stretching for a hold; it is reeled in
        self.pose: complex | None = None  # a statue's: where the hand belongs, from the head

        self._physics = physics
        rigid = pymunk.Body(tuning.LOOSE_HAND_MASS, math.inf)
        self.hand = Body(f"{head.name} hand {side}", GRIP_SEAT + seat, rigid, at)
        self._surface = Surface(self.hand, HAND, head.name, spine=0.0)
        self._shape = pymunk.Circle(rigid, HAND_RADIUS)
        self._shape.friction = tuning.HAND_FRICTION
        self._muscle = pymunk.PivotJoint(head.rigid, rigid, (0, 0), (0, 0))
        self._muscle.error_bias = math.exp(-tuning.MUSCLE_RATE)
        self._rope = pymunk.SlideJoint(head.rigid, rigid, (0, 0), (0, 0), 0, REACH)
        self._rope.error_bias = math.exp(-tuning.ROPE_RATE)
        self._c_muscle, self._c_rope = self._muscle._constraint, self._rope._constraint
        self._free_weight = tuning.WEIGHT * tuning.LOOSE_HAND_MASS / tuning.HAND_MASS
        # The last values written. Writing costs time, and keeps a resting player awake.
        self._goal, self._force, self._speed, self._rope_speed = 0j, -1.0, -1.0, -1.0
        physics.add(self.hand)
        physics.cover(self._shape, self._surface, SOLIDS, seat + 1)
        physics.space.add(self._muscle, self._rope)

    def remove(self) -> None:
        self._physics.space.remove(self._muscle, self._rope)
        self._physics.remove(self.hand, self._shape)

    def attach(self, grip: Grip, target: Body) -> None:
        self.grip, self.target = grip, target
        self.joint = pymunk.PivotJoint(self.hand.rigid, target.rigid, (0, 0), pair(grip.anchor))
        self.joint.error_bias, self.joint.max_bias = math.exp(-tuning.GRIP_RATE), tuning.GRIP_SPEED
        self._physics.space.add(self.joint)

    def detach(self) -> None:
        if self.joint:
            self._physics.space.remove(self.joint)
        self.grip = self.target = self.joint = None

    def set_ghost(self, ghost: bool) -> None:
        """A ghost hand collides with nothing, but can still be grabbed."""
        if ghost != self.ghost:
            self.ghost = ghost
            self._refilter()

    def set_tangible(self, tangible: bool) -> None:
        self.tangible = tangible
        self._refilter()

    def set_length(self, length: float) -> None:
        """A shortened arm is reeled in, as a jerk would throw the head."""
        self.length = self.reach = length
        self._goal = math.nan
        self.set_slack(self._overreach())

    def set_reach(self, reach: float) -> None:
        if reach != self.reach:
            self.reach = reach
            self._fit_rope()

    def set_slack(self, slack: float) -> None:
        self.slack = max(slack, 0.0)
        self._fit_rope()

    def set_pose(self, pose: complex | None) -> None:
        self.pose = pose
        self._rope.max_force = math.inf if pose is None else _STATUE_ARM_FORCE
        self._fit_rope()

    def freeze(self) -> None:
        self.aim, self.reaching = 0j, False
        self.press = Press(down=bool(self.grip), caught=bool(self.grip))
        if self.grip:
            self.grip.load, self.grip.swing_speed, self.grip.lingers_until = 0.0, 0.0, None
        self.set_pose(limit(self.hand.at - self.head.at, self.reach + self.slack))

    def thaw(self) -> None:
        self.set_pose(None)
        self.set_slack(self._overreach())

    def stretch_to(self, hold: complex) -> None:
        """The hand goes back to a hold that it passed. Hauling it there would throw the head."""
        way = hold - self.head.at
        if abs(way) > self.length + tuning.LATE_GRAB_STRETCH:
            self.set_slack(abs(way) - self.reach)
        else:
            hold = self.head.at + limit(way, self.length)
        self.hand.place(Motion(hold, self.hand.velocity))

    def set_hand_mass(self, mass: float) -> None:
        """The free muscle scales with it, so that a hand always moves the same way."""
        self.hand.rigid.mass = mass
        self._free_weight = tuning.WEIGHT * mass / tuning.HAND_MASS

    def cut_off(self) -> bool:
        return self._physics.blocked(self.head.at, self.hand.at)

    def steer(self, clock: int) -> None:
        head, hand, aim = self.head, self.hand, self.aim
        if not self.grip and (self.ghost or clock % tuning.SNAG_CHECK_TICKS == 0):
            self.set_ghost(self.cut_off())
        if self.slack and self.pose is None:
            self.set_slack(min(self.slack, self._overreach()) - tuning.REEL_SPEED / TICK_RATE)

        if self.pose is not None:
            # A held arm keeps only its length, as keeping its direction would stop a swing.
            goal, rope_speed = 0j if self.ghost else self.pose / self.length, tuning.REEL_SPEED
            force, speed = tuning.FREE_FORCE * self._free_weight, tuning.FREE_SPEED
            if self.held:
                force, speed = tuning.LIMP_FORCE * tuning.WEIGHT, 0.0
        elif self.held:
            arm = hand.at - head.at
            span = abs(arm)
            stretch = span - self.length - tuning.ROPE_SLOP
            rope_speed = stretch * tuning.ROPE_RATE if stretch > 0.0 else 0.0
            if abs(aim) < tuning.DEAD_ZONE:
                goal, force, speed = 0j, tuning.LIMP_FORCE * tuning.WEIGHT, 0.0
            else:
                goal, speed = self._held_aim(aim, arm, span), tuning.HELD_SPEED
                force = held_force(abs(head.velocity - hand.velocity)) * tuning.WEIGHT
        else:
            rope_speed = tuning.ROPE_SPEED
            goal, force, speed = aim, tuning.FREE_FORCE * self._free_weight, tuning.FREE_SPEED
            if self.ghost:  # snagged behind a wall: reel it in
                goal = 0j
            elif abs(aim) < tuning.DEAD_ZONE:
                goal, force, speed = 0j, tuning.LIMP_FORCE * self._free_weight, 0.0

        muscle = self._c_muscle
        if goal != self._goal:
            self._goal = goal
            lib.cpPivotJointSetAnchorA(muscle, (goal.real * self.length, goal.imag * self.length))
        if force != self._force:
            self._force = force
            lib.cpConstraintSetMaxForce(muscle, force)
        if speed != self._speed:
            self._speed = speed
            lib.cpConstraintSetMaxBias(muscle, speed)
        if rope_speed != self._rope_speed:
            self._rope_speed = rope_speed
            lib.cpConstraintSetMaxBias(self._c_rope, rope_speed)

    def _refilter(self) -> None:
        solid = meeting(self._surface, 0 if self.ghost else SOLIDS, self.seat + 1)
        self._shape.filter = solid if self.tangible else INTANGIBLE

    def _overreach(self) -> float:
        return abs(self.hand.at - self.head.at) - self.reach

    def _fit_rope(self) -> None:
        self._rope.max = self.reach + self.slack if self.pose is None else abs(self.pose)

    def _held_aim(self, aim: complex, arm: complex, span: float) -> complex:
        """Where the hand should be, as seen from the head. It is at `arm`, which is `span` long."""
        if self.target and self.target.climbable and _is_steep(aim * self._physics.turn):
            return -aim  # straight up: an arc would carry the other hand away from the rope
        if self.supported:  # the hand cannot move, so the stick steers the head
            aim = -aim
        if span <= tuning.LEAD_MIN_RADIUS or _angle(aim / arm) <= tuning.MAX_LEAD:
            return aim
        if self.supported and self._physics.nearest(self.head.at, tuning.LEAD_CLEARANCE, ANY_WALL):
            return aim
        # Lead the arm round its arc. Pulling straight across would kill the swing.
        tie_break = tuning.LEAD_TIE_BREAK * (-1j if self.supported else 1j) / self._physics.turn
        lead = _LEAD if cross(arm + tie_break, aim) > 0 else _LEAD.conjugate()
        return arm * lead * (abs(aim) / span)


def _is_steep(aim: complex) -> bool:
    return -aim.imag > tuning.CLIMB_SLOPE * abs(aim.real)


def _angle(turn: complex) -> float:
    return abs(math.atan2(turn.imag, turn.real))  # cmath.phase raises if the ratio underflows


def held_force(speed: float) -> float:
    """A held muscle's strength in weights, at this speed of head relative to hand."""
    if speed < tuning.KNEE_SPEED:
        lost = (tuning.STALL_FORCE - tuning.KNEE_FORCE) * speed / tuning.KNEE_SPEED
        return tuning.STALL_FORCE - lost
    left = (tuning.SPENT_SPEED - speed) / (tuning.SPENT_SPEED - tuning.KNEE_SPEED)
    return tuning.KNEE_FORCE * left if left > 0.0 else 0.0
