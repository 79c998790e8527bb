"""A conveyor: a rubber belt on pinned wheels, with chevrons that go its way."""

import cmath
import math

from client.render import drawings, stationery
from client.render.canvas import Canvas
from client.render.colours import GRAPHITE, INK, STONE, WHITE, YELLOW, Pens
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.belts import Belt
from levels.polygons import box_round, rectangle
from protocol.vocabulary import Mode

PITCH = 46.0  # px between chevrons: at the top speed, they do not seem to run backward
MAX_CHEVRONS = 120
MAX_WHEEL = 26.0  # px
LONGEST_FRAME_S = 0.1  # a longer gap between frames is a jump of the clock
WOBBLE_RATE = 22.0  # rad/s of the sign that warns of a reversal


def conveyor(conveyor: props.Conveyor, easel: Easel) -> Picture:
    at, size, turn = conveyor.at.xy, conveyor.size.xy, cmath.rect(1, conveyor.angle)
    belt, radius = Belt(conveyor, easel.layout.level), min(size.imag, size.real / 2) / 2
    radius = min(radius, MAX_WHEEL)
    hubs = [at + complex(x, size.imag / 2) * turn for x in (radius, size.real - radius)]
    span = size.real - 2 * radius
    count = min(max(round(span / PITCH), 1), MAX_CHEVRONS)
    pitch, middle = span / count, (hubs[0] + hubs[1]) / 2
    frame, wheel = _frame(size, Sketch(conveyor.id)), _wheel(radius, Sketch(conveyor.id))
    chevrons = _chevrons(count, pitch, radius)
    sign = drawings.drawing("machines", "reverse", Pens(accent=YELLOW))
    sign_at = middle - 1j * (size.imag / 2 + 4) * turn
    reverses = bool(belt.cycle or conveyor.signal)
    scrolled, last_seen = 0.0, 0.0

    def paint(canvas: Canvas, sight: Sight) -> None:
        nonlocal scrolled, last_seen
        seconds, mark = sight.scene.seconds, sight.mark
        pace = belt.pace(seconds) * (1 - 2 * mark.amount) * math.copysign(1, belt.speed)
        scrolled += pace * abs(belt.speed) * min(max(seconds - last_seen, 0), LONGEST_FRAME_S)
        last_seen = seconds
        canvas.put(frame, at, turn)
        # They flatten as it slows, and come out pointing the other way.
        way = 1 if pace >= 0 else -1
        slide = ((scrolled * way) % pitch - pitch / 2) * way
        row = chevrons[min(int(abs(pace) * len(chevrons)), len(chevrons) - 1)]
        canvas.put(row, middle + slide * turn, turn * way)
        for hub in hubs:
            canvas.put(wheel, hub, cmath.rect(1, scrolled / max(radius, 12)))
        if belt.warns(seconds) or mark.mode == Mode.WARNING:
            wobble = cmath.rect(1.25, 0.2 * math.sin(seconds * WOBBLE_RATE))
            canvas.put(sign, sign_at - 60j * turn, turn * wobble)
        elif reverses:
            canvas.put(sign, middle, turn * radius / MAX_WHEEL)

    return Picture(under=paint, box=box_round(rectangle(at, size, turn)).grown(110))


def _frame(size: complex, sketch: Sketch) -> Drawing:
    cut = min(size.real, size.imag, 40) * 0.22
    corners = [
        corner + cut * nudge
        for corner, nudges in zip(
            rectangle(0j, size), ((1j, 1), (-1, 1j), (-1j, -1), (1, -1j)), strict=True
        )
        for nudge in nudges
    ]
    stationery.cut_out(sketch, corners)
    sketch.fill(corners, GRAPHITE, Pattern.MARKER)
    sketch.outline(corners, width=4.4, graphite=False)
    return sketch.done()


def _wheel(radius: float, sketch: Sketch) -> Drawing:
    radii = complex(radius, radius)
    sketch.disc(0j, radii, STONE, Pattern.MARKER)
    for spoke in range(3):
        tip = cmath.rect(radius, math.pi * spoke / 3)
        sketch.line(-tip, tip, width=2.4)
    sketch.ring(0j, radii, width=3.2)
    sketch.disc(0j, radii * 0.42, INK)
    sketch.disc(0j, radii * 0.28, WHITE)
    return sketch.done()


def _chevrons(count: int, pitch: float, radius: float) -> list[Drawing]:
    """A row about the origin that points right, from nearly flat to sharp."""
    half, width = 0.55j * radius, (radius * 0.3,) * 2
    return [
        b"".join(
            stroke_mark(straight(x - point + side, x + point), YELLOW, width)
            for x in (pitch * (number - (count - 1) / 2) for number in range(count))
            for side in (half, -half)
        )
        for point in (radius * sharpness for sharpness in (0.04, 0.16, 0.3))
    ]
