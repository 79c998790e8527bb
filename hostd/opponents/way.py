"""The way to one target from every cell of an atlas, worked out a slice at a time."""

import heapq
import math
from collections.abc import Generator, Iterator

from hostd.opponents.atlas import CELL, LOST, NEVER, ROW, Atlas, place_of
from levels.shapes import Region

MOST_CELLS = 60_000  # an arena of 16,000 px by 4,000, all of it open
CELLS_A_SLICE = 16
EASY_CLUTTER = 500  # of an atlas: with more, a slice has fewer cells, and takes no longer

# From a cell, back to each that leads to it: the offset, the length, and which cost applies.
_STEPS = [
    (x * ROW + y, CELL * math.hypot(x, y), 3 if y > 0 else 2 if not y else abs(x))
    for x in (-1, 0, 1)
    for y in (-1, 0, 1)
    if x or y
]
_CORNERS = [(x * ROW + y, complex(x, y) * CELL) for x in (0, 1) for y in (0, 1)]

_Lead = tuple[float, int, int]  # how far a cell is from the target, the cell, and the next


class Way:
    """How far it is to one target, in pixels of crawling, and by which cells."""

    def __init__(self, atlas: Atlas, target: Region, wins_on_touch: bool = False) -> None:
        self.target, self.wins_on_touch = target, wins_on_touch
        self.complete = False
        self._atlas = atlas
        self._slice = max(1, CELLS_A_SLICE * EASY_CLUTTER // max(EASY_CLUTTER, atlas.clutter))
        self._known: dict[int, float] = {}
        self._onward: dict[int, int] = {}

    def work(self) -> Iterator[None]:
        """Spreads out from the target, and yields between slices."""
        known, cell_at, shots = self._known, self._atlas.cell, self._atlas.shots
        frontier = yield from self._round_the_target()
        while frontier and len(known) < MOST_CELLS:
            so_far, number, onward = heapq.heappop(frontier)
            if number in known:
                continue
            known[number], self._onward[number] = so_far, onward
            for offset, length, slope in _STEPS:
                cell = None if (before := number + offset) in known else cell_at(before)
                if cell and (cost := cell.costs[slope]) != NEVER:
                    heapq.heappush(frontier, (so_far + length * cost, before, number))
            for before, cost in shots.get(number, ()):
                heapq.heappush(frontier, (so_far + cost, before, before))
            if not len(known) % self._slice:
                yield
        self.complete = True

    def distance(self, at: complex) -> float:
        return self._nearest(at)[0]

    def path(self, at: complex, cells: int) -> list[complex]:
        """The next so many cells from there. It is empty if no way is known."""
        _, number = self._nearest(at)
        path: list[complex] = []
        while number is not None and len(path) < cells:
            number = self._onward[number]
            path.append(place_of(number))
        return path

    def _nearest(self, at: complex) -> tuple[float, int | None]:
        column, row, known = at.real // CELL, at.imag // CELL, self._known
        first, corner = int(column) * ROW + int(row), complex(column, row) * CELL - at
        best, found = LOST, None
        for offset, shift in _CORNERS:
            if (far := known.get(first + offset, LOST) + abs(corner + shift)) < best:
                best, found = far, first + offset
        return best, found

    def _round_the_target(self) -> Generator[None, None, list[_Lead]]:
        """Only the nearest cells, or the target would be reached from behind its wall."""
        box, free = self.target.box.grown(2 * CELL), []
        rows = range(int(box.top // CELL), int(box.bottom // CELL) + 1)
        columns = range(int(box.left // CELL), int(box.right // CELL) + 1)
        for count, number in enumerate((x * ROW + y for x in columns for y in rows), 1):
            if self._atlas.cell(number):
                free.append((self.target.distance(place_of(number)), number, number))
            if count > MOST_CELLS:
                break
            if not count % self._slice:
                yield
        least = min((it[0] for it in free), default=0.0)
        nearest = [it for it in free if it[0] <= least + CELL / 2]
        heapq.heapify(nearest)
        return nearest
