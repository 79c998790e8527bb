"""How far a hand or a head can be drawn from where it is, before it meets the geometry."""

import math
from functools import lru_cache
from itertools import chain

import numpy as np

from levels.polygons import dot, nearest_on_segment, unit
from levels.schema import Level
from levels.shapes import Capsule, regions_of
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS

CELL = 64  # px: the page is indexed in squares, each when something first enters it
KEPT_CELLS = 4096  # many screens' worth
MAX_EDGES = 256  # near one cell: to test more would cost frames, so nothing is moved there
SINK = 1.0  # px: whatever rests on a wall is pressed a little way into it


@lru_cache(maxsize=1)  # a run has walls for its hands and for its heads
def _edges_of(level: Level) -> tuple[list[Capsule], np.ndarray]:
    """As a list, and as three rows."""
    solids = regions_of(piece.shape for piece in level.geometry)
    edges = [edge for solid in solids for edge in solid.rim]
    return edges, np.fromiter(chain.from_iterable(edges), complex).reshape(-1, 3).T


class Walls:
    def __init__(self, level: Level, longest_move: float = 0.0) -> None:
        self._edges, (self._starts, ends, radii) = _edges_of(level)
        self._spans = ends - self._starts
        reach = max(longest_move + HAND_RADIUS, HEAD_RADIUS) + CELL * 0.5**0.5
        self._ranges = radii.real + reach
        self._per_span = self._spans.conj() / np.maximum(abs(self._spans) ** 2, 1e-18)
        self._cells: dict[complex, list[Capsule] | None] = {}

    def shorten(self, hand: complex, move: complex) -> complex:
        """As much of the move as is sure to keep the hand clear."""
        if (near := self._near(hand)) is None:
            return 0j
        for a, b, radius in near:
            # A capsule is convex, so all of it lies beyond the tangent at its nearest point.
            toward = nearest_on_segment(hand, a, b) - hand
            distance = abs(toward)
            if distance <= radius:
                return 0j
            gap = max(0.0, distance - radius - HAND_RADIUS)
            approach = dot(move, toward) / distance
            if approach > gap:
                move *= gap / approach
        return move

    def slide(self, start: complex, move: complex, radius: float) -> complex:
        """Where the move takes a disc that slides along what it meets, from its start."""
        steps = math.ceil(abs(move) / (radius * 0.75))  # too short to pass the middle of a wall
        at = start
        for _ in range(steps):
            if (near := self._near(at + move / steps)) is None:
                break
            at += move / steps
            for a, b, thickness in near:
                away = at - nearest_on_segment(at, a, b)
                if (depth := thickness + radius - SINK - abs(away)) > 0:
                    at += unit(away) * min(depth, abs(move) / steps)
        return at - start

    def _near(self, point: complex) -> list[Capsule] | None:
        """None where there are too many."""
        centre = complex(point.real // CELL + 0.5, point.imag // CELL + 0.5) * CELL
        if centre not in self._cells:
            if len(self._cells) >= KEPT_CELLS:
                self._cells.clear()
            # All edges at once: a level may have tens of thousands, and a host picks the cells.
            offsets = centre - self._starts
            along = (offsets * self._per_span).real.clip(0, 1)
            found = np.flatnonzero(abs(offsets - self._spans * along) <= self._ranges)
            crowded = len(found) > MAX_EDGES
            self._cells[centre] = None if crowded else [self._edges[index] for index in found]
        return self._cells[centre]
