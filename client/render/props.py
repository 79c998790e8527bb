"""Draws props. Whatever moves is cut out or pinned, so it can be told from a wall while still."""

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from client.render import stationery, terrain
from client.render.canvas import Canvas
from client.render.colours import BROWN, PENCIL, RED, WHITE, Colour, Pens
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, stroke_mark, through
from levels import props, stock
from levels.parts import ROPE_LINK, SWING_RADIUS, Layout, Pose
from levels.polygons import Box, rectangle, unit
from levels.props import Prop
from levels.schema import Level
from levels.shapes import footprint, outline
from protocol.vocabulary import HEAVY_MASS

WOOD = Colour.of("#f0bd7e")
HEMP = Colour.of("#dcb574")
HEAVY_WOOD = Colour.of("#c99460")

Painter = Callable[[Canvas, Sequence[Pose], float], None]


def _rigid(picture: Drawing) -> Painter:
    def paint(canvas: Canvas, poses: Sequence[Pose], now: float) -> None:
        at, angle = poses[0]
        canvas.put(picture, at, cmath.rect(1, angle))

    return paint


def _crate(crate: props.Crate, sketch: Sketch, pens: Pens) -> Painter:
    size = crate.size.xy
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    if crate.material == "paper":
        sketch.fill(corners, HEAVY_WOOD if crate.mass >= HEAVY_MASS else WOOD, Pattern.MARKER)
        sketch.outline(corners, width=4, graphite=False)
    else:
        terrain.block(sketch, corners, crate.material, pens)
    rim = min(size.real, size.imag, 90) * 0.14 * (1 + 1j)
    inner = rectangle(rim, size - 2 * rim)
    sketch.outline(inner, width=2.2, graphite=False)
    sketch.line(inner[0], inner[2], width=2.4)
    sketch.line(inner[1], inner[3], width=2.4)
    for outer, corner in zip(corners, inner, strict=True):
        sketch.disc((outer + corner) / 2, 1.7 + 1.7j, sketch.ink)
    return _rigid(sketch.done())


def _platform(platform: props.PlatformMoving, sketch: Sketch, pens: Pens) -> Painter:
    size = platform.size.xy
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    tint = pens.accent.toward(WHITE, 0.4) if platform.material == "paper" else None
    terrain.block(sketch, corners, platform.material, pens, tint)
    inset = complex(min(18, size.real / 4), size.imag / 2)
    for bolt in (inset, size - inset):
        sketch.disc(bolt, 6 + 6j, WHITE)
        sketch.ring(bolt, 6 + 6j, width=2.4)
    return _rigid(sketch.done())


def _swing(swing: props.Swing, sketch: Sketch, pens: Pens) -> Painter:
    bar = rectangle(complex(-SWING_RADIUS, -12), complex(2 * SWING_RADIUS, swing.length + 14))
    stationery.cut_out(sketch, bar)
    sketch.fill(bar, WOOD, Pattern.HATCH)
    handle = min(60.0, swing.length / 2)
    grip = rectangle(
        complex(-SWING_RADIUS, swing.length - handle), complex(2 * SWING_RADIUS, handle)
    )
    sketch.fill(grip, pens.accent.toward(WHITE, 0.25), Pattern.HATCH)
    sketch.outline(bar, width=3.4, graphite=False)
    stationery.pin(sketch, 0j)
    return _rigid(sketch.done())


def _rope(rope: props.Rope, sketch: Sketch, pens: Pens) -> Painter:
    # One twist, a link long, is stretched between each pair of links.
    sketch.add(stroke_mark((0, 8, 16, ROPE_LINK), pens.ink, (12, 12)))
    edge = sketch.done()
    twist = Sketch(rope.id)
    twist.add(stroke_mark((0, 8, 16, ROPE_LINK), HEMP, (7.4, 7.4)))
    for x in (3, 11, 19):
        twist.add(stroke_mark((x - 3.6j, x + 2 - 2j, x + 3 + 2j, x + 5 + 3.6j), BROWN, (1.9, 1.9)))
    strand = twist.done()
    knot = Sketch(rope.id, pens.ink)
    for fray in (-7j, 0j, 7j):
        knot.stroke(through([4, 13 + fray / 2, 21 + fray]), width=2.4)
    knot.disc(0j, 8.5 + 8.5j, HEMP, Pattern.HATCH)
    knot.ring(0j, 8.5 + 8.5j, width=2.6)
    head = Sketch(rope.id, pens.ink)
    stationery.pin(head, 0j, RED)
    tassel, pin = knot.done(), head.done()

    def paint(canvas: Canvas, poses: Sequence[Pose], now: float) -> None:
        links = list(pairwise([rope.at.xy, *(at for at, _ in poses)]))
        for layer in (edge, strand):
            for a, b in links:
                way, stretch = unit(b - a), abs(b - a) / ROPE_LINK
                canvas.put(layer, a, way * (stretch + 1) / 2, skew=way * (stretch - 1) / 2)
        canvas.put(tassel, links[-1][1], unit(links[-1][1] - links[-1][0]))
        canvas.put(pin, rope.at.xy)

    return paint


def _relic(relic: props.Relic, sketch: Sketch, pens: Pens) -> Painter:
    staple, glint = drawing("things", "staple", pens), drawing("things", "glint", pens)

    def paint(canvas: Canvas, poses: Sequence[Pose], now: float) -> None:
        at, angle = poses[0]
        canvas.put(glint, at, cmath.rect(1 + 0.1 * math.sin(now * 3), now * 0.5))
        canvas.put(staple, at, cmath.rect(1, angle + 0.14 * math.sin(now * 2.2)))

    return paint


PAINTERS: dict[str, Callable[[Any, Sketch, Pens], Painter]] = {
    "crate": _crate,
    "platformMoving": _platform,
    "swing": _swing,
    "rope": _rope,
    "relic": _relic,
}


def draw_fixtures(sketch: Sketch, prop: Prop, pens: Pens) -> None:
    """What stays on the page: a platform's track, or the stand-in for a kind that does nothing."""
    if isinstance(prop, props.PlatformMoving):
        middle = prop.size.xy / 2 * cmath.rect(1, prop.angle)
        stops = [point.xy + middle for point in (prop.at, *prop.path, *[prop.at] * prop.loop)]
        for a, b in pairwise(stops):
            dashes = sketch.steps(abs(b - a), 28)
            for dash in range(dashes if a != b else 0):
                start = a + (b - a) * dash / dashes
                sketch.line(start, start + (b - a) * 0.5 / dashes, PENCIL.faded(0.7), 2.4, 0.4)
    elif prop.kind not in PAINTERS:
        if isinstance(prop, props.Boxed):
            corners = outline(footprint(prop))
        else:
            corners = stationery.centred(prop.at.xy, 56 + 56j)
        if prop.kind in stock.PLAIN_BLOCKS:
            terrain.block(sketch, corners, getattr(prop, "material", "paper"), pens)
        else:
            sketch.outline(corners, PENCIL, 2, grain=0.5, graphite=False)
            sketch.text(prop.kind, sum(corners) / 4, 26, PENCIL)


class MovingProps:
    def __init__(self, level: Level, layout: Layout, pens: Pens) -> None:
        self._props = [
            (PAINTERS[prop.kind](prop, Sketch(prop.id, pens.ink), pens), span, _radius(prop))
            for prop in level.props
            if (span := layout.spans.get(prop.id))
        ]

    def paint(self, canvas: Canvas, poses: Sequence[Pose], view: Box, now: float) -> None:
        centre, half = view.centre, abs(view.size) / 2
        for painter, span, radius in self._props:
            if abs(poses[span.start][0] - centre) < half + radius:
                painter(canvas, poses[span.start : span.stop], now)


def _radius(prop: Prop) -> float:
    """How far the drawing may reach from its first part."""
    match prop:
        case props.Boxed():
            return abs(prop.size.xy) + 20
        case props.Swing():
            return prop.length + 20
        case props.Rope():
            return ROPE_LINK * (prop.segments + 2)
    return 60
