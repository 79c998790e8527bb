"""How far a hand or a head can be drawn from where it is, before it meets the geometry."""

import math

from levels.polygons import box_round, dot, nearest_on_segment, unit
from levels.schema import Level
from levels.shapes import Capsule, Region
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS

CELL = 64  # px: the page is indexed in squares, each when something first enters it
KEPT_CELLS = 4096  # many screens' worth
SINK = 1.0  # px: whatever rests on a wall is pressed a little way into it


class Walls:
    def __init__(self, level: Level, longest_move: float = 0.0) -> None:
        self._regions = [Region(geometry.shape) for geometry in level.geometry]
        self._range = max(longest_move + HAND_RADIUS, HEAD_RADIUS) + CELL * 0.5**0.5
        self._cells: dict[complex, list[Capsule]] = {}

    def shorten(self, hand: complex, move: complex) -> complex:
        """As much of the move as is sure to keep the hand clear."""
        for a, b, radius in self._near(hand):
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
        if not move:
            return 0j
        steps = math.ceil(abs(move) / (radius * 0.75))  # too short to pass the middle of a wall
        at = start
        for _ in range(steps):
            at += move / steps
            for a, b, thickness in self._near(at):
                away = at - nearest_on_segment(at, a, b)
                if (depth := thickness + radius - SINK - abs(away)) > 0:
                    at += unit(away) * min(depth, abs(move) / steps)
        return at - start

    def _near(self, point: complex) -> list[Capsule]:
        centre = complex(point.real // CELL + 0.5, point.imag // CELL + 0.5) * CELL
        if centre not in self._cells:
            if len(self._cells) >= KEPT_CELLS:
                self._cells.clear()
            around = box_round([centre]).grown(self._range)
            self._cells[centre] = [
                (a, b, radius)
                for region in self._regions
                if region.box.overlaps(around)
                for a, b, radius in region.rim
                if abs(nearest_on_segment(centre, a, b) - centre) <= self._range + radius
            ]
        return self._cells[centre]
