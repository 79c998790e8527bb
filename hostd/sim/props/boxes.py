"""Crates and moving platforms."""

import cmath
from collections.abc import Sequence

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import CRATE, HEAVY, PLATFORM, SOLIDS, Body, Motion, Surface
from hostd.sim.chipmunk import pair
from hostd.sim.props.behaviour import Behaviour, Presses, Stage
from hostd.sim.terrain import STOPPED_BY_WALLS
from levels import props
from levels.polygons import rectangle
from levels.shapes import Region, footprint
from protocol.vocabulary import HEAD_RADIUS, HEAVY_MASS, TICK_RATE


def _add_box(
    owner: Behaviour, body: Body, prop: props.Crate | props.PlatformMoving, layer: int, meets: int
) -> None:
    grip, friction = tuning.MATERIALS[prop.material]
    shape = pymunk.Poly(body.rigid, [pair(corner) for corner in rectangle(0j, prop.size.xy)])
    shape.friction = friction
    owner.stage.physics.add(body)
    owner.stage.physics.cover(shape, Surface(body, layer, owner.piece, grip), meets)


class Crate(Behaviour):
    def __init__(self, stage: Stage, prop: props.Crate) -> None:
        super().__init__(stage, prop)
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
        _add_box(self, self._body, prop, HEAVY if heavy else CRATE, SOLIDS | STOPPED_BY_WALLS)

    def react(self, presses: Presses, clock: int) -> None:
        body = self._body
        body.limit_speed(self._max_speed)
        before, self._middle = self._middle, body.to_world(self._centre)
        moved = self._middle - before
        if moved and self.stage.hazards.rammed(before, self._middle, abs(self._centre)):
            # Back out of the ground first, in case it has to wait there for its place to clear.
            self.restore([Motion(body.at - moved, angle=body.angle)], ())
            self._send_home(clock)

    def check_lost(self, clock: int) -> None:
        if self._body.velocity and self.stage.hazards.swallows(self._middle):
            self._send_home(clock)

    def restore(self, motions: Sequence[Motion], memory: tuple[int, ...]) -> None:
        super().restore(motions, memory)
        self._middle = self._body.to_world(self._centre)

    def _send_home(self, clock: int) -> None:
        """Unless a head is in the way: then it waits for the next look."""
        heads = (character.head.at for character in self.stage.party.living.values())
        if not any(self._home.touches(head, HEAD_RADIUS) for head in heads):
            self.stage.grips.shake_off(self.bodies, clock)
            self.restore([self._rest], ())


class Platform(Behaviour):
    radius = None  # its place is a function of the clock

    def __init__(self, stage: Stage, prop: props.PlatformMoving) -> None:
        super().__init__(stage, prop)
        self._route = stage.layout.parts[self.span.start].route
        self._body = self.new_body(pymunk.Body(body_type=pymunk.Body.KINEMATIC), anchored=True)
        _add_box(self, self._body, prop, PLATFORM, STOPPED_BY_WALLS)

    def drive(self, clock: int) -> None:
        if self._route:
            ahead = self._route.at((clock + 1) / TICK_RATE)
            self._body.set_velocity((ahead - self._body.at) * TICK_RATE)

    def skip_to(self, clock: int) -> None:
        if self._route:
            self._body.place(Motion(self._route.at(clock / TICK_RATE), angle=self._body.angle))
