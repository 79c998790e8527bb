"""How far a hand can be drawn from where it is, before it meets the level's geometry."""

from levels.polygons import box_round, dot, nearest_on_segment
from levels.schema import Level
from levels.shapes import Capsule, Region
from protocol.vocabulary import HAND_RADIUS

CELL = 64  # px: the page is indexed in squares, each when a hand first enters it


class Walls:
    def __init__(self, level: Level, longest_move: float) -> None:
        self._regions = [Region(geometry.shape) for geometry in level.geometry]
        self._range = longest_move + HAND_RADIUS + CELL * 0.5**0.5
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

    def _near(self, point: complex) -> list[Capsule]:
        centre = complex(point.real // CELL + 0.5, point.imag // CELL + 0.5) * CELL
        if centre not in self._cells:
            around = box_round([centre]).grown(self._range)
            self._cells[centre] = [
                (a, b, radius)
                for region in self._regions
                if region.box.overlaps(around)
                for a, b, radius in region.rim
                if abs(nearest_on_segment(centre, a, b) - centre) <= self._range + radius
            ]
        return self._cells[centre]
