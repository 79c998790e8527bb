"""Ropes and swings, pinned to the page."""

from itertools import pairwise

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BROWN, RED, WHITE, WOOD, Colour
from client.render.patterns import Pattern
from client.render.sketch import Sketch, stroke_mark, through
from client.render.toys.picture import Easel, Picture, Sight, rigid
from levels import props
from levels.parts import ROPE_LINK, SWING_RADIUS
from levels.polygons import rectangle, unit

HEMP = Colour.of("#dcb574")


def swing(swing: props.Swing, easel: Easel) -> Picture:
    sketch, pens = easel.sketch(), easel.pens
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
    return Picture(under=rigid(sketch.done()), radius=swing.length + 20)


def rope(rope: props.Rope, easel: Easel) -> Picture:
    sketch, pens = easel.sketch(), easel.pens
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

    def paint(canvas: Canvas, sight: Sight) -> None:
        links = list(pairwise([rope.at.xy, *(at for at, _ in sight.poses)]))
        halves = [(a, (b - a) / (2 * ROPE_LINK), unit(b - a) / 2) for a, b in links]
        for layer in (edge, strand):
            for at, along, across in halves:
                canvas.put(layer, at, along + across, 1.0, along - across)
        canvas.put(tassel, links[-1][1], unit(links[-1][1] - links[-1][0]))
        canvas.put(pin, rope.at.xy)

    return Picture(under=paint, radius=ROPE_LINK * (rope.segments + 2))
