"""The pymunk space: stepping it, reading it in one batch, and asking what is where."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import (
    GRAB,
    GROUND,
    HAND,
    HEAD,
    HOLDS,
    PLATFORM,
    PROBE,
    SOLIDS,
    SPIKES,
    VOID,
    WALLS,
    Body,
    Surface,
)
from hostd.sim.chipmunk import (
    MotionReader,
    as_complex,
    ffi,
    free_joint,
    lib,
    pair,
    vector,
    vector_writer,
)
from levels.polygons import dot
from protocol.vocabulary import GRIP_WORLD, TICK_RATE

_SUBSTEP_S = 1 / TICK_RATE / tuning.SUBSTEPS
_HEAD_TYPE, _SOLID_TYPE, _SLICK_TYPE, _SPRINGY_TYPE = 1, 2, 3, 4  # only these call into Python

# The nearest point, its distance, and the way out. The point is worked out here, because
# Chipmunk's own is NaN for a query that lies exactly on an edge.
Hit = tuple[Surface, complex, float, complex]
Query = Any  # a shape filter as C has it, since converting pymunk's costs as much as asking


class Bump(NamedTuple):
    surface: Surface
    at: complex
    speed: float


def probe(layers: int, group: int = 0) -> Query:
    """A query for everything in these layers, but for one seat's own parts."""
    return _query(group, PROBE, layers)


def grab_probe(group: int = 0, layers: int = HOLDS) -> Query:
    """The same, for only what can be held."""
    return _query(group, GRAB, layers)


@cache
def _query(group: int, categories: int, mask: int) -> Query:
    return ffi.new("cpShapeFilter *", (group, categories, mask))[0]


def meeting(surface: Surface, layers: int, group: int = 0) -> pymunk.ShapeFilter:
    """The filter of a shape that collides with these layers."""
    mask = layers | PROBE | (GRAB if surface.strength else 0)
    return pymunk.ShapeFilter(group, surface.layer, mask)


ANY_WALL, ANY_SOLID = probe(WALLS), probe(SOLIDS)
ANY_GROUND, ANY_PLATFORM = probe(GROUND), probe(PLATFORM)
ANY_SPIKES, ANY_PIT = probe(SPIKES), probe(SPIKES | VOID)
INTANGIBLE = pymunk.ShapeFilter(0, 0, 0)


class Physics:
    def __init__(self) -> None:
        self.space = space = pymunk.Space()
        space.gravity = (0, tuning.GRAVITY)
        space.iterations = tuning.SOLVER_ITERATIONS
        space.collision_slop = tuning.COLLISION_SLOP
        space.idle_speed_threshold = tuning.IDLE_SPEED
        space.sleep_time_threshold = tuning.SLEEP_AFTER_S
        for other in (_HEAD_TYPE, _SOLID_TYPE, _SLICK_TYPE):
            space.add_collision_handler(_HEAD_TYPE, other).begin = self._note_bump
        space.add_collision_handler(_HEAD_TYPE, _SLICK_TYPE).pre_solve = _slip
        space.add_wildcard_collision_handler(_SPRINGY_TYPE).begin = self._spring

        self.bodies: dict[str, Body] = {}
        self.awake: list[Body] = []
        self.movers: dict[Body, list[Any]] = {}  # what moves and can be held, with its C shapes
        self.layers = 0  # in which there is a shape, or has been
        self.gravity = tuning.GRAVITY * 1j
        self.turn = 1 + 0j  # from the level's directions to the screen's
        self.torn: list[Callable[[complex], bool]] = []  # is a point off the sheet, past holding?
        self.on_bounce: dict[str, Callable[[Bump], bool]] = {}  # by piece: does that bounce?
        self.bumps: dict[Body, Bump] = {}  # each head's hardest in the last tick
        self._pushes: dict[Body, complex] = {}
        self._c_forces: list[Callable[[complex], Any]] = []  # a writer for each of those
        self._by_id: dict[int, Body] = {}
        self._surfaces: dict[Any, Surface] = {}
        self._tethers: list[Any] = []  # bare C joints, as a level's ropes have hundreds
        self._motions = MotionReader(space)
        self._roll = b""  # from which `awake` was made
        self._rows: list[tuple[Body, int, int, int]] = []  # where the reader has each of those
        self._space = space._space
        self._point = ffi.new("cpPointQueryInfo *")
        self._outward = as_complex(ffi.addressof(self._point, "gradient"))
        self._c_line = ffi.new("cpVect[2]")  # what a query asks about: write it through `_line`
        self._line, (self._start, self._end) = as_complex(self._c_line), self._c_line
        self._segment = ffi.new("cpSegmentQueryInfo *")
        self._shapes = ffi.new("cpShape *[2]")
        static = pymunk.Body(body_type=pymunk.Body.STATIC)
        self.ground = Body("ground", GRIP_WORLD, static, anchored=True)
        self.add(self.ground)

    def add(self, body: Body) -> None:
        self.space.add(body.rigid)
        self.bodies[body.name] = self._by_id[body.rigid.id] = body
        self._roll = b""  # it may have the id of one that has gone

    def cover(self, shape: pymunk.Shape, surface: Surface, meets: int, group: int = 0) -> None:
        """Adds a shape to a body that is in the space."""
        shape.filter = meeting(surface, meets, group)
        if surface.layer == HEAD:
            shape.collision_type = _HEAD_TYPE
        elif surface.bounce:
            shape.collision_type = _SPRINGY_TYPE
        elif surface.layer & SOLIDS:
            shape.collision_type = _SOLID_TYPE if surface.strength else _SLICK_TYPE
        self._surfaces[shape._shape] = surface
        self.layers |= surface.layer
        self.space.add(shape)
        if surface.strength and (body := surface.body) is not self.ground:
            self.movers.setdefault(body, []).append(shape._shape)
            box, x, y = lib.cpShapeGetBB(shape._shape), body.at.real, body.at.imag
            furthest = complex(max(x - box.l, box.r - x), max(y - box.b, box.t - y))
            body.extent = max(body.extent, abs(furthest))

    def tether(self, body: Body, to: Body, anchor: complex, length: float) -> None:
        """For good: keeps a body's origin within `length` of a point in the frame of `to`."""
        joint = lib.cpSlideJointNew(to.pointer, body.pointer, pair(anchor), (0, 0), 0, length)
        self._tethers.append(ffi.gc(joint, free_joint))
        lib.cpSpaceAddConstraint(self._space, joint)

    def uncover(self, *shapes: pymunk.Shape) -> None:
        """Takes shapes away. Free the hands that hold them first."""
        for shape in shapes:
            self.space.remove(shape)
            body = self._surfaces.pop(shape._shape).body
            if shape._shape in (held := self.movers.get(body, [])):
                held.remove(shape._shape)
                if not held:
                    del self.movers[body]

    def remove(self, body: Body, *shapes: pymunk.Shape) -> None:
        self.uncover(*shapes)
        self.space.remove(body.rigid)
        self._pushes.pop(body, None)
        del self.bodies[body.name], self._by_id[body.rigid.id]

    def set_gravity(self, gravity: complex) -> None:
        """A change wakes every body."""
        if gravity != self.gravity:
            self.gravity, self.space.gravity = gravity, pair(gravity)

    def push(self, body: Body, acceleration: complex) -> None:
        """Through the next tick, in px/s². It keeps the body awake."""
        self._pushes[body] = self._pushes.get(body, 0j) + acceleration

    def advance(self, joints: Sequence[Any]) -> list[float]:
        """Steps one tick, and returns the impulse that each of these C joints carried."""
        self.bumps.clear()
        impulses = [0.0] * len(joints)
        forces = self._take_forces() if self._pushes else ()
        for _ in range(tuning.SUBSTEPS):
            for pointer, force in forces:
                lib.cpBodySetForce(pointer, force)
            lib.cpSpaceStep(self._space, _SUBSTEP_S)
            for at, joint in enumerate(joints):
                impulses[at] += lib.cpConstraintGetImpulse(joint)
        self.space._removed_shapes.clear()  # as Space.step would have
        self._read()
        return impulses

    def _take_forces(self) -> list[tuple[Any, Any]]:
        pushes, self._pushes = self._pushes, {}
        while len(self._c_forces) < len(pushes):
            self._c_forces.append(vector_writer())
        return [
            (body.pointer, c_force(acceleration * lib.cpBodyGetMass(body.pointer)))
            for (body, acceleration), c_force in zip(pushes.items(), self._c_forces, strict=False)
        ]

    def _read(self) -> None:
        motions = self._motions
        if (roll := motions.read()) != self._roll:
            self._roll = roll
            self._note_who_is_awake()
        places, velocities, numbers = motions.places, motions.velocities, motions.numbers
        for body, row, angle, spin in self._rows:
            body.at, body.velocity = places[row], velocities[row]
            body.angle, body.spin = numbers[angle], numbers[spin]

    def _note_who_is_awake(self) -> None:
        bodies = map(self._by_id.__getitem__, MotionReader.ids(self._roll))
        # Chipmunk lists the awake, then the static, then the sleeping.
        awake = list(iter(bodies.__next__, self.ground))
        for body in set(self.awake).difference(awake):
            body.velocity, body.spin = 0j, 0.0
        self.awake = awake
        self._rows = [(body, *MotionReader.row(rank)) for rank, body in enumerate(awake)]

    def nearest(self, point: complex, radius: float, query: Query) -> Hit | None:
        info, self._line[0] = self._point, point
        shape = lib.cpSpacePointQueryNearest(self._space, self._start, radius, query, info)
        if not shape:
            return None
        outward, distance = self._outward[0], info.distance
        return self._surfaces[shape], point - outward * distance, distance, outward

    def nearest_on(self, mover: Body, point: complex) -> Hit:
        hits, self._line[0] = [], point
        for shape in self.movers[mover]:
            distance = lib.cpShapePointQuery(shape, self._start, self._point)
            outward = self._outward[0]
            hits.append((self._surfaces[shape], point - outward * distance, distance, outward))
        return min(hits, key=itemgetter(2))

    def around(self, point: complex, radius: float, query: Query) -> list[Hit]:
        return [
            (
                self._surfaces[shape._shape],
                point - complex(*out) * distance,
                distance,
                complex(*out),
            )
            for shape, _, distance, out in self.space.point_query(pair(point), radius, query)
            if shape
        ]

    def first_along(
        self, start: complex, end: complex, query: Query
    ) -> tuple[Surface, float] | None:
        """What a line meets first, and how far along."""
        info, self._line[0], self._line[1] = self._segment, start, end
        shape = lib.cpSpaceSegmentQueryFirst(self._space, self._start, self._end, 0.0, query, info)
        return (self._surfaces[shape], info.alpha * abs(end - start)) if shape else None

    def has_room(self, start: complex, end: complex, radius: float) -> bool:
        """Whether a disc could go from one point to the other, and touch no wall."""
        return not self.blocked(start, end, radius)

    def blocked(self, start: complex, end: complex, radius: float = 0.0) -> bool:
        """Whether a wall lies between two points."""
        self._line[0], self._line[1] = start, end
        return bool(
            lib.cpSpaceSegmentQueryFirst(
                self._space, self._start, self._end, radius, ANY_WALL, self._segment
            )
        )

    def _meeting(self, arbiter: pymunk.Arbiter) -> tuple[Surface, Surface, float]:
        """Both sides of a contact, and how fast they close."""
        shapes = self._shapes
        lib.cpArbiterGetShapes(arbiter._arbiter, shapes, shapes + 1)
        mine, theirs = self._surfaces[shapes[0]], self._surfaces[shapes[1]]
        closing = _velocity(mine.body) - _velocity(theirs.body)
        return mine, theirs, dot(closing, vector(lib.cpArbiterGetNormal(arbiter._arbiter)))

    def _spring(self, arbiter: pymunk.Arbiter, *_: object) -> bool:
        """What is set here lasts for the first substep of a contact, so nothing jitters."""
        mat, other, speed = self._meeting(arbiter)
        if other.layer != HAND and speed > tuning.BOUNCE_MIN_SPEED:
            at = complex(*arbiter.contact_point_set.points[0].point_a)
            if self.on_bounce[mat.piece](Bump(other, at, speed)):
                arbiter.restitution = min(mat.bounce, tuning.BOUNCE_MAX_SPEED / speed)
                arbiter.friction = 0.0
        return True

    def _note_bump(self, arbiter: pymunk.Arbiter, *_: object) -> bool:
        mine, theirs, speed = self._meeting(arbiter)
        hardest = self.bumps.get(mine.body)
        if speed > (hardest.speed if hardest else tuning.IMPACT_SPEED):
            at = complex(*arbiter.contact_point_set.points[0].point_b)
            self.bumps[mine.body] = Bump(theirs, at, speed)
        return True


def _velocity(body: Body) -> complex:
    """In the middle of a step."""
    return vector(lib.cpBodyGetVelocity(body.pointer))


def _slip(arbiter: pymunk.Arbiter, *_: object) -> bool:
    if abs(lib.cpArbiterGetNormal(arbiter._arbiter).x) > tuning.STEEP:
        arbiter.friction = 0.0
    return True
