"""The solid rectangle that crates, platforms and doors are made of."""

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import Body, made_of
from hostd.sim.chipmunk import pair
from hostd.sim.toys.behaviour import Behaviour
from levels.polygons import rectangle


def add_box(
    owner: Behaviour, body: Body, size: complex, material: str, layer: int, meets: int
) -> pymunk.Shape:
    """Puts the body in the space, with its origin at the box's top-left corner."""
    shape = pymunk.Poly(body.rigid, [pair(corner) for corner in rectangle(0j, size)])
    shape.friction = tuning.MATERIALS[material].friction
    owner.stage.physics.add(body)
    owner.stage.physics.cover(shape, made_of(material, body, layer, owner.piece), meets)
    return shape
