"""Plane geometry on complex numbers: x + yj, with y down."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from levels.sweep import Sweep, Triangle

STRAIGHT = 1e-9  # rad: turning a shape bends its straight runs by about this much
MIN_PIECE_AREA = 1e-3  # px²: anything less is a rounding error, with no sides to collide with

Polygon = Sequence[complex]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> complex:
        return complex(self.right - self.left, self.bottom - self.top)

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def nearest(self, point: complex) -> complex:
        return complex(
            min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom)
        )


def box_round(points: Polygon) -> Box:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def rectangle(corner: complex, size: complex, turn: complex = 1) -> list[complex]:
    """Clockwise from `corner`, about which it is turned."""
    across, down = size.real * turn, size.imag * 1j * turn
    return [corner + 0 * turn, corner + across, corner + size * turn, corner + down]


def cross(a: complex, b: complex) -> float:
    """Positive if `b` lies clockwise of `a` on the page."""
    return a.real * b.imag - a.imag * b.real


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def edges(polygon: Polygon) -> Iterator[tuple[complex, complex]]:
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def area(polygon: Polygon) -> float:
    """Positive if the points go clockwise on the page."""
    return sum(cross(a, b) for a, b in edges([point - polygon[0] for point in polygon])) / 2


def clockwise(points: Polygon) -> list[complex]:
    """The same outline going clockwise, without points that repeat their neighbour."""
    distinct = [a for a, b in edges(points) if a != b]
    return distinct if area(distinct) >= 0 else distinct[::-1]


def encloses(polygon: Polygon, point: complex) -> bool:
    return passes_right_of([*polygon, *polygon[:1]], point)


def passes_right_of(line: Sequence[complex], point: complex) -> bool:
    """True if the line crosses the point's height an odd number of times, to its right."""
    odd, y = False, point.imag
    for a, b in pairwise(line):
        if (a.imag > y) != (b.imag > y):
            odd ^= (cross(b - a, point - a) > 0) == (b.imag > a.imag)
    return odd


def nearest_on_segment(point: complex, a: complex, b: complex) -> complex:
    span = b - a
    along = ((point - a) / span).real if abs(span) > 1e-9 else 0.0
    return a if along <= 0 else b if along >= 1 else a + span * along


def distance_to_segment(point: complex, a: complex, b: complex) -> float:
    return abs(nearest_on_segment(point, a, b) - point)


def crosses_itself(polygon: Polygon) -> bool:
    """Edges may touch, and may run along each other as they do on the way to a hole."""
    if _fan_of(clockwise(polygon)):
        return False
    sweep = Sweep(polygon)
    return any(sweep.crossed for _ in sweep.steps())


def triangles(polygon: Polygon) -> list[Triangle]:
    """Clockwise triangles that cover all that the outline goes round, once."""
    sweep = Sweep(polygon)
    deque(sweep.steps(), maxlen=0)
    return [(a, b, c) for a, b, c in sweep.triangles if cross(b - a, c - a) > 0]


def quick_triangles(polygon: Polygon) -> list[Triangle]:
    """As `triangles`, but a fan wherever one will do, which is many times sooner found."""
    ring = clockwise(polygon)
    return _fan_of(ring) or _swept(*ring)


@lru_cache(maxsize=32)  # a level's saws and cogs come in a few sizes
def _swept(*ring: complex) -> list[Triangle]:
    return triangles(ring)


def _fan_of(ring: Polygon) -> list[Triangle]:
    """About its first corner or its middle. Empty if neither has all of it in sight."""
    if not ring:
        return []
    return _fan(ring[0], ring[1:]) or _fan(sum(ring) / len(ring), [*ring, ring[0]])


def _fan(hub: complex, rim: Polygon) -> list[Triangle]:
    """Empty unless the rim goes steadily clockwise about the hub, and at most once round."""
    fan, swept = [], 0.0
    for a, b in pairwise(rim):
        turn = (b - hub) * (a - hub).conjugate()
        if turn.imag <= 0:
            return []
        swept += math.atan2(turn.imag, turn.real)
        fan.append((hub, a, b))
    return fan if swept < math.tau + STRAIGHT else []


def convex_pieces(polygon: Polygon) -> list[list[complex]]:
    """Cuts an outline into few clockwise convex pieces, by merging its triangles."""
    if _is_plain_quadrilateral(polygon):
        return [list(polygon)]
    # Each edge, as its own piece goes along it, with the corners before and after it there.
    before: dict[tuple[complex, complex], complex] = {}
    after: dict[tuple[complex, complex], complex] = {}
    for a, b, c in triangles(polygon):
        before[a, b], before[b, c], before[c, a] = after[a, b], after[b, c], after[c, a] = c, a, b
    # The longest seams go first, because they are the ones that make slivers.
    for a, b in sorted(after, key=lambda edge: -abs(edge[1] - edge[0])):
        if (a, b) in after and (b, a) in after:
            corners = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
            if all(_is_convex(*corner) for corner in corners):
                del after[a, b], after[b, a]
                for first, corner, last in corners:
                    after[first, corner], before[corner, last] = last, first
    pieces = []
    for a, b in list(after):
        piece = []
        while (a, b) in after:
            piece.append(a)
            a, b = b, after.pop((a, b))
        if piece and area(piece) > MIN_PIECE_AREA:
            pieces.append(piece)
    return pieces


def _is_plain_quadrilateral(polygon: Polygon) -> bool:
    """Clockwise and convex, by margins that no rounding could undo."""
    if len(polygon) != 4:
        return False
    p, q, r, s = polygon
    a = p - s
    for b in (q - p, r - q, s - r, a):
        if not (abs(a) > 1 and cross(a, b) > abs(a * b) / 100):
            return False
        a = b
    return True


def _is_convex(a: complex, b: complex, c: complex) -> bool:
    turn = (c - b) / (b - a)
    return turn.imag > 0 or (turn.real > 0 and turn.imag > -STRAIGHT * turn.real)
