"""Draws scenery that nothing touches, in pencil, so that it never looks like a handhold."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from client.render.colours import PENCIL, Colour, Pens
from client.render.patterns import Pattern
from client.render.sketch import Sketch, through
from levels.polygons import Polygon, box_round, cross, dot, edges, unit
from levels.schema import Backdrop
from levels.shapes import outline
from levels.values import Chain

CABLE_THICKNESS = 8.0  # px: a chain this thin is one line
PLANK, COURSE, BRICK, TILE, STRIPE = 38.0, 34.0, 84.0, 96.0, 90.0  # px


def draw(sketch: Sketch, backdrop: Backdrop, pens: Pens) -> None:
    tint = Colour.of(backdrop.tint) if backdrop.tint else None
    pencil = (tint.toward(PENCIL, 0.6) if tint else PENCIL).faded(0.85)
    shape = backdrop.shape
    if isinstance(shape, Chain) and shape.thickness <= CABLE_THICKNESS:
        cable = through([point.xy for point in shape.points])
        sketch.stroke(cable, pencil, min(shape.thickness, 4), grain=0.4, lift=0.9)
        return
    corners = outline(shape)
    wash = (tint or PENCIL).toward(pens.paper, 0.62 if tint else 0.88)
    if backdrop.look == "wash":  # far away: a hill, a shadow, a beam of light
        sketch.fill(corners, (tint or PENCIL).faded(0.2), Pattern.MARKER)
        return
    see_through = backdrop.look == "lattice"
    sketch.fill(corners, wash.faded(0.35 if see_through else 0.9), Pattern.MARKER)
    if backdrop.look == "stripes":
        _stripes(sketch, corners, (tint or PENCIL).faded(0.22))
    for a, b in _LOOKS[backdrop.look](sketch, corners):
        sketch.line(a, b, pencil.faded(0.9 if see_through else 0.5), 2, grain=0.5)
    sketch.outline(corners, pencil, 2.6, grain=0.45, graphite=False)


Lines = Iterator[tuple[complex, complex]]


def _slices(sketch: Sketch, corners: Polygon, way: complex, spacing: float) -> list[list[complex]]:
    """Where evenly spaced lines, square to `way`, enter and leave the outline."""
    reaches = [dot(corner, way) for corner in corners]
    low, span = min(reaches) + 0.5, max(reaches) - min(reaches) - 1
    count = min(sketch.steps(span, spacing), 200)
    slices = []
    for step in range(count + 1):
        level = low + span * step / count
        hits = [
            a + (b - a) * (level - dot(a, way)) / dot(b - a, way)
            for a, b in edges(corners)
            if (dot(a, way) > level) != (dot(b, way) > level)
        ]
        slices.append(sorted(hits, key=lambda hit: cross(way, hit)))
    return slices


def _chords(hits: list[complex]) -> Lines:
    return zip(hits[::2], hits[1::2], strict=False)


def _planks(sketch: Sketch, corners: Polygon) -> Lines:
    for hits in _slices(sketch, corners, 1, PLANK)[1:-1]:
        yield from _chords(hits)


def _tiles(sketch: Sketch, corners: Polygon) -> Lines:
    for way in (1, 1j):
        for hits in _slices(sketch, corners, way, TILE)[1:-1]:
            yield from _chords(hits)


def _stripes(sketch: Sketch, corners: Polygon, colour: Colour) -> None:
    slices = [hits for hits in _slices(sketch, corners, 1, STRIPE / 3) if hits]
    for number, (near, far) in enumerate(pairwise(slices)):
        if number // 3 % 2:
            sketch.fill([near[0], far[0], far[-1], near[-1]], colour)


def _bricks(sketch: Sketch, corners: Polygon) -> Lines:
    for course, hits in enumerate(_slices(sketch, corners, 1j, COURSE)[1:-1]):
        for a, b in _chords(hits):
            yield a, b
            count = min(sketch.steps(abs(b - a), BRICK), 60)
            for brick in range(count):
                if sketch.luck.random() < 0.7:
                    joint = a + (b - a) * (brick + 0.25 + course % 2 / 2) / count
                    yield joint, joint + 0.85j * COURSE


def _lattice(sketch: Sketch, corners: Polygon) -> Lines:
    a, b = max(edges(corners), key=lambda edge: abs(edge[1] - edge[0]))
    way = unit(b - a)
    breadth = box_round([corner / way for corner in corners]).size.imag
    rungs = [hits for hits in _slices(sketch, corners, way, max(40.0, breadth * 0.8)) if hits]
    for near, far in pairwise(rungs):
        yield from ((near[0], far[-1]), (near[-1], far[0]), (far[0], far[-1]))


_LOOKS: dict[str, Callable[[Sketch, Polygon], Lines]] = {
    "plain": lambda sketch, corners: iter(()),
    "stripes": lambda sketch, corners: iter(()),
    "tiles": _tiles,
    "planks": _planks,
    "bricks": _bricks,
    "lattice": _lattice,
}
