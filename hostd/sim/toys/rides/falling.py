"""A platform that shakes once it is gripped or landed on, falls, shatters, and comes back."""

from collections.abc import Sequence

from hostd.sim.arm import Arm
from hostd.sim.bodies import PLATFORM, Motion
from hostd.sim.physics import ANY_GROUND, ANY_PLATFORM
from hostd.sim.terrain import STOPPED_BY_WALLS
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.boxes import add_box
from hostd.sim.toys.rides.breakable import breakable_box
from hostd.sim.toys.rides.timing import advanced
from levels import props
from levels.polygons import dot, unit
from levels.shapes import Region, footprint
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE, Mode, limit

FALL_SHARE = 0.8  # of gravity: a rider stays on it, with something to push against
FALL_SPEED = 900.0  # px/s at most: riding it down to the ground is no lethal fall
FALL_S = 2.5  # at most: by then it is off any screen that saw it go
LOOK_TICKS = 3  # between looks for a head that has landed
TOUCH = HEAD_RADIUS + 1.5  # px from a head's centre
ON_TOP = 0.5  # cosine from straight up: a head that brushes its side has not landed


class FallingPlatform(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.PlatformFalling) -> None:
        super().__init__(stage, number)
        self.radius, self._centre = abs(prop.size.xy), prop.size.xy / 2
        self._delay_s, self._crumbly = prop.delay_ms / 1000, prop.material == "crumbly"
        self._body = body = self.new_driven_body()
        self._rest, self._near = body.motion(), Region(footprint(prop)).box.grown(TOUCH)
        shape = add_box(self, body, prop.size.xy, prop.material, PLATFORM, STOPPED_BY_WALLS)
        self._solid = breakable_box(self, prop.size, shape)

    def held(self, arm: Arm, clock: int) -> None:
        self._loosen()
        if self._crumbly:
            self._solid.wear(arm, clock)

    def drive(self, clock: int) -> None:
        if self.number not in self.stage.marks:
            if clock % LOOK_TICKS == 0 and self._bears_a_head():
                self._loosen()
            return
        _, mode, wear, amount = self._solid.mark
        if mode is Mode.BUSY:
            self.show(mode, wear, advanced(amount, FALL_S))
            if amount >= 1 or not self._fall():
                self._solid.smash(clock)
        elif mode is not Mode.GONE:
            amount = advanced(amount, self._delay_s)
            self.show(Mode.WARNING if amount < 1 else Mode.BUSY, wear, amount % 1)
        self._solid.mend(clock)
        if not self._solid.whole and (self._body.velocity or self._body.at != self._rest.at):
            self._body.place(self._rest)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        (motion,) = motions
        self._solid.follow_mark(clock)
        if self._solid.mark.mode is Mode.BUSY:
            velocity = limit(motion.velocity, FALL_SPEED)
            self._body.place(Motion(motion.at, velocity, self._rest.angle))

    def _loosen(self) -> None:
        if self._solid.mark.mode is Mode.REST:
            self.show(Mode.WARNING)

    def _bears_a_head(self) -> bool:
        physics, (left, top, right, bottom) = self.stage.physics, self._near
        for character in self.stage.party.living.values():
            at = character.head.at
            if left < at.real < right and top < at.imag < bottom and character.tangible:
                hits = physics.around(at, TOUCH, ANY_PLATFORM)
                up = -unit(physics.gravity)
                if any(it.body is self._body and dot(out, up) > ON_TOP for it, _, _, out in hits):
                    return True
        return False

    def _fall(self) -> bool:
        """False once its underside is about to meet the ground, or its middle is lost."""
        body, physics = self._body, self.stage.physics
        velocity = limit(body.velocity + physics.gravity * FALL_SHARE / TICK_RATE, FALL_SPEED)
        body.set_velocity(velocity)
        middle, way = body.to_world(self._centre), unit(velocity)
        local = body.to_local(body.at + way)
        sides = (self._centre.real, local.real), (self._centre.imag, local.imag)
        depth = min((half / abs(share) for half, share in sides if share), default=0.0)
        ahead = middle + way * depth + velocity / TICK_RATE
        landed = physics.first_along(middle, ahead, ANY_GROUND)
        return not (landed or self.stage.hazards.swallows(middle))
