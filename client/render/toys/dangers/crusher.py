"""A crusher: a toothed block on a spring, which dozes, wakes with a shudder, and stamps."""

import math

from client.render import stationery, terrain
from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, PINK, RED
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.render.toys.drift import dashed
from client.render.toys.picture import Easel, Picture, Sight
from levels import hazards
from levels.patrols import crusher_route, crusher_stops
from levels.polygons import Polygon, box_round, dot, edges, unit
from levels.shapes import Region, outline, simple_parts

NOTICE_S = 0.6  # of warning before it sets off
WINDING_S = 0.2  # and after, while it has hardly moved
DUST_S = 0.4
SHUDDER = 3.5  # px
TOOTH = 34.0  # px
MAX_TEETH = 40  # on one side
FACE = 130.0  # px: the block that its faces were drawn for
COILS = 9
_FACING = 0.6  # cosine: a side that looks this nearly along the stroke has teeth


def crusher(crusher: hazards.Crusher, easel: Easel) -> Picture:
    route, stops = crusher_route(crusher, easel.layout.level), crusher_stops(crusher)
    home = Region(crusher.shape).box
    way = next((unit(stops[-1] - stop) for stop in stops[::-1] if stop != stops[-1]), 1j)
    outlines = [outline(part) for part in simple_parts(crusher.shape)]
    sketch = Sketch(crusher.id, INK, easel.coarseness)
    for corners in outlines:
        _block(sketch, corners, way, easel)
    block, track = sketch.done(), easel.sketch("track")
    dashed(track, [home.centre + stop for stop in stops], PENCIL.faded(0.7), 2.6)
    for corners in outlines:
        dashed(track, [at + stops[-1] for at in (*corners, *corners[:1])], RED.faded(0.55), 3)
    size = min(1.5, min(home.size.real, home.size.imag) / FACE) * (1 - 0.2 * abs(way.real))
    face_at, front = home.centre - way * 14 * size, max(outlines[0], key=lambda at: dot(at, way))
    foot = home.centre + way * dot(front - home.centre, way) + stops[-1]
    breadth = way * 1j * max(abs(dot(at - home.centre, way * 1j)) for at in outlines[0])
    root = home.centre - way * max(0.0, dot(front - home.centre, way) - 14)  # hidden at home
    spring = _spring(easel.sketch("spring"), abs(stops[-1]), min(20.0, abs(breadth) * 0.6))
    mount = easel.sketch("mount")
    stationery.pin(mount, root)
    pin, straight_stroke = mount.done(), len(set(stops)) == 2
    dozing, startled, fierce, alarm, dust = (
        drawing("dangers", name, easel.pens)
        for name in ("dozing", "startled", "fierce", "alarm", "dust")
    )

    def paint(canvas: Canvas, sight: Sight) -> None:
        seconds, face = sight.scene.seconds, dozing
        moved = route.at(seconds)
        if straight_stroke and moved and stops[-1]:
            stretch = abs(moved / stops[-1])
            canvas.put(spring, root, way * (stretch + 1) / 2, skew=way * (stretch - 1) / 2)
            canvas.put(pin)
        if cycle := route.cycle:
            gone, stroke = cycle.at(seconds) * cycle.seconds, cycle.seconds / 2
            wait = cycle.seconds - gone
            if wait < min(NOTICE_S, stroke * 0.7) or gone < min(WINDING_S, stroke / 3):
                face, moved = startled, moved + way * 1j * SHUDDER * math.sin(seconds * 55)
                for side in (1, -1):
                    outward = unit(breadth) * side
                    canvas.put(alarm, home.centre + moved + breadth * side, outward)
            elif gone < stroke + DUST_S / 3:
                face = fierce
            if 0 <= (settled := (gone - stroke) / DUST_S) < 1:
                for side in (1, -1):
                    at = foot + side * (breadth + unit(breadth) * 50 * settled) - way * 16
                    canvas.put(dust, at, 0.7 + 0.6 * settled, 1 - settled)
        canvas.put(block, moved)
        canvas.put(face, face_at + moved, size)

    reach = box_round([home.centre + stop for stop in stops]).grown(abs(home.size) / 2 + 100)
    return Picture(track.done(), paint, box=reach)


def _block(sketch: Sketch, corners: Polygon, way: complex, easel: Easel) -> None:
    stationery.cut_out(sketch, corners)
    terrain.block(sketch, corners, "nogrip", easel.pens)
    size = box_round(corners).size
    depth = min(26.0, min(size.real, size.imag) * 0.4)
    for a, b in edges(corners):
        inward = unit(b - a) * 1j
        if -dot(inward, way) < _FACING:
            continue
        count = min(sketch.steps(abs(b - a), TOOTH), MAX_TEETH)
        step, gum = (b - a) / count, a + inward * depth
        sketch.fill([a, b, b + inward * depth, gum], INK.toward(PENCIL, 0.3))
        for tooth in range(count):
            left = gum + step * tooth
            fang = [left, left + step / 2 - inward * (depth + 3), left + step]
            sketch.fill(fang, PINK)
            sketch.outline(fang, RED.toward(INK, 0.15), 3.2, graphite=False)


def _spring(sketch: Sketch, length: float, radius: float) -> Drawing:
    """At full stretch, along x."""
    side = radius * 1j
    for coil in range(COILS):
        a, middle, b = (length * (coil + share) / COILS for share in (0, 0.5, 1))
        sketch.add(stroke_mark(straight(a + side, middle - side), PENCIL, (4, 4)))
        sketch.add(stroke_mark(straight(middle - side, b + side), sketch.ink, (5.5, 5.5)))
    return sketch.done()
