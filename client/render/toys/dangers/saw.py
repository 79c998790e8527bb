"""A saw: a pinned disc with red teeth and a scowl, and the slot that it runs in."""

import cmath
import math
from itertools import pairwise

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, PINK, RED, SHADOW, STONE, WHITE
from client.render.drawings import drawing
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, straight, stroke_mark, through
from client.render.toys.drift import dashed
from client.render.toys.picture import Easel, Picture, Sight
from levels import hazards
from levels.patrols import saw_route, saw_stops
from levels.polygons import box_round, unit

TOOTH = 32.0  # px of rim
RIM_SPEED = 330.0  # px/s: a sixth of a tooth a frame, so it is never seen to turn backward
MAX_SPIN = 9.0  # radians a second
NOTICE_S = 0.5  # it points to where it will be in this long
FACE_RADIUS = 60.0  # px: the disc that its face was drawn for


def saw(saw: hazards.Saw, easel: Easel) -> Picture:
    route, radius = saw_route(saw, easel.layout.level), saw.r
    stops = saw_stops(saw)
    stops = [*stops, *stops[:1] * saw.loop] if route.cycle else stops[:1]
    blade, spin = _blade(easel.sketch(), radius), min(MAX_SPIN, RIM_SPEED / radius)
    shadow, hub = Sketch(), easel.sketch("hub")
    shadow.disc(5 + 6j, radius * (0.92 + 0.92j), SHADOW)
    hub.ink = INK
    stationery.pin(hub, 0j)
    shade, pin, size = shadow.done(), hub.done(), radius / FACE_RADIUS
    face, pupils, chevrons = (
        drawing("dangers", name, easel.pens) for name in ("saw-face", "saw-pupils", "chevrons")
    )

    def paint(canvas: Canvas, sight: Sight) -> None:
        seconds = sight.scene.seconds
        at = route.at(seconds)
        ahead = route.at(seconds + NOTICE_S) - at
        way = unit(ahead)
        if ahead:
            canvas.put(chevrons, at + way * (radius + 16), way, min(1.0, abs(ahead) / 40))
        canvas.put(shade, at)
        canvas.put(blade, at, cmath.rect(1, seconds * spin))
        canvas.put(face, at, size)
        canvas.put(pupils, at + way * 3.5 * size, size)
        canvas.put(pin, at, min(1.0, size * 0.7))

    return Picture(
        _slot(easel.sketch("slot"), stops), paint, box=box_round(stops).grown(radius + 70)
    )


def _blade(sketch: Sketch, radius: float) -> Drawing:
    count = max(8, min(round(math.tau * radius / TOOTH), 60))
    root, pitch = radius - min(radius * 0.24, 20), math.tau / count
    teeth = [
        cmath.rect(reach, pitch * (tooth + share))
        for tooth in range(count)
        for reach, share in ((root, 0.0), (radius, 0.8), (root, 0.76))
    ]
    sketch.outline(teeth, WHITE, 9, grain=0, graphite=False)
    sketch.fill(teeth, PINK)
    sketch.outline(teeth, RED.toward(INK, 0.2), 3.4, graphite=False)
    plate = root * (0.93 + 0.93j)
    sketch.disc(0j, plate, STONE.toward(WHITE, 0.45), Pattern.MARKER)
    sketch.ring(0j, plate, INK, 2.8)
    for third in range(3):
        arc = [cmath.rect(root * 0.8, third * math.tau / 3 + step * 0.25) for step in range(4)]
        sketch.stroke(through(arc), PENCIL, 2.6, lift=0.3)
    return sketch.done()


def _slot(sketch: Sketch, stops: list[complex]) -> Drawing:
    for a, b in pairwise(stops):
        if a != b:
            sketch.add(stroke_mark(straight(a, b), PENCIL.faded(0.28), (15, 15), grain=0.3))
    dashed(sketch, stops, RED, 3.4)
    for end in (stops[0], stops[-1]):
        sketch.disc(end, 8 + 8j, PINK)
        sketch.ring(end, 8 + 8j, width=2.8)
    return sketch.done()
