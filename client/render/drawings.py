"""Reads the stroke data in assets/drawings, and sketches it."""

import cmath
import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import msgspec

import assets
from client.render.colours import Pens
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import CORNER, Curve, Drawing, Sketch, straight

FOLDER = Path(assets.__file__).parent / "drawings"
_POINTS_TAKEN = {"M": 1, "L": 1, "Q": 2, "C": 3}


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


@cache
def book(name: str) -> dict[str, list[Element]]:
    text = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, list[Element]])


@lru_cache(maxsize=1024)
def drawing(book_name: str, name: str, pens: Pens) -> Drawing:
    sketch = Sketch(name, pens.ink)
    for element in book(book_name)[name]:
        _draw(sketch, element, pens)
    return sketch.done()


def _draw(sketch: Sketch, element: Element, pens: Pens) -> None:
    pen = None if element.pen == "none" else pens.named(element.pen)
    fill = pens.named(element.fill) if element.fill else None
    pattern = Pattern[element.pattern.upper()]
    if element.text:
        sketch.text(element.text, complex(*element.at), element.size, pen, Font.HEADING)
    if element.oval:
        centre, radii = complex(*element.oval[:2]), complex(*element.oval[2:])
        if fill:
            sketch.disc(centre, radii, fill, pattern)
        if pen:
            sketch.ring(centre, radii, pen, element.width)
    for curves in _subpaths(element.path):
        if fill:
            sketch.fill(_flattened(curves), fill, pattern)
        for touch in _touches(curves) if pen else ():
            sketch.stroke(touch, pen, element.width, lift=0.8)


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
