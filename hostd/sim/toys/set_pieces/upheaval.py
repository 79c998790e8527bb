"""Tilts and surges, which change gravity for the whole level."""

import cmath
import math
from collections.abc import Sequence
from typing import Annotated

import msgspec

from hostd.sim import spawning, tuning
from hostd.sim.bodies import GROUND, Motion
from hostd.sim.physics import ANY_SOLID, Physics
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.set_pieces.refuge import Refuge
from levels import props
from levels.easing import eased
from levels.parts import Pose
from levels.polygons import dot, unit
from levels.set_pieces import MAX_GRAVITIES, surge_pull, tilt_seconds
from levels.values import MAX_SPAN, Fraction
from protocol.control import Count
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, EventKind, Mode, limit

TILT_TELL_TICKS = 90  # 1.5 s: time to find a hold
SURGE_TELL_TICKS = 180  # 3 s: three, two, one
SHORTEST_RAMP_S = 0.25  # a quicker one would be a jolt, which tears grips
KEPT_STEPS = 255  # a mark's detail is a byte
YIELD_RATE = 0.4  # rad/s at which a tilt turns back for the dead: half as fast as any may turn
FOOTING_STRIDE = 15  # kept steps between the angles that are tried for a checkpoint's floor
STEEPEST_FLOOR = math.cos(math.radians(35))  # on more, a head slides off before it can take hold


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
    yielding: bool = False  # it is on its way back to `kept`, whatever its signal says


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
        self._yield_step = self._step
        self._gravity = stage.shared(Gravity)
        self._applied = 0.0

    def apply(self, strength: float, change: float) -> None:
        raise NotImplementedError

    def react(self, presses: Presses, clock: int) -> None:
        ramp, checkpoint = self.memory, self.stage.progress.tally.checkpoint
        if checkpoint != ramp.checkpoint:
            ramp.checkpoint, ramp.kept = checkpoint, round(ramp.share * KEPT_STEPS)
            self._keep_footing()
            self._stand()
        goal = ramp.kept / KEPT_STEPS if ramp.yielding else self.stage.signals.allow(self._signal)
        if ramp.share == goal:
            if ramp.yielding:
                ramp.yielding, ramp.told = False, 0
                self._stand()
            elif ramp.told:
                self._stand()
        elif ramp.told < self.tell_ticks:
            ramp.told += 1
            self._show(Mode.WARNING, ramp.told / self.tell_ticks)
            if ramp.told == self.tell_ticks:
                self.tell(EventKind.SWITCH, self._at)
        else:
            step = self._yield_step if ramp.yielding else self._step
            mode = Mode.BUSY if goal > ramp.share else Mode.RECOVERING
            ramp.share = min(max(float(goal), ramp.share - step), ramp.share + step)
            self._apply()
            self._show(mode, ramp.share)

    def wiped(self, clock: int) -> None:
        ramp = self.memory
        ramp.share, ramp.told, ramp.yielding = ramp.kept / KEPT_STEPS, 0, False
        self._apply()
        self._stand()

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._apply()

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """Everyone is about to appear at the checkpoint."""
        self.memory = Ramp(checkpoint=self.stage.progress.tally.checkpoint, kept=mark.detail)
        self.wiped(clock)

    def _keep_footing(self) -> None:
        """A checkpoint may be reached when it is only a fall. Each wipe must not end in another."""
        ramp, stage = self.memory, self.stage
        point, share = stage.progress.respawn_point(0), ramp.share
        for steps in (*range(ramp.kept, 0, -FOOTING_STRIDE), 0):
            ramp.share = steps / KEPT_STEPS
            self._apply()
            if _can_lie(stage.physics, point):
                ramp.kept = steps
                break
        ramp.share = share
        self._apply()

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
        quickest = max(abs(prop.turn) / YIELD_RATE, SHORTEST_RAMP_S)
        self._yield_step = max(self._step, 1 / (quickest * TICK_RATE))
        self._dial = self.new_driven_body()
        stage.shared(Refuge).threats.append(self)

    def threatens(self, point: complex) -> bool:
        """Whether there is only a fall there, now that it has turned since the checkpoint."""
        turned = round(self.memory.share * KEPT_STEPS) != self.memory.kept
        return turned and not _can_lie(self.stage.physics, point)

    def make_way(self, point: complex, awaited: bool) -> None:
        """After its tell, or it would throw off whoever is still climbing. Never for a statue."""
        if awaited and not self.memory.yielding:
            self.memory.yielding, self.memory.told = True, 0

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


def _can_lie(physics: Physics, head: complex) -> bool:
    """Whether a fall from there ends on a floor, or on a prop that the author has put there."""
    down = unit(physics.gravity)
    hit = physics.first_along(head, head + down * tuning.SPAWN_MAX_DROP, ANY_SOLID)
    if not hit or hit[0].layer != GROUND:
        return bool(hit)
    face = physics.nearest(head + down * (hit[1] - 1), 2, ANY_SOLID)
    level = face is not None and dot(face[3], -down) > STEEPEST_FLOOR
    return level and spawning.has_footing(physics, head)
