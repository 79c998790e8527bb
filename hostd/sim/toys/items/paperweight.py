"""A paperweight, which pins its user to the page as a ledge for friends."""

import cmath
import math
from collections.abc import Sequence

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import HEAD, Motion, Scalar, Surface, Tick
from hostd.sim.character import Character
from hostd.sim.chipmunk import pair
from hostd.sim.physics import ANY_PLATFORM
from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.items.carriers import has_footing
from hostd.sim.toys.items.tool import Tool, ToolMemory
from hostd.sim.toys.players import upward
from levels import props
from levels.items import LEDGE, Weighing
from levels.polygons import distance_to_segment, rectangle
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, TICK_RATE, EventKind

MAX_SHOVE = 8.0  # px: a platform that presses in this far, or moves the head so far, unpins it
LEDGE_SQUEEZE = 6.0  # px: with a friend's head any deeper in its place, the ledge waits
_OFF_THE_HEAD = HEAD_RADIUS + HAND_RADIUS + 1.0  # px from its centre: such a grip is on the ledge


class _Pin(msgspec.Struct, array_like=True):
    at: complex
    angle: Scalar
    until: Tick
    ledge: bool = False


class _Memory(ToolMemory, array_like=True):
    pin: _Pin | None = None
    spent: bool = False  # until its carrier has footing


class Paperweight(Tool):
    memory: _Memory
    rest_ticks = 10  # a bouncing button must not let go in mid-air

    def __init__(self, stage: Stage, number: int, prop: props.Paperweight) -> None:
        super().__init__(stage, number, prop, _Memory())
        self._ticks = max(1, round(prop.duration_ms * TICK_RATE / 1000))
        self._joint: pymunk.PivotJoint | None = None
        self._ledge: pymunk.Shape | None = None

    def usable(self, carrier: Character) -> bool:
        free = not (self.memory.spent or carrier.flying or carrier.head.anchored)
        return super().usable(carrier) and (self.running or free)

    def use(self, carrier: Character, clock: int) -> bool:
        if self.running:
            self._unpin(carrier, clock)
        else:
            angle = cmath.phase(upward(self.stage.physics) * 1j)
            self.memory.pin = _Pin(carrier.head.at, angle, clock + self._ticks)
            self.memory.spent = True
            carrier.set_velocity(0j)
            self.taken(carrier)
            self.tell(EventKind.USE, carrier.head.at, carrier.seat)
        return True

    def travel(self, carrier: Character | None, presses: Presses, clock: int) -> None:
        super().travel(carrier, presses, clock)
        if not carrier:
            return
        if not (pin := self.memory.pin):
            self.memory.spent = self.memory.spent and not has_footing(carrier, self.stage)
        elif clock >= pin.until or self._dislodged(carrier, pin):
            self._unpin(carrier, clock)
        elif not pin.ledge and self._has_room(carrier, pin):
            self._lay_ledge(carrier, pin)

    def taken(self, carrier: Character) -> None:
        if pin := self.memory.pin:
            physics, head = self.stage.physics, carrier.head
            if head.anchored:
                raise ValueError("a player is pinned twice")
            self._joint = pymunk.PivotJoint(head.rigid, physics.ground.rigid, (0, 0), pair(pin.at))
            self._joint.max_bias = (
                tuning.GRIP_SPEED
            )  # a head that a toy has moved is not yanked back
            physics.space.add(self._joint)
            self.stage.grips.set_anchored(head, True)
            self.running = True
            if pin.ledge:
                self._lay_ledge(carrier, pin)

    def given_up(self, carrier: Character, clock: int) -> None:
        super().given_up(carrier, clock)
        self._unpin(carrier, clock)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        if (carrier := self.carrier) and carrier.seat == seat:
            self._unpin(carrier, clock)
        super().parting(seat, clock, moved)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        if self.memory.pin and not self.carrier:
            raise ValueError("a paperweight pins nobody")
        super().restore(motions, clock)

    def perch(self, carrier: Character, top: complex, up: complex) -> complex:
        if not (pin := self.memory.pin):
            return super().perch(carrier, top, up)
        self.body.at, self.body.angle = _middle_of_ledge(pin), pin.angle
        return top + up * LEDGE.imag

    def gauge(self, carrier: Character, clock: int) -> tuple[int, float]:
        if pin := self.memory.pin:
            return Weighing.PINNING, min(1.0, max(0, pin.until - clock) / self._ticks)
        return Weighing.SPENT if self.memory.spent else Weighing.READY, 0.0

    def renew(self) -> None:
        self.memory.spent = False

    def _dislodged(self, carrier: Character, pin: _Pin) -> bool:
        at = carrier.head.at
        return (
            carrier.flying
            or not carrier.tangible
            or abs(at - pin.at) > MAX_SHOVE
            or bool(self.stage.physics.nearest(at, HEAD_RADIUS - MAX_SHOVE, ANY_PLATFORM))
        )

    def _has_room(self, carrier: Character, pin: _Pin) -> bool:
        middle, half = _middle_of_ledge(pin), cmath.rect((LEDGE.real - LEDGE.imag) / 2, pin.angle)
        heads = (each.head.at for each in self.stage.party.living.values() if each is not carrier)
        gaps = (distance_to_segment(head, middle - half, middle + half) for head in heads)
        return min(gaps, default=math.inf) > HEAD_RADIUS + LEDGE.imag / 2 - LEDGE_SQUEEZE

    def _lay_ledge(self, carrier: Character, pin: _Pin) -> None:
        """It is part of the head, so it cuts off no hand and meets no wall."""
        head, turn = carrier.head, cmath.rect(1, pin.angle)
        corner = complex(-LEDGE.real / 2, -HEAD_RADIUS - LEDGE.imag) * turn
        self._ledge = pymunk.Poly(head.rigid, [pair(at) for at in rectangle(corner, LEDGE, turn)])
        self._ledge.friction = tuning.MATERIALS["paper"].friction
        self.stage.physics.cover(
            self._ledge, Surface(head, HEAD, head.name), HEAD, carrier.seat + 1
        )
        pin.ledge = True

    def _unpin(self, carrier: Character, clock: int) -> None:
        stage, head = self.stage, carrier.head
        if self._ledge:
            for arm in (arm for each in stage.party.living.values() for arm in each.arms):
                if arm.grip and arm.target is head and abs(arm.grip.anchor) > _OFF_THE_HEAD:
                    stage.grips.pry(arm, clock)
            stage.physics.uncover(self._ledge)
        if self._joint:
            stage.physics.space.remove(self._joint)
            stage.grips.set_anchored(head, False)
            self.tell(EventKind.SWITCH, head.at, carrier.seat)
        self.memory.pin = self._joint = self._ledge = None
        self.running = False


def _middle_of_ledge(pin: _Pin) -> complex:
    return pin.at + cmath.rect(HEAD_RADIUS + LEDGE.imag / 2, pin.angle) * -1j
