"""Tilts and surges, which change gravity for the whole level."""

import cmath
from collections.abc import Sequence
from typing import Annotated

import msgspec
import pymunk

from hostd.sim import spawning, tuning
from hostd.sim.bodies import Motion
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.set_pieces.refuge import Refuge
from levels import props
from levels.parts import Pose
from levels.set_pieces import MAX_GRAVITIES, eased, surge_pull, tilt_seconds
from levels.values import MAX_SPAN, Fraction
from protocol.control import Count
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, EventKind, Mode, limit

TILT_TELL_TICKS = 90  # 1.5 s: time to find a hold
SURGE_TELL_TICKS = 180  # 3 s: three, two, one
SHORTEST_RAMP_S = 0.25  # a quicker one would be a jolt, which tears grips
KEPT_STEPS = 255  # a mark's detail is a byte


class Gravity:
    """The sum of every tilt and surge."""

    def __init__(self, stage: Stage) -> None:
        self._physics = stage.physics
        self._angle, self._pull = 0.0, 0j

    def change(self, angle: float = 0.0, pull: complex = 0j) -> None:
        self._angle += angle
        self._pull += pull
        self._physics.turn = turn = cmath.rect(1, self._angle)
        self._physics.set_gravity(limit(1j / turn + self._pull, MAX_GRAVITIES) * tuning.GRAVITY)


class Ramp(msgspec.Struct, array_like=True):
    share: Fraction = 0.0  # how far along
    told: Annotated[int, msgspec.Meta(ge=0, le=SURGE_TELL_TICKS)] = 0  # ticks of its tell so far
    checkpoint: Count = 0  # the party's last
    kept: Annotated[int, msgspec.Meta(ge=0, le=KEPT_STEPS)] = 0  # its share when they got there


class Upheaval(Behaviour):
    """Comes on after a tell while its signal is on, and goes off again while it is off.

    A wipe puts it back to where it was at the checkpoint, so it never fails a level by the clock.
    """

    memory: Ramp
    tell_ticks: int

    def __init__(self, stage: Stage, number: int, prop: props.Tilt | props.Surge, seconds: float):
        super().__init__(stage, number)
        self.memory = Ramp()
        self._signal, self._at = prop.signal, prop.at.xy
        self._step = 1 / (max(seconds, SHORTEST_RAMP_S) * TICK_RATE)
        self._gravity = stage.shared(Gravity)
        self._applied = 0.0

    def apply(self, strength: float, change: float) -> None:
        raise NotImplementedError

    def react(self, presses: Presses, clock: int) -> None:
        ramp, checkpoint = self.memory, self.stage.progress.tally.checkpoint
        if checkpoint != ramp.checkpoint:
            ramp.checkpoint, ramp.kept = checkpoint, round(ramp.share * KEPT_STEPS)
            self._stand()
        on = self.stage.signals.allow(self._signal)
        if ramp.share == on:
            if ramp.told:
                self._stand()
        elif ramp.told < self.tell_ticks:
            ramp.told += 1
            self._show(Mode.WARNING, ramp.told / self.tell_ticks)
            if ramp.told == self.tell_ticks:
                self.tell(EventKind.SWITCH, self._at)
        else:
            ramp.share = min(max(ramp.share + (self._step if on else -self._step), 0.0), 1.0)
            self._apply()
            self._show(Mode.BUSY if on else Mode.RECOVERING, ramp.share)

    def wiped(self, clock: int) -> None:
        ramp = self.memory
        ramp.share, ramp.told = ramp.kept / KEPT_STEPS, 0
        self._apply()
        self._stand()

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._apply()

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """Everyone is about to appear at the checkpoint."""
        self.memory = Ramp(checkpoint=self.stage.progress.tally.checkpoint, kept=mark.detail)
        self.wiped(clock)

    def _apply(self) -> None:
        strength = eased(self.memory.share)
        self.apply(strength, strength - self._applied)
        self._applied = strength

    def _stand(self) -> None:
        ramp = self.memory
        if ramp.share == self.stage.signals.allow(self._signal):
            ramp.told = 0
        self._show(Mode.ON if ramp.share else Mode.REST, ramp.share)

    def _show(self, mode: Mode, amount: float) -> None:
        self.show(mode, self.memory.kept, amount)


class Tilt(Upheaval):
    tell_ticks = TILT_TELL_TICKS
    radius = MAX_SPAN  # the whole page turns with its part, so the least turn is worth sending

    def __init__(self, stage: Stage, number: int, prop: props.Tilt) -> None:
        super().__init__(stage, number, prop, tilt_seconds(prop))
        self._prop = prop
        self._dial = self.new_body(pymunk.Body(body_type=pymunk.Body.KINEMATIC), anchored=True)
        stage.shared(Refuge).threats.append(self)

    def threatens(self, point: complex) -> bool:
        """Whether there is only a fall there, now that it has turned since the checkpoint."""
        turned = round(self.memory.share * KEPT_STEPS) != self.memory.kept
        return turned and not spawning.has_footing(self.stage.physics, point)

    def go_back(self, *points: complex) -> None:
        """Not until a wipe: it would throw off whoever is still climbing."""

    def apply(self, strength: float, change: float) -> None:
        self._dial.angle = self._prop.angle + self._prop.turn * strength  # it is in no space
        self._gravity.change(angle=self._prop.turn * change)


class Surge(Upheaval):
    tell_ticks = SURGE_TELL_TICKS

    def __init__(self, stage: Stage, number: int, prop: props.Surge) -> None:
        super().__init__(stage, number, prop, prop.seconds)
        self._pull = surge_pull(prop)

    def apply(self, strength: float, change: float) -> None:
        self._gravity.change(pull=self._pull * change)
