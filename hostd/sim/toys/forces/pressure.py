"""Pushes bodies in a way that lets them fall asleep.

`Physics.push` keeps a body awake. So one that is still is given a gravity of its own instead,
which costs more while it is awake, and nothing from then on.
"""

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import Body
from hostd.sim.chipmunk import lib
from hostd.sim.physics import Physics

ROUSING = 0.02 * tuning.GRAVITY  # px/s²: a smaller change in its push lets a sleeper lie


class _OwnGravity:
    def __init__(self, push: complex) -> None:
        self.push = self.roused_by = push

    def accelerate(
        self, rigid: pymunk.Body, gravity: pymunk.Vec2d, damping: float, seconds: float
    ) -> None:
        felt = gravity.x + self.push.real, gravity.y + self.push.imag
        lib.cpBodyUpdateVelocity(rigid._body, felt, damping, seconds)


class Pressure:
    def __init__(self, physics: Physics) -> None:
        self.resting: dict[Body, _OwnGravity] = {}
        self._physics = physics

    def apply(self, body: Body, push: complex) -> None:
        """In px/s², through the next tick, and for as long as the body sleeps."""
        own = self.resting.get(body)
        if push and abs(body.velocity) <= tuning.IDLE_SPEED:
            if own is None:
                own = self.resting[body] = _OwnGravity(push)
                body.rigid.velocity_func = own.accelerate
                lib.cpBodyActivate(body.pointer)
                return
            own.push = push
            if abs(push - own.roused_by) > ROUSING:
                own.roused_by = push
                lib.cpBodyActivate(body.pointer)
            return
        if own:
            self._release(body)
            lib.cpBodyActivate(body.pointer)
        if push and lib.cpBodyGetType(body.pointer) == lib.CP_BODY_TYPE_DYNAMIC:
            self._physics.push(body, push)

    def forget_the_absent(self) -> None:
        present = self._physics.bodies
        for body in [body for body in self.resting if present.get(body.name) is not body]:
            self._release(body)

    def _release(self, body: Body) -> None:
        del self.resting[body]
        body.rigid.velocity_func = pymunk.Body.update_velocity
