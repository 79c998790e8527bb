"""Chairs on a cable that runs round two pinned wheels."""

import cmath
from itertools import pairwise

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import RED, STONE, WHITE, YELLOW, Colour
from client.render.patterns import Pattern
from client.render.sketch import Curve, Drawing, Sketch, straight, stroke_mark
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.rides.flourishes import wheel
from levels import props
from levels.lifts import CHAIR_DROP, CHAIR_WIDTH, WHEEL_RADIUS, Cable
from levels.polygons import box_round, cross, edges, rectangle, unit

ARROW_SPACING = 240.0  # px along the cable
WHEEL_SPEED = 90.0  # px/s at the rim, at most: about that of a chair going round it


def ski_lift(lift: props.SkiLift, easel: Easel) -> Picture:
    cable, sketch = Cable(lift), easel.sketch("wheel")
    wheel(sketch, 0j, WHEEL_RADIUS - 2, STONE, 6)
    stationery.pin(sketch, 0j)
    bull_wheel = sketch.done()
    hubs = cable.stops[0] + cable.rise, cable.stops[-1] + cable.rise
    sense = 1 if cross(cable.stops[-1] - cable.stops[0] or 1, cable.rise) > 0 else -1
    spin = sense * min(lift.speed, WHEEL_SPEED) / WHEEL_RADIUS
    chairs = [_chair(easel.sketch("chair"), it) for it in (RED, YELLOW, easel.pens.accent)]

    def paint(canvas: Canvas, sight: Sight) -> None:
        view = sight.view.grown(CHAIR_DROP + CHAIR_WIDTH)
        for hub in filter(view.holds, hubs):
            canvas.put(bull_wheel, hub, cmath.rect(1, spin * sight.scene.seconds))
        for number, (at, _) in enumerate(sight.poses):
            if view.holds(at):
                canvas.put(chairs[number % len(chairs)], at)

    box = box_round(cable.corners).grown(CHAIR_DROP + CHAIR_WIDTH)
    return Picture(_cable(easel.sketch(), cable), paint, box=box)


def _cable(sketch: Sketch, cable: Cable) -> Drawing:
    for a, b in edges(cable.corners):
        sketch.add(stroke_mark(straight(a, b), sketch.ink, (3.4, 3.4), grain=0.1))
    for a, b in pairwise(cable.stops):
        arrows, way = min(int(abs(b - a) / ARROW_SPACING / sketch.coarseness), 40), unit(b - a)
        for arrow in range(arrows):
            at = a + (b - a) * (arrow + 0.5) / arrows
            for tip, back in ((at, -way), (at + 2 * cable.rise, way)):
                for barb in (14 + 9j, 14 - 9j):
                    sketch.line(tip, tip + back * barb, sketch.ink.faded(0.7), 2.8)
    for stop in cable.stops[1:-1]:
        _tubes(sketch, straight(stop, stop + 2 * cable.rise))
        for roller in (stop, stop + 2 * cable.rise):
            stationery.pin(sketch, roller, STONE)
    return sketch.done()


def _chair(sketch: Sketch, colour: Colour) -> Drawing:
    half, yoke = CHAIR_WIDTH / 2, CHAIR_DROP * 0.3j
    back = rectangle(complex(-half, CHAIR_DROP - 33), complex(CHAIR_WIDTH, 13))
    seat = rectangle(complex(-half - 7, CHAIR_DROP - 7), complex(CHAIR_WIDTH + 14, 14))
    for part in (back, seat):
        stationery.cut_out(sketch, part)
    frame = [straight(0j, yoke)] + [
        (yoke, yoke + side, yoke + side, side + CHAIR_DROP * 1j) for side in (-half, half)
    ]
    _tubes(sketch, *frame)
    for part, paint in ((back, colour.toward(WHITE, 0.4)), (seat, colour)):
        sketch.fill(part, paint, Pattern.MARKER)
        sketch.outline(part, width=3.2, graphite=False)
    sketch.disc(0j, 8 + 8j, colour)
    sketch.ring(0j, 8 + 8j, width=2.8)
    return sketch.done()


def _tubes(sketch: Sketch, *curves: Curve) -> None:
    for colour, width in ((sketch.ink, 8.5), (STONE, 3.6)):
        for curve in curves:
            sketch.add(stroke_mark(curve, colour, (width, width)))
