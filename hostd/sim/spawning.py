"""Finds a safe place for a head to appear, at a point or beside it."""

from collections.abc import Iterator

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, HEAD, PLATFORM, SPIKES, VOID
from hostd.sim.physics import ANY_GROUND, ANY_PIT, ANY_PLATFORM, ANY_SOLID, Physics, probe
from levels.polygons import dot, unit
from levels.schema import Bounds
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS

LEDGE_DROP = 700.0  # px below a friend: any lower is out of sight
LEDGE_TILT = 0.3  # rise over run, against gravity: a head that is put down on more may slide off
# Nearest first: where the search for a ledge looks down from, in px from the friend.
_LOOKOUTS = sorted((complex(x, y) for x in range(-360, 361, 60) for y in (0, -240)), key=abs)

_ANY_HEAD = probe(HEAD)
_ANY_LANDING = probe(GROUND | SPIKES | VOID)
_ANY_BARRIER = probe(GROUND | PLATFORM)
_COLUMNS = [0, *(way * step for step in range(1, tuning.SPAWN_PLACES + 1) for way in (1, -1))]
_OFFSETS = [
    complex(column, -row) * tuning.SPAWN_SPACING
    for row in range(tuning.SPAWN_PLACES + 1)
    for column in _COLUMNS
]


def above_ground(physics: Physics, point: complex) -> complex:
    """Authors plant a checkpoint on the floor, where no head fits."""
    if hit := physics.nearest(point, tuning.SPAWN_CLEARANCE, ANY_GROUND):
        _, surface_point, _, outward = hit
        return surface_point + outward * HEAD_RADIUS
    return point


def place_near(physics: Physics, bounds: Bounds, point: complex) -> complex:
    down = _square_down(physics)
    places = (point + offset * down / 1j for offset in _OFFSETS)
    # Never past a shut door; but from inside one, or a platform, any way out will do.
    barrier = ANY_GROUND if physics.nearest(point, 0, ANY_PLATFORM) else _ANY_BARRIER
    free = [
        place
        for place in places
        if _is_free(physics, bounds, place) and not physics.first_along(point, place, barrier)
    ]
    if point in free:  # whatever lies under the point itself is the author's choice
        return point
    safe = [at for at in free if not physics.nearest(at, tuning.SPAWN_HAZARD_MARGIN, ANY_PIT)]
    if (floor := _floor_under(physics, point)) is None:
        return safe[0] if safe else point
    for place in safe:
        floors = _floors_under(physics, place)
        if floors and all(dot(each - floor, down) <= tuning.SPAWN_STEP_DOWN for each in floors):
            return place
    return next((place for place in safe if abs(dot(place - point, down * 1j)) < 1), point)


def ledges_near(physics: Physics, bounds: Bounds, friend: complex) -> Iterator[complex]:
    """Places where a head can be put down and left, with no wall between them and a friend."""
    down, fall = _square_down(physics), _fall(physics)
    for lookout in (friend + offset * down / 1j for offset in _LOOKOUTS):
        if (
            physics.blocked(friend, lookout)
            or (floor := _floor_under(physics, lookout)) is None
            or abs(floor - lookout) > LEDGE_DROP
        ):
            continue
        place = floor - fall * tuning.SPAWN_HAZARD_MARGIN
        floors = _floors_under(physics, place)
        if (
            floors
            and all(abs(dot(each - floor, fall)) <= LEDGE_TILT * HEAD_RADIUS for each in floors)
            and _is_free(physics, bounds, place)
            and not physics.blocked(lookout, place)
            and not physics.nearest(place, tuning.SPAWN_SPACING, ANY_PIT)
        ):
            yield place


def has_footing(physics: Physics, head: complex) -> bool:
    return bool(_floors_under(physics, head))


def hands_beside(physics: Physics, head: complex) -> list[complex]:
    room, right = tuning.SPAWN_HAND_OFFSET + HAND_RADIUS, _square_down(physics) / 1j
    return [
        head
        + way * (HAND_RADIUS if physics.blocked(head, head + way * room) else room - HAND_RADIUS)
        for way in (-right, right)
    ]


def _fall(physics: Physics) -> complex:
    return unit(physics.gravity) or 1j / physics.turn


def _square_down(physics: Physics) -> complex:
    """Whichever of the page's four ways is nearest to down, as floors are drawn square to it."""
    fall = _fall(physics)
    return max((1j, -1j, 1 + 0j, -1 + 0j), key=lambda way: dot(way, fall))


def _is_free(physics: Physics, bounds: Bounds, place: complex) -> bool:
    return (
        bounds.holds(place)
        and not physics.nearest(place, tuning.SPAWN_CLEARANCE, ANY_SOLID)
        and not physics.nearest(place, HEAD_RADIUS - tuning.COLLISION_SLOP, _ANY_HEAD)
    )


def _floors_under(physics: Physics, head: complex) -> list[complex]:
    """Under its middle and both cheeks, or else none: it would roll off, or land beside spikes."""
    cheek = _fall(physics) * 1j * HEAD_RADIUS
    found = [_floor_under(physics, head + side) for side in (-cheek, 0, cheek)]
    floors = [floor for floor in found if floor is not None]
    return floors if len(floors) == len(found) else []


def _floor_under(physics: Physics, point: complex) -> complex | None:
    """Where a fall from there meets the ground, unless it ends in something worse."""
    fall = _fall(physics)
    landing = physics.first_along(point, point + fall * tuning.SPAWN_MAX_DROP, _ANY_LANDING)
    return point + fall * landing[1] if landing and landing[0].layer == GROUND else None
