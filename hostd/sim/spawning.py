"""Finds a safe place for a head to appear, at a point or beside it."""

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, HEAD, SOLIDS, SPIKES, VOID
from hostd.sim.physics import Physics, probe
from levels.schema import Bounds
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS

_ANY_GROUND, _ANY_SOLID, _ANY_HEAD = probe(GROUND), probe(SOLIDS), probe(HEAD)
_ANY_HAZARD, _ANY_LANDING = probe(SPIKES | VOID), probe(GROUND | SPIKES | VOID)
_COLUMNS = [0, *(way * step for step in range(1, tuning.SPAWN_PLACES + 1) for way in (1, -1))]
_OFFSETS = [
    complex(column, -row) * tuning.SPAWN_SPACING
    for row in range(tuning.SPAWN_PLACES + 1)
    for column in _COLUMNS
]


def above_ground(physics: Physics, point: complex) -> complex:
    """Authors plant a checkpoint on the floor, where no head fits."""
    if hit := physics.nearest(point, tuning.SPAWN_CLEARANCE, _ANY_GROUND):
        _, surface_point, _, outward = hit
        return surface_point + outward * HEAD_RADIUS
    return point


def place_near(physics: Physics, bounds: Bounds, point: complex) -> complex:
    free = [
        place
        for place in (point + offset for offset in _OFFSETS)
        if bounds.holds(place)
        and not physics.nearest(place, tuning.SPAWN_CLEARANCE, _ANY_SOLID)
        and not physics.nearest(place, HEAD_RADIUS - tuning.COLLISION_SLOP, _ANY_HEAD)
        and not physics.first_along(point, place, _ANY_GROUND)
    ]
    if point in free:  # whatever lies under the point itself is the author's choice
        return point
    safe = [at for at in free if not physics.nearest(at, tuning.SPAWN_HAZARD_MARGIN, _ANY_HAZARD)]
    if (floor := _floor_under(physics, point)) is None:
        return safe[0] if safe else point
    for place in safe:
        # Both cheeks, or it would roll off an edge or land beside spikes.
        floors = [_floor_under(physics, place + side) for side in (-HEAD_RADIUS, 0, HEAD_RADIUS)]
        if all(y is not None and y <= floor + tuning.SPAWN_STEP_DOWN for y in floors):
            return place
    return next((place for place in safe if place.real == point.real), point)


def hands_beside(physics: Physics, head: complex) -> list[complex]:
    room = tuning.SPAWN_HAND_OFFSET + HAND_RADIUS
    return [
        head
        + way * (HAND_RADIUS if physics.blocked(head, head + way * room) else room - HAND_RADIUS)
        for way in (-1, 1)
    ]


def _floor_under(physics: Physics, point: complex) -> float | None:
    """The height of the ground there, unless a fall would end in something worse."""
    landing = physics.first_along(point, point + tuning.SPAWN_MAX_DROP * 1j, _ANY_LANDING)
    return point.imag + landing[1] if landing and landing[0].layer == GROUND else None
