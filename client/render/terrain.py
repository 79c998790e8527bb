"""Draws what is solid: geometry in its material's pattern, and assist beams."""

import cmath
from typing import NamedTuple

from client.render import stationery
from client.render.colours import GREEN, PENCIL, WHITE, YELLOW, Colour, Pens
from client.render.patterns import Pattern
from client.render.sketch import Sketch, through
from levels.polygons import Polygon, box_round, edges, unit
from levels.schema import Geometry
from levels.shapes import outline
from levels.values import Material, Shape

MARKER_OFFSET = 1.5 + 1.5j  # colour never quite meets its outline
GUIDE_LENGTH = 220.0  # px: an edge this long was ruled in pencil first


class Finish(NamedTuple):
    pattern: Pattern
    colour: Colour


FINISHES: dict[Material, Finish] = {
    "paper": Finish(Pattern.CROSSHATCH, Colour.of("#e6d2a6")),
    "rubber": Finish(Pattern.STIPPLE, Colour.of("#a9cf9f")),
    "ice": Finish(Pattern.SCRIBBLE, Colour.of("#d5ecf6")),
    "grease": Finish(Pattern.STREAK, Colour.of("#f0c75e")),
    "crumbly": Finish(Pattern.BROKEN, Colour.of("#dcc3ae")),
    "nogrip": Finish(Pattern.FLAT, Colour.of("#8f97a8")),
}


def block(
    sketch: Sketch, corners: Polygon, material: Material, pens: Pens, tint: Colour | None = None
) -> None:
    pattern, colour = FINISHES[material]
    # A tint is washed out, so that the pattern, which tells the material, still shows.
    colour = tint.toward(pens.paper, 0.3) if tint else colour
    lines = colour.toward(Colour(0.1, 0.1, 0.13), 0.72)
    sketch.fill([corner + MARKER_OFFSET for corner in corners], colour.faded(0.96), pattern, lines)
    sketch.outline(corners, width=4.6)


def geometry(sketch: Sketch, piece: Geometry, pens: Pens, page_bottom: float) -> None:
    corners = outline(piece.shape)
    if piece.render == "torn":
        corners = torn(sketch, corners, 16, 4)
    elif piece.render == "drawn":
        _guide_lines(sketch, corners)
    else:
        stationery.cut_out(sketch, corners)
    material = piece.material if piece.grabbable else "nogrip"
    block(sketch, corners, material, pens, Colour.of(piece.tint) if piece.tint else None)
    if piece.render == "taped":
        for corner in (min(corners, key=_diagonal), max(corners, key=_diagonal)):
            stationery.tape(sketch, corner, -0.75, 76)
    elif piece.render == "pinned":
        stationery.pin(sketch, box_round(corners).centre)
    elif material == "paper" and box_round(corners).bottom >= page_bottom:
        _tufts(sketch, corners)


def assist_beam(sketch: Sketch, shape: Shape) -> None:
    corners = outline(shape)
    sketch.fill(corners, YELLOW.toward(WHITE, 0.2), Pattern.STRIPES, sketch.ink.faded(0.8))
    sketch.outline(corners, width=3.6)


def torn(sketch: Sketch, corners: Polygon, pitch: float, depth: float) -> list[complex]:
    """The same outline with teeth cut into it."""
    perimeter = sum(abs(b - a) for a, b in edges(corners))
    pitch = max(pitch, perimeter / 300)  # filling an outline costs the square of its corners
    teeth = []
    for a, b in edges(corners):
        count, inward = sketch.steps(abs(b - a), pitch), unit(b - a) * 1j
        for tooth in range(count):
            bite = inward * min(depth, abs(b - a) / 3) * sketch.luck.uniform(0.5, 1)
            teeth += [a + (b - a) * tooth / count, a + (b - a) * (tooth + 0.5) / count + bite]
    return teeth


def _diagonal(point: complex) -> float:
    return point.real + point.imag


def _guide_lines(sketch: Sketch, corners: Polygon) -> None:
    for a, b in edges(corners):
        if abs(b - a) > GUIDE_LENGTH and sketch.luck.random() < 0.7:
            along = unit(b - a)
            start = a - along * complex(sketch.luck.uniform(15, 50), sketch.luck.uniform(2, 8))
            end = b + along * complex(sketch.luck.uniform(15, 50), -sketch.luck.uniform(2, 9))
            sketch.line(start, end, PENCIL.faded(0.5), 1.6, grain=0.6)


def _tufts(sketch: Sketch, corners: Polygon) -> None:
    """Weeds, for land: a boat or a beam does not reach the bottom of the page."""
    for a, b in edges(corners):
        if abs(b - a) > 150 and abs(cmath.phase(b - a)) < 0.5:
            for _ in range(sketch.steps(abs(b - a), 420)):
                root = a + (b - a) * sketch.luck.uniform(0.08, 0.92) - 2j
                for lean in (-1.5, -0.5, 0.5, 1.5):
                    tip = complex(lean * 9, -sketch.luck.uniform(16, 30) + abs(lean) * 4)
                    foot = root + lean * 3
                    blade = [foot, foot + complex(tip.real * 0.3, tip.imag * 0.55), foot + tip]
                    sketch.stroke(through(blade), GREEN, 2.3, lift=0.5)
