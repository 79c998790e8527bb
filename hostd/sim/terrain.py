"""Builds everything in a level that never moves."""

from itertools import pairwise

import pymunk

from hostd.sim.bodies import CRATE, GROUND, HAND, HEAD, HEAVY, RELIC, Surface
from hostd.sim.chipmunk import pair
from hostd.sim.physics import Physics
from hostd.sim.tuning import MATERIALS
from levels import hazards, props, stock
from levels.polygons import convex_pieces
from levels.schema import Level
from levels.shapes import footprint, outline
from levels.values import Chain, Circle, Shape

ASSIST_BEAM = "assist beam "  # how the name of each one's piece begins
STOPPED_BY_WALLS = HEAD | HAND | CRATE | HEAVY | RELIC


def build(physics: Physics, level: Level) -> None:
    for index, piece in enumerate(level.geometry):
        _add_wall(physics, piece.shape, f"geometry {index}", piece.material, piece.grabbable)
    for index, beam in enumerate(level.assist_beams):
        _add_wall(physics, beam, f"{ASSIST_BEAM}{index}")
    for prop in level.props:
        if prop.kind in stock.PLAIN_BLOCKS and isinstance(prop, props.Boxed):
            material = getattr(prop, "material", "paper")
            _add_wall(physics, footprint(prop), f"prop {prop.id}", material)
    for hazard in level.hazards:
        if hazard.kind in stock.PLAIN_BLOCKS and isinstance(hazard, hazards.Area):
            _add_wall(physics, hazard.shape, f"hazard {hazard.id}")


def fixed_shapes(physics: Physics, shape: Shape) -> list[pymunk.Shape]:
    """The convex parts of a level's shape."""
    ground = physics.ground.rigid
    match shape:
        case Circle():
            return [pymunk.Circle(ground, shape.r, (shape.x, shape.y))]
        case Chain():
            radius = shape.thickness / 2
            return [
                pymunk.Circle(ground, radius, pair(a.xy))
                if a == b
                else pymunk.Segment(ground, pair(a.xy), pair(b.xy), radius)
                for a, b in pairwise(shape.points)
            ]
    pieces = convex_pieces(outline(shape))
    return [pymunk.Poly(ground, [pair(corner) for corner in piece]) for piece in pieces if piece]


def _add_wall(
    physics: Physics, shape: Shape, piece: str, material: str = "paper", grabbable: bool = True
) -> None:
    grip, friction = MATERIALS[material]
    surface = Surface(physics.ground, GROUND, piece, grip if grabbable else 0.0)
    for part in fixed_shapes(physics, shape):
        part.friction = friction
        physics.cover(part, surface, STOPPED_BY_WALLS)
