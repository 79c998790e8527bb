"""The desk that the sheet lies on."""

from client.render.colours import Colour
from client.render.patterns import Pattern
from client.render.sketch import Drawing, triangle_mark
from levels.polygons import Polygon

TIMBER, GRAIN, JOINT = (Colour.of(code) for code in ("#96633a", "#6f4525", "#4a2c15"))


def timber(corners: Polygon) -> Drawing:
    """Four corners. It is quick enough for every frame, and its grain keeps still on the page."""
    a, b, c, d = corners
    halves = ((a, b, c), (a, c, d))
    return b"".join(triangle_mark(half, TIMBER, Pattern.STREAK, GRAIN) for half in halves)
