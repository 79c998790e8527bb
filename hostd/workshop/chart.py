"""A level as a grid of how hard each place is to pass, and the way from anywhere to a target.

Both are worked out only as far as they are asked for.
"""

import heapq
import math
from collections.abc import Iterable, Iterator

from hostd.sim.physics import ANY_GROUND, ANY_PIT, grab_probe
from hostd.sim.terrain import ASSIST_BEAM
from hostd.sim.world import World
from levels import hazards, props
from levels.parts import ROPE_LINK
from levels.schema import Level
from levels.shapes import Region, footprint
from levels.toys import Toy
from levels.values import Chain, Circle, Point, Shape

CELL = 24  # px
CLEARANCE = 14.0  # px from a cell's centre to a wall: no diagonal step passes a 16 px one
SNUG, IN_REACH, FAR = 60.0, 125.0, 450.0  # px from the nearest hold
# Each is the cost of a pixel, where crawling costs 1.
REACHING, ASSISTED, FALLING, BREAKING = 1.25, 1.6, 2.0, 6.0
LEAP_PER_PX = 0.04  # beyond reach: a wide gap is far worse than two narrow ones
RISING = 2.0  # times the cost of a leap on the level
BY_DANGER = 2.0  # added within a head of what kills
LOST = 1e5  # px: from a place with no way to the target

Cell = tuple[int, int]
Costs = tuple[float, float, float]  # going down, along and up

_ANY_HOLD = grab_probe(0)
_STEPS = [
    (x, y, CELL * math.hypot(x, y), 1 + y)  # the way is found backward, from the target
    for x in (-1, 0, 1)
    for y in (-1, 0, 1)
    if x or y
]


class Chart:
    def __init__(self, level: Level) -> None:
        world = World(level)
        self._physics, self._bounds = world.physics, level.bounds
        self._lifts = [Region(shape) for toy in world.layout.toys for shape in lift_of(toy)]
        self._cells: dict[Cell, Costs | None] = {}

    def costs(self, cell: Cell) -> Costs | None:
        """None where no head can be."""
        if cell not in self._cells:
            self._cells[cell] = self._survey(complex(*cell) * CELL)
        return self._cells[cell]

    def _survey(self, at: complex) -> Costs | None:
        nearest = self._physics.nearest
        pit = nearest(at, SNUG, ANY_PIT)
        if not self._bounds.holds(at) or (pit and pit[2] < CLEARANCE):
            return None
        if wall := nearest(at, CLEARANCE, ANY_GROUND):
            return (BREAKING,) * 3 if wall[0].piece.startswith("toy") else None
        hold = nearest(at, FAR, _ANY_HOLD)
        if hold and hold[0].piece.startswith(ASSIST_BEAM):
            holds = self._physics.around(at, FAR, _ANY_HOLD)
            own = (it for it in holds if not it[0].piece.startswith(ASSIST_BEAM))
            hold = min(own, key=lambda it: it[2], default=None)
        gap, danger = hold[2] if hold else FAR, BY_DANGER if pit else 0.0
        if (
            hold
            and gap < IN_REACH
            and not (gap > SNUG and self._physics.blocked(at, hold[1] + hold[3]))
        ):
            return ((1.0 if gap < SNUG else REACHING) + danger,) * 3
        if any(lift.touches(at, IN_REACH / 2) for lift in self._lifts):
            return (ASSISTED + danger,) * 3
        leap = FALLING + abs(gap - IN_REACH) * LEAP_PER_PX + danger
        return FALLING + danger, leap, leap * RISING


class Compass:
    """How far it is to a target, in pixels of crawling, and which way."""

    def __init__(self, chart: Chart, target: Region) -> None:
        self._chart = chart
        self._known: dict[Cell, float] = {}
        self._onward: dict[Cell, Cell] = {}
        box = target.box.grown(SNUG)
        near = (
            (x, y)
            for x in range(int(box.left // CELL), int(box.right // CELL) + 2)
            for y in range(int(box.top // CELL), int(box.bottom // CELL) + 2)
        )
        gaps = ((max(0.0, target.distance(complex(*it) * CELL)), it) for it in near)
        free = sorted((gap, it, it) for gap, it in gaps if gap <= SNUG and chart.costs(it))
        # Only the nearest, or the target would be reached from behind its wall.
        self._frontier = [it for it in free if it[0] <= free[0][0] + CELL / 2]

    def distance(self, at: complex) -> float:
        return min((it for it, _ in self._round(at)), default=LOST)

    def ahead(self, at: complex, cells: int) -> complex | None:
        """The place that many cells further along the way."""
        _, cell = min(self._round(at), default=(0, None))
        if cell is None:
            return None
        for _ in range(cells):
            cell = self._onward[cell]
        return complex(*cell) * CELL

    def _round(self, at: complex) -> Iterator[tuple[float, Cell]]:
        left, top = int(at.real // CELL), int(at.imag // CELL)
        for cell in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)):
            if cell in self._known or (self._chart.costs(cell) and self._explore(cell)):
                yield self._known[cell] + abs(complex(*cell) * CELL - at), cell

    def _explore(self, wanted: Cell) -> bool:
        known, frontier, costs_of = self._known, self._frontier, self._chart.costs
        while frontier and wanted not in known:
            so_far, cell, onward = heapq.heappop(frontier)
            if cell not in known:
                known[cell], self._onward[cell] = so_far, onward
                for x, y, length, slope in _STEPS:
                    before = cell[0] + x, cell[1] + y
                    if before not in known and (costs := costs_of(before)):
                        heapq.heappush(frontier, (so_far + length * costs[slope], before, cell))
        return wanted in known


def lift_of(toy: Toy) -> Iterable[Shape]:
    """Where this toy carries a player through the open air."""
    match toy:
        case props.Rope():
            return [_swept(toy.at, toy.segments * ROPE_LINK)]
        case props.Swing():
            return [_swept(toy.at, toy.length)]
        case props.PlatformMoving():
            stops = (toy.at, *toy.path, *[toy.at] * toy.loop)
            middle = toy.size.xy / 2
            points = tuple(Point(it.x + middle.real, it.y + middle.imag) for it in stops)
            return [Chain(points, abs(toy.size.xy) + IN_REACH)]
        case props.SkiLift():
            return [
                Chain(tuple(Point(it.x, it.y + 90) for it in (toy.at, *toy.path)), 2 * IN_REACH)
            ]
        case props.Fan() | props.ZeroG():
            return [footprint(toy)]
        case props.Magnet():
            return [Circle(toy.at.x, toy.at.y, toy.radius)]
        case hazards.Wind():
            return [toy.shape]
    return []


def _swept(pivot: Point, length: float) -> Shape:
    arc = (pivot.xy + length * complex(x, y) for x, y in ((-0.8, 0.6), (0, 1), (0.8, 0.6)))
    return Chain(tuple(Point(it.real, it.imag) for it in arc), 2 * IN_REACH)
