"""Bodies in the game's terms, and the surfaces that they offer to hands, heads and queries."""

import cmath
from typing import Annotated

import msgspec
import pymunk

from hostd.sim.chipmunk import lib, vector_writer
from hostd.sim.tuning import MATERIALS

# Layers. Two shapes collide when each is in a layer that the other meets.
GROUND, PLATFORM, HEAVY, CRATE, DANGLING, HEAD, HAND, ITEM, SPIKES, VOID, GRAB, PROBE = (
    1 << bit for bit in range(12)
)
WALLS = GROUND | PLATFORM | HEAVY  # nothing is seen or reached through these
SOLIDS = WALLS | CRATE
SOLID_PROPS = SOLIDS & ~GROUND
HOLDS = SOLIDS | DANGLING | HEAD | HAND

MAX_SAVED = 1e9  # no honest number in a saved state is larger
Scalar = Annotated[float, msgspec.Meta(ge=-MAX_SAVED, le=MAX_SAVED)]
Tick = Annotated[int, msgspec.Meta(ge=0, lt=2**52)]


class Motion:
    """No Struct or dataclass, so that msgspec leaves it to `packing`, which is more compact.

    Make another instead of changing one: a body at rest gives every saved state the same.
    """

    __slots__ = ("angle", "at", "packed", "spin", "velocity")

    def __init__(
        self, at: complex, velocity: complex = 0j, angle: float = 0.0, spin: float = 0.0
    ) -> None:
        self.at, self.velocity, self.angle, self.spin = at, velocity, angle, spin
        self.packed: bytes | None = None  # once `packing` has had it


class Body:
    """A pymunk body, with its motion as of the last tick in plain numbers."""

    __slots__ = (
        "_c_vector",
        "_motion",
        "anchored",
        "angle",
        "at",
        "climbable",
        "code",
        "extent",
        "hidden",
        "name",
        "pointer",
        "rigid",
        "spin",
        "velocity",
    )

    def __init__(
        self,
        name: str,
        code: int,
        rigid: pymunk.Body,
        at: complex = 0j,
        angle: float = 0.0,
        *,
        anchored: bool = False,
    ) -> None:
        self.name = name  # the same in every world of one level, so that a saved grip finds it
        self.code = code  # what a snapshot calls a grip on it
        self.anchored = anchored  # a pull on it moves the player instead
        self.climbable = False  # it hangs in the open, so a head can go straight up through it
        self.hidden = False  # for now, nothing can grab it
        self.extent = 0.0  # px from its origin, beyond which it has nothing to hold
        self.rigid, self.pointer = rigid, rigid._body
        self._c_vector = vector_writer()
        self._motion = Motion(at, 0j, angle)
        self.place(self._motion)

    def place(self, motion: Motion) -> None:
        self.at, self.angle, self.spin = motion.at, motion.angle, motion.spin
        # The angle goes first, as it turns the body about its centre of gravity.
        pointer = self.pointer
        lib.cpBodySetAngle(pointer, motion.angle)
        lib.cpBodySetPosition(pointer, self._c_vector(motion.at))
        lib.cpBodySetAngularVelocity(pointer, motion.spin)
        self.set_velocity(motion.velocity)
        if space := lib.cpBodyGetSpace(pointer):
            lib.cpSpaceReindexShapesForBody(space, pointer)

    def motion(self) -> Motion:
        last, at, velocity = self._motion, self.at, self.velocity
        if not (
            last.at is at
            and last.velocity is velocity
            and last.angle is self.angle
            and last.spin is self.spin
        ):
            self._motion = last = Motion(at, velocity, self.angle, self.spin)
        return last

    def set_velocity(self, velocity: complex) -> None:
        self.velocity = velocity
        lib.cpBodySetVelocity(self.pointer, self._c_vector(velocity))

    def limit_speed(self, most: float) -> None:
        if (speed := abs(self.velocity)) > most:
            self.set_velocity(self.velocity * (most / speed))

    def to_world(self, local: complex) -> complex:
        return self.at + local * cmath.rect(1.0, self.angle)

    def to_local(self, point: complex) -> complex:
        return (point - self.at) * cmath.rect(1.0, -self.angle)


class Surface(msgspec.Struct, frozen=True, eq=False):
    body: Body
    layer: int
    piece: str  # shared by all that a player would call one thing, such as a rope's links
    strength: float = 1.0  # times the break force; 0 cannot be grabbed
    spine: float | None = None  # grips snap to a line this long, down from the body's origin
    greasy: bool = False  # it coats a hand that touches it
    bounce: float = 0.0  # speed out over speed in. No landing on what bounces is lethal.
    carrier: Body | None = None  # grips go to this instead, as to the belt of a conveyor


def made_of(material: str, body: Body, layer: int, piece: str) -> Surface:
    return Surface(body, layer, piece, MATERIALS[material].grip, greasy=material == "grease")
