"""Plane geometry on complex numbers: x + yj, with y down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
    return [corner + offset * turn for offset in (0, size.real, size, size.imag * 1j)]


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
    return sum(cross(a - polygon[0], b - polygon[0]) for a, b in edges(polygon)) / 2


def clockwise(points: Polygon) -> list[complex]:
    """The same outline going clockwise, without points that repeat their neighbour."""
    distinct = [a for a, b in edges(points) if a != b]
    return distinct if area(distinct) >= 0 else distinct[::-1]


def encloses(polygon: Polygon, point: complex) -> bool:
    inside = False
    for a, b in edges(polygon):
        if (a.imag > point.imag) != (b.imag > point.imag):
            inside ^= (cross(b - a, point - a) > 0) == (b.imag > a.imag)
    return inside


def nearest_on_segment(point: complex, a: complex, b: complex) -> complex:
    span = b - a
    along = ((point - a) / span).real if abs(span) > 1e-9 else 0.0
    return a if along <= 0 else b if along >= 1 else a + span * along


def distance_to_segment(point: complex, a: complex, b: complex) -> float:
    return abs(nearest_on_segment(point, a, b) - point)


def crosses_itself(polygon: Polygon) -> bool:
    # Sweeping from the left compares only the edges that overlap in x.
    spans = sorted(edges(polygon), key=lambda edge: min(edge[0].real, edge[1].real))
    open_edges: list[tuple[complex, complex]] = []
    for a, b in spans:
        left = min(a.real, b.real)
        open_edges = [(c, d) for c, d in open_edges if c.real >= left or d.real >= left]
        if any(_straddles(a, b, c, d) and _straddles(c, d, a, b) for c, d in open_edges):
            return True
        open_edges.append((a, b))
    return False


def _straddles(a: complex, b: complex, c: complex, d: complex) -> bool:
    return cross(b - a, c - a) * cross(b - a, d - a) < 0


def triangles(polygon: Polygon) -> list[tuple[complex, complex, complex]]:
    """Cuts a clockwise outline into triangles by clipping its ears."""
    ring = list(polygon)
    dents = {b for at, b in enumerate(ring) if _bend(ring, at) <= 0}
    found = []
    at = misses = 0
    while len(ring) >= 3 and misses <= len(ring):
        at %= len(ring)
        a, b, c = ring[at - 1], ring[at], ring[(at + 1) % len(ring)]
        bend = _bend(ring, at)
        if bend < 0 or (bend > 0 and any(_in_triangle(dent, a, b, c) for dent in dents)):
            misses += 1
        else:
            if bend > 0:
                found.append((a, b, c))
            del ring[at]
            misses = 0
        at += 1  # moving on after a cut makes fat triangles instead of a fan of slivers
    return found


def _bend(ring: Polygon, at: int) -> float:
    return cross(ring[at] - ring[at - 1], ring[(at + 1) % len(ring)] - ring[at])


def _in_triangle(point: complex, a: complex, b: complex, c: complex) -> bool:
    return (
        cross(a - c, point - c) >= 0
        and cross(b - a, point - a) >= 0
        and cross(c - b, point - b) >= 0
        and point not in (a, b, c)
    )


def convex_pieces(polygon: Polygon) -> list[list[complex]]:
    """Cuts a clockwise outline into few convex pieces, by merging its triangles."""
    if all(_bend(polygon, at) >= 0 for at in range(len(polygon))):
        return [list(polygon)]
    pieces = {number: list(triangle) for number, triangle in enumerate(triangles(polygon))}
    owners = {edge: number for number, piece in pieces.items() for edge in edges(piece)}
    for a, b in list(owners):
        mine, theirs = owners.get((a, b)), owners.get((b, a))
        if mine is None or theirs is None or mine == theirs:
            continue
        first, second = _starting_at(pieces[mine], b), _starting_at(pieces[theirs], a)
        merged = first[:-1] + second[:-1]
        if _bend(merged, 0) >= 0 and _bend(merged, len(first) - 1) >= 0:
            pieces[mine] = merged
            owners.update(dict.fromkeys(edges(pieces.pop(theirs)), mine))
            del owners[a, b], owners[b, a]
    return list(pieces.values())


def _starting_at(ring: list[complex], point: complex) -> list[complex]:
    at = ring.index(point)
    return ring[at:] + ring[:at]
