"""A loose box, which comes back if it is lost or broken."""

import cmath
from collections.abc import Sequence

import pymunk

from hostd.sim import tuning
from hostd.sim.arm import Arm
from hostd.sim.bodies import CRATE, HEAVY, SOLIDS, Motion
from hostd.sim.chipmunk import pair
from hostd.sim.terrain import STOPPED_BY_WALLS
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.boxes import add_box
from hostd.sim.toys.rides.breakable import breakable_box
from levels import props
from levels.shapes import Region, footprint
from protocol.vocabulary import HEAD_RADIUS, HEAVY_MASS, TICK_RATE


class Crate(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Crate) -> None:
        super().__init__(stage, number)
        size = prop.size.xy
        self.radius = abs(size)
        self._centre, self._home = size / 2, Region(footprint(prop))
        self._rest = Motion(prop.at.xy, angle=prop.angle)
        # Its middle must not pass a wall's middle in one substep.
        stride = (min(pair(size)) + tuning.THINNEST_WALL) / 2 - 2 * tuning.COLLISION_SLOP
        self._max_speed = min(tuning.MAX_SPEED, stride * TICK_RATE * tuning.SUBSTEPS)
        # A grip sits a hand's width out, and would spin a speck of a crate without limit.
        girth = cmath.rect(max(abs(size), HEAD_RADIUS), cmath.phase(size))
        rigid = pymunk.Body(prop.mass, pymunk.moment_for_box(prop.mass, pair(girth)))
        rigid.center_of_gravity = pair(self._centre)
        heavy = prop.mass >= HEAVY_MASS
        self._body = self.new_body(rigid, anchored=heavy)
        self._middle = self._body.to_world(self._centre)
        self._seen_at: complex | None = None
        self._shape = add_box(
            self,
            self._body,
            prop.size.xy,
            prop.material,
            HEAVY if heavy else CRATE,
            SOLIDS | STOPPED_BY_WALLS,
        )

    def react(self, presses: Presses, clock: int) -> None:
        body = self._body
        body.limit_speed(self._max_speed)
        if body.at is self._seen_at:  # asleep
            return
        self._seen_at = body.at
        before, self._middle = self._middle, body.to_world(self._centre)
        moved = self._middle - before
        if moved and self.stage.hazards.rammed(before, self._middle, abs(self._centre)):
            # Back out of the ground first, in case it has to wait there for its place to clear.
            self.restore([Motion(body.at - moved, angle=body.angle)], clock)
            self._send_home(clock)

    def check_lost(self, clock: int) -> None:
        hazards = self.stage.hazards
        if (hazards.swallows if self._body.velocity else hazards.sunk)(self._middle):
            self._send_home(clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        self._middle = self._body.to_world(self._centre)

    def _send_home(self, clock: int) -> None:
        """Unless a head is in the way: then it waits for the next look."""
        heads = (character.head.at for character in self.stage.party.living.values())
        if not any(self._home.touches(head, HEAD_RADIUS) for head in heads):
            self.stage.grips.shake_off(self.bodies, clock)
            self.restore([self._rest], clock)


class CrumblyCrate(Crate):
    def __init__(self, stage: Stage, number: int, prop: props.Crate) -> None:
        super().__init__(stage, number, prop)
        self._solid = breakable_box(self, prop.size, self._shape)

    def held(self, arm: Arm, clock: int) -> None:
        self._solid.wear(arm, clock)

    def drive(self, clock: int) -> None:
        if self.number in self.stage.marks:
            self._solid.mend(clock)

    def react(self, presses: Presses, clock: int) -> None:
        if not self._solid.whole:  # it waits at home, where nothing holds it up
            self.restore([self._rest], clock)
        super().react(presses, clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        self._solid.follow_mark(clock)


def crate(stage: Stage, number: int, prop: props.Crate) -> Crate:
    return (CrumblyCrate if prop.material == "crumbly" else Crate)(stage, number, prop)
