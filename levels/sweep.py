"""Sweeps across an outline from left to right, to find its triangles and where it crosses itself.

It works in whole numbers and fractions, so collinear points and edges that touch are exact cases.
Here "above" means a greater y.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key

STEPS_PER_PX = 1_000_000

_Exact = int | Fraction
_Point = tuple[_Exact, _Exact]
Triangle = tuple[complex, complex, complex]


@dataclass(slots=True)
class _Edge:
    x: int
    y: int
    dx: int
    dy: int
    end: tuple[int, int]
    direction: int  # 1 if the outline runs along it with the sweep, -1 if against
    winding: int  # of the strip between this edge and the next above it
    front: list[_Point]  # where the triangles in that strip have got to, from this edge upward

    def side(self, point: _Point) -> _Exact:
        """Positive if the point is above."""
        return self.dx * (point[1] - self.y) - self.dy * (point[0] - self.x)

    def straddles(self, other: "_Edge") -> bool:
        return self.side((other.x, other.y)) * self.side(other.end) < 0


def _steeper(a: _Edge, b: _Edge) -> int:
    return a.dy * b.dx - a.dx * b.dy


_BY_SLOPE = cmp_to_key(_steeper)


class Sweep:
    def __init__(self, outline: Sequence[complex]) -> None:
        self.crossed = False
        self.triangles: list[Triangle] = []
        ring = [(round(p.real * STEPS_PER_PX), round(p.imag * STEPS_PER_PX)) for p in outline]
        self._places: dict[_Point, complex] = dict(zip(ring, outline, strict=True))
        self._starting: dict[_Point, list[_Edge]] = {}
        for a, b in zip(ring, ring[1:] + ring[:1], strict=True):
            if a != b:
                (x, y), end, direction = (a, b, 1) if a < b else (b, a, -1)
                edge = _Edge(x, y, end[0] - x, end[1] - y, end, direction, 0, [])
                self._starting.setdefault((x, y), []).append(edge)
        self._ahead = sorted(self._places)
        self._open: list[_Edge] = []  # those under the sweep, from the lowest up
        self._windings = {0}

    def steps(self) -> Iterator[None]:
        """Passes one corner or crossing a step, so that a caller can stop early."""
        while self._ahead:
            self._pass(heapq.heappop(self._ahead))
            yield

    def _pass(self, point: _Point) -> None:
        edges = self._open
        first, last = self._through(point)
        below = edges[first - 1] if first else None
        lower = below.front if below and below.winding else []
        if first == last:
            # The point splits a strip, and each half takes the front up to its foremost point.
            cut = lower.index(max(lower)) if lower else 0
            lower, upper = lower[: cut + 1], lower[cut:]
        else:
            upper = edges[last - 1].front if edges[last - 1].winding else []
            for closing in edges[first : last - 1]:
                if closing.winding:
                    self._join_from_below(closing.front, point)
        self._join_from_above(lower, point)
        self._join_from_below(upper, point)

        onward = [edge for edge in edges[first:last] if edge.end != point]
        onward += self._starting.get(point, ())
        onward.sort(key=_BY_SLOPE)
        edges[first:last] = onward
        self._wind(onward, below.winding if below else 0, point)
        if below:
            below.front = lower if onward else lower + upper[1:]
        if onward:
            onward[-1].front = upper
        for gap in {first, first + len(onward)}:
            if 0 < gap < len(edges):
                self._look_ahead(edges[gap - 1], edges[gap])

    def _through(self, point: _Point) -> tuple[int, int]:
        """The range of open edges that the point lies on."""
        edges, (x, y) = self._open, point
        first, last = 0, len(edges)
        while first < last:
            middle = (first + last) // 2
            edge = edges[middle]
            if edge.dx * (y - edge.y) > edge.dy * (x - edge.x):
                first = middle + 1
            else:
                last = middle
        while last < len(edges) and edges[last].side(point) == 0:
            last += 1
        return first, last

    def _wind(self, onward: list[_Edge], winding: int, point: _Point) -> None:
        for at, edge in enumerate(onward, 1):
            edge.winding = winding = winding + edge.direction
            edge.front = [point]
            if at == len(onward) or _steeper(edge, onward[at]):  # or the strip has no width
                self._windings.add(winding)
        # Crossing at a corner leaves no two edges crossed, but turns a part inside out.
        self.crossed |= max(self._windings) - min(self._windings) > 1

    def _look_ahead(self, low: _Edge, high: _Edge) -> None:
        if _steeper(low, high) > 0 and low.straddles(high) and high.straddles(low):
            self.crossed = True
            along = Fraction(high.side((low.x, low.y)), -_steeper(low, high))
            x, y = low.x + low.dx * along, low.y + low.dy * along
            if (x, y) not in self._places:
                self._places[x, y] = complex(x, y) / STEPS_PER_PX
                heapq.heappush(self._ahead, (x, y))

    def _join_from_below(self, front: list[_Point], point: _Point) -> None:
        while len(front) > 1 and self._cut(front[0], point, front[1]):
            del front[0]
        front.insert(0, point)

    def _join_from_above(self, front: list[_Point], point: _Point) -> None:
        while len(front) > 1 and self._cut(front[-2], point, front[-1]):
            del front[-1]
        front.append(point)

    def _cut(self, a: _Point, b: _Point, c: _Point) -> bool:
        if (b[0] - a[0]) * (c[1] - a[1]) <= (b[1] - a[1]) * (c[0] - a[0]):
            return False
        self.triangles.append((self._places[a], self._places[b], self._places[c]))
        return True
