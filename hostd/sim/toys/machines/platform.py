"""A platform that follows a path: by the clock, or for as long as its signal is on."""

from collections.abc import Sequence

import msgspec

from hostd.sim.bodies import PLATFORM, Motion, Scalar
from hostd.sim.terrain import STOPPED_BY_WALLS
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.boxes import add_box
from levels import props
from levels.parts import Pose, platform_route
from levels.paths import RAMP_S
from levels.values import Fraction
from protocol.packets import Mark
from protocol.vocabulary import TICK_RATE, limit

RESUME_PLACES = 1024  # tried along a round trip, for the one that a snapshot shows
TOP_SPEED = 20_000.0  # px/s: past any `speed`, but `beats` can ask for more than a save may hold
_EASING = 1 / (RAMP_S * TICK_RATE)


class Motor(msgspec.Struct, array_like=True):
    """Of one that waits for a signal. Any other's place is a function of the clock."""

    seconds: Scalar = 0.0  # along the route
    pace: Fraction = 0.0


class Platform(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.PlatformMoving) -> None:
        super().__init__(stage, number)
        self.radius, self.memory = (0.0, Motor()) if prop.signal else (None, None)
        self._signal, self._route = prop.signal, platform_route(prop, stage.layout.level)
        self._body = self.new_driven_body()
        size, material = prop.size.xy, prop.material
        self.shape = add_box(self, self._body, size, material, PLATFORM, STOPPED_BY_WALLS)

    def drive(self, clock: int) -> None:
        if not self._signal:
            self._head_for((clock + 1) / TICK_RATE)
        elif (on := self._signal in self.stage.signals) or self.memory.pace:
            motor: Motor = self.memory
            motor.pace = min(max(motor.pace + (_EASING if on else -_EASING), 0.0), 1.0)
            motor.seconds += motor.pace / TICK_RATE
            self._head_for(motor.seconds)
            if not motor.pace:
                self._body.set_velocity(0j)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        route, seconds = self._route, clock / TICK_RATE
        # It may have been parked as a bridge, by a switch that is now out of reach.
        if self._signal and (trip := route.cycle):
            times = (trip.seconds * place / RESUME_PLACES for place in range(RESUME_PLACES))
            seconds = self.memory.seconds = min(times, key=lambda t: abs(route.at(t) - poses[0][0]))
        self._body.place(Motion(route.at(seconds), angle=self._body.angle))

    def _head_for(self, seconds: float) -> None:
        body, to = self._body, self._route.at(seconds)
        if abs(velocity := (to - body.at) * TICK_RATE) <= TOP_SPEED:
            body.set_velocity(velocity)
        else:  # it skips, to be where the clock says
            velocity = limit(velocity, TOP_SPEED)
            body.place(Motion(to - velocity / TICK_RATE, velocity, body.angle))
