"""Ropes and swings, which hands can hold and everything else passes through."""

import math

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import DANGLING, Surface
from hostd.sim.chipmunk import pair
from hostd.sim.toys.behaviour import Behaviour, Stage
from levels import props
from levels.parts import ROPE_LINK, SWING_RADIUS
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

_ORIGIN = (0, 0)


class Rope(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Rope) -> None:
        super().__init__(stage, number)
        self._kept = math.exp(-prop.stiffness * tuning.ROPE_DAMPING / TICK_RATE)
        physics, top = stage.physics, prop.at.xy
        for count in range(1, prop.segments + 1):
            link = self.new_body(pymunk.Body(tuning.LINK_MASS, math.inf), anchored=True)
            link.climbable = True
            physics.add(link)
            surface = Surface(link, DANGLING, self.piece, spine=0.0)
            physics.cover(pymunk.Circle(link.rigid, tuning.LINK_RADIUS), surface, meets=0)
            if count > 1:
                physics.tether(link, self.bodies[-2], 0j, ROPE_LINK)
            # Without its own tether to the top, a loaded link stretches the rope and whips.
            physics.tether(link, physics.ground, top, count * ROPE_LINK)

    def drive(self, clock: int) -> None:
        if not self.bodies[-1].velocity:  # asleep
            return
        # A write keeps a body awake, so the last of the rope's motion is left alone.
        for link in reversed(self.bodies):
            if abs(link.velocity) > tuning.IDLE_SPEED:
                self._damp()
                return

    def _damp(self) -> None:
        for link in self.bodies:
            link.set_velocity(link.velocity * self._kept)


class Swing(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Swing) -> None:
        super().__init__(stage, number)
        self.radius = prop.length
        mass, tip = tuning.SWING_MASS, (0, prop.length)
        moment = mass * max(prop.length, 2 * HEAD_RADIUS) ** 2 / 12  # a stub would spin wildly
        rigid = pymunk.Body(mass, moment)
        rigid.center_of_gravity = (0, prop.length / 2)
        bar = self.new_body(rigid, anchored=True)
        physics, ground = stage.physics, stage.physics.ground.rigid
        bar.climbable = True
        physics.add(bar)
        surface = Surface(bar, DANGLING, self.piece, spine=prop.length)
        physics.cover(pymunk.Segment(rigid, _ORIGIN, tip, SWING_RADIUS), surface, meets=0)
        about_pivot = moment + mass * (prop.length / 2) ** 2
        physics.space.add(
            pymunk.DampedRotarySpring(ground, rigid, 0, 0, prop.damping * about_pivot),
            pymunk.PivotJoint(ground, rigid, pair(prop.at.xy), _ORIGIN),
        )
