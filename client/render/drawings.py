"""Reads the stroke data in assets/drawings, and sketches it."""

import cmath
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

import assets
from client.render.colours import Pens
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import CORNER, Curve, Drawing, Sketch, straight
from levels.polygons import Box

FOLDER = Path(assets.__file__).parent / "drawings"
_POINTS_TAKEN = {"M": 1, "L": 1, "Q": 2, "C": 3}
_QUARTER_TURN_PULL = 0.5523  # of the radius, for a Bézier that follows a circle


class Element(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One of a path (absolute M, L, Q, C and Z, as in SVG), an oval, or a line of text."""

    path: str = ""
    oval: tuple[float, float, float, float] | None = None
    text: str = ""
    at: tuple[float, float] = (0, 0)
    size: float = 24
    pen: str = "ink"
    width: float = 3
    fill: str | None = None
    pattern: str = "marker"
    lines: str | None = None  # the pattern's colour, if not a darker shade of the fill
    grain: float = 0.08  # of the paper, showing through the line


class Placing(NamedTuple):
    """Where a drawing's origin goes, and its two axes."""

    at: complex = 0j
    across: complex = 1
    down: complex = 1j

    @classmethod
    def turned(cls, at: complex, turn: complex) -> "Placing":
        return cls(at, turn, turn * 1j)

    def point(self, point: complex) -> complex:
        return self.at + point.real * self.across + point.imag * self.down

    def curve(self, curve: Curve) -> Curve:
        a, b, c, d = map(self.point, curve)
        return a, b, c, d


AS_DRAWN = Placing()


def read(book_name: str) -> dict[str, object]:
    return tomllib.loads((FOLDER / f"{book_name}.toml").read_text(encoding="utf-8"))


@cache
def book(name: str) -> dict[str, list[Element]]:
    return msgspec.convert(read(name), dict[str, list[Element]])


@lru_cache(maxsize=1024)
def drawing(book_name: str, name: str, pens: Pens) -> Drawing:
    return sketched(book(book_name)[name], name, pens)


def sketched(
    elements: Iterable[Element], seed: str, pens: Pens, placing: Placing = AS_DRAWN
) -> Drawing:
    sketch = Sketch(seed, pens.ink)
    for element in elements:
        _draw(sketch, element, pens, placing)
    return sketch.done()


def extent(elements: Iterable[Element]) -> Box:
    """Of their paths and ovals."""
    points = [
        point for element in elements for curves in _shapes(element) for point in _flattened(curves)
    ]
    across, down = [point.real for point in points], [point.imag for point in points]
    return Box(min(across), min(down), max(across), max(down))


def _draw(sketch: Sketch, element: Element, pens: Pens, placing: Placing) -> None:
    pen = None if element.pen == "none" else pens.named(element.pen)
    fill = pens.named(element.fill) if element.fill else None
    lines = pens.named(element.lines) if element.lines else None
    pattern = Pattern[element.pattern.upper()]
    scale = (abs(placing.across) + abs(placing.down)) / 2
    width, upright = element.width * scale, not placing.across.imag
    if element.text:
        at = placing.point(complex(*element.at))
        sketch.text(element.text, at, element.size * scale, pen, Font.HEADING)
    if element.oval and upright:  # the shader's own ovals cannot lean
        x, y, rx, ry = element.oval
        centre = placing.point(complex(x, y))
        radii = complex(rx * abs(placing.across), ry * abs(placing.down))
        if fill:
            sketch.disc(centre, radii, fill, pattern, lines)
        if pen:
            sketch.ring(centre, radii, pen, width, element.grain)
    for shape in _subpaths(element.path) if upright else _shapes(element):
        curves = shape if placing is AS_DRAWN else [placing.curve(curve) for curve in shape]
        if fill:
            sketch.fill(_flattened(curves), fill, pattern, lines)
        for touch in _touches(curves) if pen else ():
            sketch.stroke(touch, pen, width, element.grain, lift=0.8)


def _shapes(element: Element) -> list[list[Curve]]:
    shapes = _subpaths(element.path)
    if element.oval:
        x, y, rx, ry = element.oval
        oval, pull = Placing(complex(x, y), rx, ry * 1j), _QUARTER_TURN_PULL
        quarters = [(a, a + a * 1j * pull, a * 1j + a * pull, a * 1j) for a in (1, 1j, -1, -1j)]
        shapes.append([oval.curve(quarter) for quarter in quarters])
    return shapes


def _subpaths(path: str) -> list[list[Curve]]:
    subpaths: list[list[Curve]] = []
    start = pen = 0j
    for command, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", text)]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command == "Z":
            command, points = "L", [start] if pen != start else []
        for at in range(0, len(points), _POINTS_TAKEN[command]):
            *handles, end = points[at : at + _POINTS_TAKEN[command]]
            if command == "M" and at == 0:
                start = end
                subpaths.append([])
            elif len(handles) == 2:
                subpaths[-1].append((pen, handles[0], handles[1], end))
            elif handles:
                subpaths[-1].append(
                    (pen, (pen + 2 * handles[0]) / 3, (end + 2 * handles[0]) / 3, end)
                )
            else:
                subpaths[-1].append(straight(pen, end))
            pen = end
    return [curves for curves in subpaths if curves]


def _touches(curves: list[Curve]) -> Iterator[list[Curve]]:
    """The pen lifts at each corner, which leaves it round instead of cracked."""
    touch = [curves[0]]
    for curve in curves[1:]:
        arriving, leaving = touch[-1][3] - touch[-1][2], curve[1] - curve[0]
        if arriving and abs(cmath.phase(leaving / arriving)) < CORNER / 2:
            touch.append(curve)
        else:
            yield touch
            touch = [curve]
    yield touch


def _flattened(curves: list[Curve]) -> list[complex]:
    points = [curves[0][0]]
    for a, b, c, d in curves:
        bent = abs(b - a) + abs(c - b) + abs(d - c) > abs(d - a) * 1.002
        for t in (0.17, 0.33, 0.5, 0.67, 0.83) if bent else ():
            points.append((1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d)
        points.append(d)
    return points
