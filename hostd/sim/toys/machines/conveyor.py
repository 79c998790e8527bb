"""A conveyor: a fixed box whose skin slides, and a hidden body that carries the hands on it."""

import cmath
import math
from typing import Annotated

import msgspec

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import GROUND, Motion, Surface
from hostd.sim.chipmunk import lib, pair
from hostd.sim.terrain import STOPPED_BY_WALLS, add_wall, convex_shapes
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.machines.dragging import snagged
from levels import belts, props
from levels.values import Rect
from protocol.vocabulary import HAND_RADIUS, TICK_RATE, Mode

CAP = 2.0  # px at each end that stand still, so that a hand can climb on against the flow
OVERHANG = HAND_RADIUS + 2.0  # px past the end, where a hand is pried off
TELL_TICKS = round((belts.TELL_S - belts.EASE_S) * TICK_RATE)
_EASING = 1 / (belts.EASE_S * TICK_RATE)


class Gear(msgspec.Struct, array_like=True):
    """What its signal has done to it."""

    ratio: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 1.0
    warned: Annotated[int, msgspec.Meta(ge=0, le=TELL_TICKS)] = 0  # ticks


class Conveyor(Behaviour):
    radius = None  # only its hidden body moves
    memory: Gear

    def __init__(self, stage: Stage, number: int, prop: props.Conveyor) -> None:
        super().__init__(stage, number)
        self.memory = Gear()
        self._belt, self._signal = belts.Belt(prop, stage.layout.level), prop.signal
        self._rest = Motion(prop.at.xy, angle=prop.angle)
        self._along, self._length = cmath.rect(1.0, prop.angle), prop.size.x
        self._speed, self._in_hand = 0.0, False
        physics = stage.physics
        self._carrier = self.new_driven_body()
        self._carrier.extent = math.inf  # it goes on for as long as anyone holds it
        physics.add(self._carrier)

        def part(x: float, y: float, width: float, height: float) -> Rect:
            return Rect(*pair(prop.at.xy + complex(x, y) * self._along), width, height, prop.angle)

        width, height = pair(prop.size.xy)
        cap = min(CAP, width / 4, height / 4)
        for x in (0.0, width - cap):
            add_wall(physics, part(x, cap, cap, height - 2 * cap), f"end of {self.piece}")
        self._skin = convex_shapes(physics.ground, part(cap, 0.0, width - 2 * cap, height))
        surface = Surface(physics.ground, GROUND, self.piece, carrier=self._carrier)
        for shape in self._skin:
            shape.friction = tuning.MATERIALS["rubber"].friction
            physics.cover(shape, surface, STOPPED_BY_WALLS)

    def held(self, arm: Arm, clock: int) -> None:
        hold = self._carrier.to_world(arm.grip.anchor) if arm.grip else arm.hand.at
        gone = ((hold - self._rest.at) / self._along).real
        if not -OVERHANG <= gone <= self._length + OVERHANG or snagged(arm):
            self.stage.grips.pry(arm, clock)
        else:
            self._in_hand = True

    def drive(self, clock: int) -> None:
        speed, carrier = self._belt.speed, self._carrier
        if self._belt.cycle:
            speed *= self._belt.pace(clock / TICK_RATE)
        if self._signal:
            speed *= self._shift(-1.0 if self._signal in self.stage.signals else 1.0)
        if speed != self._speed:
            self._speed = speed
            for shape in self._skin:
                shape.surface_velocity = pair(speed * self._along)
                lib.cpBodyActivateStatic(self.stage.physics.ground.pointer, shape._shape)
        if self._in_hand:
            self._in_hand = False
            carrier.set_velocity(speed * self._along)
        elif carrier.velocity:
            carrier.place(self._rest)

    def _shift(self, wanted: float) -> float:
        gear = self.memory
        if gear.ratio == wanted and not gear.warned:
            return wanted
        if gear.ratio == -wanted and gear.warned < TELL_TICKS:
            gear.warned += 1
        else:
            gear.ratio += max(-_EASING, min(wanted - gear.ratio, _EASING))
            gear.warned = 0
        mode = Mode.WARNING if gear.ratio * wanted <= 0 else Mode.ON if wanted < 0 else Mode.REST
        self.show(mode, amount=(1 - gear.ratio) / 2)
        return gear.ratio
