"""A door, which slides open on its signal, and rattles before it shuts."""

import cmath
import math
from collections.abc import Sequence
from typing import Annotated

import msgspec
import pymunk

from hostd.sim.arm import Arm
from hostd.sim.bodies import CRATE, GROUND, HEAVY, ITEM, PLATFORM, Motion, Scalar
from hostd.sim.chipmunk import pair
from hostd.sim.physics import probe
from hostd.sim.terrain import STOPPED_BY_WALLS
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.boxes import add_box
from hostd.sim.toys.machines.dragging import snagged
from hostd.sim.toys.machines.stacks import stacked
from levels import props
from levels.parts import Pose
from levels.polygons import dot, rectangle, unit
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, Mode, limit

MAX_SPEED = 900.0  # px/s: a head is found crushed before it is through the floor
RAMP_S = 0.3  # to reach its speed, and to stop: riders stay on
TELL_TICKS = 36  # 600 ms of rattling: time to get a head out from under it
NUDGE_SPEED = 90.0  # px/s at which it shuts on a crate: a slam would drive that into the floor
LOOK_AHEAD = 20.0  # px for one: more than a tick's travel
SIDE_CLEARANCE = 2.0  # px: what only rides it, or stands beside it, is not in its way
REBOUND = 14.0  # px that it backs off from a crate in its way, so that the crate can be pulled out
RETRY_TICKS = 120  # before it rattles and tries again

_CARGO = CRATE | HEAVY | ITEM


class Slide(msgspec.Struct, array_like=True):
    gone: Scalar = 0.0  # px from shut
    speed: Scalar = 0.0  # px/s toward open
    goal: Scalar = 0.0  # px from shut, until it has waited
    wait: Annotated[int, msgspec.Meta(ge=0, le=RETRY_TICKS + TELL_TICKS)] = 0  # ticks


class Door(Behaviour):
    memory: Slide

    def __init__(self, stage: Stage, number: int, prop: props.Door) -> None:
        super().__init__(stage, number)
        self.memory = Slide()
        self._signal, self._shut = prop.signal, prop.at.xy
        self._way, self._length = unit(prop.open_offset.xy), abs(prop.open_offset.xy)
        self._speed = min(prop.speed or MAX_SPEED, MAX_SPEED)
        self._body = self.new_driven_body()
        add_box(self, self._body, prop.size.xy, "paper", PLATFORM, STOPPED_BY_WALLS)
        inset = min(SIDE_CLEARANCE, prop.size.x / 4, prop.size.y / 4) * (1 + 1j)
        ahead = -self._way * LOOK_AHEAD * cmath.rect(1.0, -prop.angle)
        core = rectangle(inset, prop.size.xy - 2 * inset)
        sweep = [pair(corner + shift) for corner in core for shift in (0, ahead)]
        self._feeler = pymunk.Poly(self._body.rigid, sweep)
        self._feeler.filter = probe(_CARGO)

    def held(self, arm: Arm, clock: int) -> None:
        if self.memory.speed and snagged(arm):
            self.stage.grips.pry(arm, clock)

    def drive(self, clock: int) -> None:
        slide = self.memory
        if self._signal in self.stage.signals.senders:
            slide.goal, slide.wait = self._length, TELL_TICKS + 1
            if slide.gone == self._length and self._mode is Mode.ON and not self._body.velocity:
                return
        elif not (slide.gone or slide.wait or self._body.velocity):
            return
        elif slide.wait:
            slide.wait -= 1
        self._slide_to(slide.goal if slide.wait else 0.0)
        if self._signal in self.stage.signals:
            self.show(Mode.ON)
        elif 0 < slide.wait <= TELL_TICKS:
            self.show(Mode.WARNING, amount=1 - slide.wait / TELL_TICKS)
        else:
            self.show(Mode.BUSY if slide.wait else Mode.RECOVERING if slide.gone else Mode.REST)

    def react(self, presses: Presses, clock: int) -> None:
        """It spares what it cannot crush, which may be all that can open it again."""
        slide = self.memory
        if slide.speed < 0 and not slide.wait and self._pinches():
            slide.speed, slide.wait = 0.0, RETRY_TICKS + TELL_TICKS
            slide.goal = min(slide.gone + REBOUND, self._length)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        gone = min(max(dot(poses[0][0] - self._shut, self._way), 0.0), self._length)
        self.memory = Slide(gone, 0.0, gone, TELL_TICKS + 1 if gone else 0)
        self._body.place(Motion(self._shut + self._way * gone, angle=self._body.angle))

    @property
    def _mode(self) -> Mode:
        mark = self.stage.marks.get(self.number)
        return mark.mode if mark else Mode.REST

    def _slide_to(self, goal: float) -> None:
        slide, body, acceleration = self.memory, self._body, self._speed / RAMP_S
        way, distance = math.copysign(1.0, goal - slide.gone), abs(goal - slide.gone)
        speed = slide.speed * way + acceleration / TICK_RATE
        speed = min(speed, self._speed, math.sqrt(2 * acceleration * distance))
        if way < 0 and speed > NUDGE_SPEED and self.stage.physics.space.shape_query(self._feeler):
            speed = NUDGE_SPEED
        if speed >= distance * TICK_RATE:
            slide.gone, slide.speed = goal, 0.0
        else:
            slide.speed = speed * way
            slide.gone = min(max(slide.gone + slide.speed / TICK_RATE, 0.0), self._length)
        step = self._shut + self._way * slide.gone - body.at
        body.set_velocity(limit(step * TICK_RATE, MAX_SPEED) if abs(step) > 1e-6 else 0j)

    def _pinches(self) -> bool:
        ahead = stacked([self._body.rigid], -self._way, _CARGO)
        return any(shape.filter.categories & (GROUND | PLATFORM) for shape in ahead)
