"""A protractor with a plumb line, and the desk that shows round a sheet as it turns."""

import cmath
import math

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import CARD, INK, ORANGE, SHADOW, WHITE
from client.render.sketch import Drawing, Sketch, straight, stroke_mark, through
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.set_pieces.desk import timber
from client.render.toys.set_pieces.signs import art, numbers_of, paint_sign
from levels import props
from levels.polygons import edges, rectangle, unit
from levels.schema import Bounds
from protocol.vocabulary import Mode

RADIUS = 92.0  # px
DESK_WIDTH = 4000.0  # px round the sheet: more than any view overhangs it
SWAY = 0.16  # rad that the plumb line shakes by, in the tell


def tilt(prop: props.Tilt, easel: Easel) -> Picture:
    at = prop.at.xy
    first = easel.number == numbers_of(easel.layout, prop.kind)[0]
    desk = _desk(easel.sketch("desk"), easel.layout.level.bounds) if first else b""
    pin = easel.sketch("pin")
    stationery.pin(pin, 0j)
    pinhead = pin.done()

    def under(canvas: Canvas, sight: Sight) -> None:
        canvas.put(desk)
        shaking = sight.mark.mode in (Mode.WARNING, Mode.BUSY, Mode.RECOVERING)
        sway = SWAY if sight.mark.mode is Mode.WARNING else SWAY / 5 * shaking
        swing = cmath.rect(1, sway * math.sin(sight.scene.seconds * 9))
        canvas.put(art("plumb"), at, swing / canvas.frame.turn)
        canvas.put(pinhead, at)

    def over(canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode is Mode.WARNING:
            turned = math.remainder(sight.poses[0][1] - prop.angle - prop.turn, math.tau)
            going_back = abs(turned) < 1e-3 and abs(math.remainder(prop.turn, math.tau)) > 1e-2
            paint_sign(
                canvas, art("turning"), sight.mark.amount, flip=(prop.turn < 0) != going_back
            )

    return Picture(_protractor(easel.sketch(), at, prop.turn), under, over)


def _protractor(sketch: Sketch, at: complex, turn: float) -> Drawing:
    """The wedge that the plumb line will cross is coloured in."""

    def rim(angle: float, radius: float = RADIUS) -> complex:
        return at + cmath.rect(radius, math.pi / 2 + angle)

    span = math.pi / 2 if abs(turn) < math.pi / 2 else math.pi
    face = [rim(span * step / 12) for step in range(-12, 13 if span < math.pi else 12)]
    if span < math.pi:
        face += [face[-1] - 20j, face[0] - 20j]
    stationery.cut_out(sketch, face)
    sketch.fill(face, CARD)
    sweep = -max(-6.2, min(6.2, turn))
    if abs(sweep) > 0.01:
        wedge = [at, *(rim(sweep * step / 16, RADIUS - 4) for step in range(17))]
        sketch.fill(wedge, ORANGE.toward(WHITE, 0.45))
        sketch.line(at, wedge[-1], ORANGE, 3)
    for step in range(1 - round(span / math.pi * 18), round(span / math.pi * 18)):
        angle, length = step * math.pi / 18, 9 if step % 3 else 18
        sketch.line(rim(angle, RADIUS - length), rim(angle, RADIUS - 2), INK, 2.2)
    sketch.stroke(through([rim(span * step / 6, RADIUS * 0.45) for step in range(-6, 7)]), INK, 1.8)
    sketch.outline(face, INK, 3.2, graphite=False)
    return sketch.done()


def _desk(sketch: Sketch, bounds: Bounds) -> Drawing:
    sheet = rectangle(complex(bounds.x, bounds.y), complex(bounds.w, bounds.h))
    for a, b in edges(sheet):
        along = unit(b - a)
        out, end = along * -1j, b + along * DESK_WIDTH
        sketch.add(timber([a, end, end + out * DESK_WIDTH, a + out * DESK_WIDTH]))
    for a, b in edges(sheet):
        out = unit(b - a) * -1j
        for width in (5, 12):
            sketch.fill([a, b, b + out * width, a + out * width], SHADOW.toward(INK, 0.15))
        sketch.add(stroke_mark(straight(a, b), CARD, (4, 4)))  # a fill's own edge is jagged
    return sketch.done()
