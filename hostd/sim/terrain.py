"""Builds everything in a level that never moves."""

from functools import lru_cache
from itertools import pairwise

import pymunk

from hostd.sim.bodies import CRATE, GROUND, HAND, HEAD, HEAVY, ITEM, Body, made_of
from hostd.sim.chipmunk import pair
from hostd.sim.physics import Physics
from hostd.sim.tuning import MATERIALS
from levels.polygons import convex_pieces
from levels.schema import Level
from levels.shapes import outline
from levels.toys import crumbles
from levels.values import Chain, Circle, Shape

ASSIST_BEAM = "assist beam "  # how the name of each one's piece begins
STOPPED_BY_WALLS = HEAD | HAND | CRATE | HEAVY | ITEM
REMEMBERED_SHAPES = 4096  # cut into pieces: more than a campaign level has


def build(physics: Physics, level: Level) -> None:
    for index, piece in enumerate(level.geometry):
        if not crumbles(piece):
            material = piece.material
            add_wall(physics, piece.shape, f"geometry {index}", material, piece.grabbable)
    for index, beam in enumerate(level.assist_beams):
        add_wall(physics, beam, f"{ASSIST_BEAM}{index}")


def convex_shapes(body: Body, shape: Shape) -> list[pymunk.Shape]:
    """The parts of a level's shape, in this body's frame."""
    rigid = body.rigid
    match shape:
        case Circle():
            return [pymunk.Circle(rigid, shape.r, (shape.x, shape.y))]
        case Chain():
            radius = shape.thickness / 2
            return [
                pymunk.Circle(rigid, radius, pair(a.xy))
                if a == b
                else pymunk.Segment(rigid, pair(a.xy), pair(b.xy), radius)
                for a, b in pairwise(shape.points)
            ]
    return [pymunk.Poly(rigid, corners) for corners in pieces_of(shape)]


@lru_cache(maxsize=REMEMBERED_SHAPES)
def pieces_of(shape: Shape) -> list[list[tuple[float, float]]]:
    return [[pair(corner) for corner in piece] for piece in convex_pieces(outline(shape))]


def add_wall(
    physics: Physics, shape: Shape, piece: str, material: str = "paper", grabbable: bool = True
) -> list[pymunk.Shape]:
    surface = made_of(material if grabbable else "nogrip", physics.ground, GROUND, piece)
    parts = convex_shapes(physics.ground, shape)
    for part in parts:
        part.friction = MATERIALS[material].friction
        physics.cover(part, surface, STOPPED_BY_WALLS)
    return parts
