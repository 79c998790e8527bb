"""An arena as a grid of how hard each place is to pass, and by what means.

The solver's chart is hopeful, as a search finds out what is impossible. This one must not be: it
allows only what a computer can do at first sight. A cell is surveyed when it is asked for.
"""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import islice, pairwise
from typing import NamedTuple

from hostd.opponents.flight import ANY_HOLD, Air, is_firm
from hostd.opponents.lookout import Lookout
from hostd.sim.arm import Arm
from hostd.sim.bodies import GROUND, SPIKES, VOID
from hostd.sim.physics import ANY_GROUND, ANY_PIT, Hit, probe
from hostd.sim.toys.zones import Zones
from hostd.sim.world import World
from hostd.workshop.chart import lift_of
from levels import hazards, props, rides
from levels.polygons import unit
from levels.schema import Level
from levels.shapes import Region, footprint
from levels.toys import Toy
from levels.values import Chain, Point, Shape
from protocol.vocabulary import HEAD_RADIUS

CELL = 32  # px
CLEARANCE = 22.0  # px from a cell's centre to a wall: no diagonal step passes a 16 px one
SNUG, AT_A_STRETCH, IN_REACH, LEAPABLE = 70.0, 106.0, 122.0, 195.0  # px from the nearest hold
PIT_MARGIN = 64.0  # px
DANGLE = 100.0  # px that a head may sag below its way
LOST = 1e6  # px: from a place with no way to the target
BOUNCE_HEIGHT = 700.0  # px that it counts on from a lively trampoline
MOST_LIFTS = 1500  # pieces: any more go uncharted, or charting them would make a tick late

# What a pixel costs, where one of crawling costs 1.
SNUG_COST, STRETCH_COST, FINGERTIP_COST, CLIMBING_COST = 1.0, 1.3, 5.0, 0.5
FALL_COST, LIFT_COST, SWING_COST, PLUNGE_COST = 1.0, 2.0, 2.5, 14.0
LEAP_COST, LEAP_COST_A_PX, DOWNHILL_SHARE = 4.0, 0.08, 0.7
BESIDE_A_PIT, OVER_A_PIT, IN_HEAT, IN_A_DOOR = 2.0, 2.5, 2.0, 3.0  # are added to those
SHOT_COST, SHOT_COST_A_SECOND = 500, 300  # px, for the whole flight
SHORTEST_SHOT_S, LONGEST_SHOT_S = 0.4, 3.0

NEVER = math.inf
_ANY_LANDING = probe(GROUND | SPIKES | VOID)
ROW = 1 << 20  # a cell's number is its column times this, plus its row
_FERRIES = (props.PlatformMoving, props.SkiLift)


class Footing(Enum):
    HOLD = auto()
    FERRY = auto()  # a platform or a chair comes by
    SWING = auto()  # or a rope, sweeps through it
    LIFT = auto()  # a draught or a bounce
    AIR = auto()


_FOOTINGS = {
    "platformMoving": Footing.FERRY,
    "skiLift": Footing.FERRY,
    "rope": Footing.SWING,
    "swing": Footing.SWING,
}


class Cell(NamedTuple):
    footing: Footing
    costs: tuple[float, ...]  # of a pixel: straight down, slanting down, along, and up


def number_of(at: complex) -> int:
    return round(at.real / CELL) * ROW + round(at.imag / CELL)


def place_of(number: int) -> complex:
    column, row = divmod(number + ROW // 2, ROW)
    return complex(column, row - ROW // 2) * CELL


class Atlas:
    def __init__(self, level: Level) -> None:
        self._world = world = World(level)
        self._bounds, self.lookout = level.bounds, Lookout(level)
        self._cells: dict[int, Cell | None] = {}
        self._lifts: Zones[tuple[Region, Footing]] = Zones()
        lifts = list(islice(_lifts_of(world.layout.toys), MOST_LIFTS))
        for lift, footing in lifts:
            self._lifts.add((lift, footing), lift.box)
        self._ferries = {
            it.piece for it in world.cast.toys if isinstance(world.layout.toys[it.number], _FERRIES)
        }
        self._heat = [Region(it.shape) for it in level.hazards if isinstance(it, hazards.Heat)]
        self._doors = [Region(footprint(it)) for it in level.props if isinstance(it, props.Door)]
        # How much a cell's survey may have to look at.
        self.clutter = len(lifts) + len(self._heat) + len(self._doors) + self.lookout.clutter
        self.shots: dict[int, list[tuple[int, float]]] = {}  # to a cell: from where, at what cost
        for cannon in level.props:
            if isinstance(cannon, props.PopCannon):
                self._note_shot(cannon)

    def footing(self, at: complex) -> Footing:
        cell = self.cell(number_of(at))
        return cell.footing if cell else Footing.AIR

    def is_ferry(self, arm: Arm) -> bool:
        """Whether that hand holds a platform or a chair that travels."""
        return arm.grip is not None and arm.grip.piece in self._ferries

    def is_hot(self, at: complex) -> bool:
        return any(it.touches(at, HEAD_RADIUS) for it in self._heat)

    def cell(self, number: int) -> Cell | None:
        """None where no head can be."""
        if number not in self._cells:
            self._cells[number] = self._survey(place_of(number))
        return self._cells[number]

    def _survey(self, at: complex) -> Cell | None:
        physics = self._world.physics
        if not self._bounds.holds(at) or physics.nearest(at, CLEARANCE, ANY_GROUND):
            return None
        pit, risk = physics.nearest(at, PIT_MARGIN, ANY_PIT), self.lookout.risk(at)
        if (pit and pit[2] < HEAD_RADIUS + 4) or risk == NEVER:
            return None
        risk += BESIDE_A_PIT * bool(pit) + IN_HEAT * self.is_hot(at)
        below = physics.first_along(at, at + DANGLE * 1j, _ANY_LANDING)
        risk += OVER_A_PIT * bool(below and not below[0].layer & GROUND)
        risk += IN_A_DOOR * any(door.touches(at) for door in self._doors)
        gap = self._gap(at)
        lifted = (
            next((it for lift, it in self._lifts.near(at) if lift.touches(at)), None)
            if gap >= AT_A_STRETCH
            else None
        )
        if gap < IN_REACH and lifted is not Footing.LIFT:
            reach = STRETCH_COST if gap < AT_A_STRETCH else FINGERTIP_COST
            cost = (SNUG_COST if gap < SNUG else reach) + risk
            return Cell(Footing.HOLD, (cost, cost, cost, cost + CLIMBING_COST))
        if lifted is Footing.SWING:
            return Cell(lifted, (FALL_COST + risk, SWING_COST + risk, SWING_COST + risk, NEVER))
        if lifted:
            return Cell(lifted, (LIFT_COST + risk,) * 4)
        if gap < LEAPABLE:
            leap = LEAP_COST + (gap - IN_REACH) * LEAP_COST_A_PX + risk
            return Cell(Footing.AIR, (FALL_COST + risk, leap * DOWNHILL_SHARE, leap, NEVER))
        return Cell(Footing.AIR, (FALL_COST + risk, PLUNGE_COST, NEVER, NEVER))

    def _gap(self, at: complex) -> float:
        """To the nearest hold that is in sight, and does not travel."""
        physics = self._world.physics
        if (hit := physics.nearest(at, LEAPABLE, ANY_HOLD)) is None:
            return LEAPABLE
        if not self._is_dependable(at, hit):
            hits = physics.around(at, LEAPABLE, ANY_HOLD)
            return min((it[2] for it in hits if self._is_dependable(at, it)), default=LEAPABLE)
        return hit[2]

    def _is_dependable(self, at: complex, hit: Hit) -> bool:
        surface, point, gap, outward = hit
        if not is_firm(surface) or surface.piece in self._ferries:
            return False
        return gap < CLEARANCE or not self._world.physics.blocked(at, point + outward)

    def _note_shot(self, cannon: props.PopCannon) -> None:
        """As it is fired from inside, with its barrel at rest."""
        way = complex(math.cos(cannon.angle), math.sin(cannon.angle))
        mouth = cannon.at.xy + way * rides.BARREL_SEAT
        launch = way * cannon.power * rides.OWN_SHOT
        breech = number_of(cannon.at.xy + way * rides.BARREL_LENGTH / 3)
        for seconds, at, _ in Air(self._world).course(mouth, launch, LONGEST_SHOT_S):
            if seconds > SHORTEST_SHOT_S and self.footing(at) is Footing.HOLD:
                cost = SHOT_COST + SHOT_COST_A_SECOND * seconds
                self.shots.setdefault(number_of(at), []).append((breech, cost))


def _lifts_of(toys: Iterable[Toy]) -> Iterator[tuple[Region, Footing]]:
    for toy in toys:
        for piece in _in_short_pieces(_carried_through(toy)):
            yield Region(piece), _FOOTINGS.get(toy.kind, Footing.LIFT)


def _carried_through(toy: Toy) -> list[Shape]:
    match toy:
        case props.Trampoline() if toy.bounce > 1 and abs(toy.angle) < 0.05:
            foot = toy.at.xy + toy.size.x / 2
            points = (Point(foot.real, foot.imag - rise) for rise in (0, BOUNCE_HEIGHT))
            return [Chain(tuple(points), max(CELL, toy.size.x - 2 * CELL))]
        case props.PlatformMoving():
            stops = [it.xy for it in (toy.at, *toy.path, *[toy.at] * toy.loop)]
            spines = (
                [it + toy.size.xy.imag * 0.5j + x for it in stops] for x in _along(toy.size.x)
            )
            lines = (tuple(Point(it.real, it.imag) for it in spine) for spine in spines)
            return [Chain(line, toy.size.y + 2 * SNUG) for line in lines]
        case props.Magnet() | hazards.Wind():
            return []
        case props.Fan() if unit(toy.dir.xy).imag * toy.force > -1:  # too weak to lift anyone
            return []
    return list(lift_of(toy))


def _in_short_pieces(shapes: list[Shape]) -> Iterator[Shape]:
    """So that a cell is compared only with those that are near it."""
    for shape in shapes:
        if isinstance(shape, Chain) and len(shape.points) > 2:
            yield from (Chain(ends, shape.thickness) for ends in pairwise(shape.points))
        else:
            yield shape


def _along(width: float) -> list[float]:
    pieces = min(8, math.ceil(width / IN_REACH))
    return [width * piece / pieces for piece in range(pieces + 1)]
