"""A timber catapult with a wicker basket, and a roll call of who is aboard."""

import cmath
import math
from functools import cache

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, BROWN, INK, RED, SEATS, STONE, WHITE, WOOD, Colour
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch, through
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.rides.flourishes import Echo, dashed, dial, paint_noise, wheel, written
from client.words import _
from levels import props, rides
from levels.polygons import rectangle, unit
from protocol.vocabulary import MAX_SEATS, Mode

WICKER = Colour.of("#dcb574")
BASKET_DEPTH = 46.0  # px
WEIGHT_REACH = 62.0  # px from the pivot to the counterweight
CALL_SPACING = 40.0  # px between the faces of the roll call


def catapult(prop: props.Catapult, easel: Easel) -> Picture:
    pivot, level, basket = prop.at.xy, cmath.rect(1, prop.angle), rides.basket_of(prop)
    arm = _arm(easel.sketch(), rides.basket_offset(prop))
    frame, shot = _frame(easel.sketch("frame")), Echo()

    def under(canvas: Canvas, sight: Sight) -> None:
        angle, mark = sight.poses[0][1], sight.mark
        if mark.mode is Mode.WARNING:
            angle += 3 * mark.amount * math.sin(sight.scene.seconds * 55) / (prop.length + 100)
        canvas.put(arm, pivot, cmath.rect(1, angle))
        canvas.put(frame, pivot, level)

    def over(canvas: Canvas, sight: Sight) -> None:
        _toy, mode, detail, amount = sight.mark
        paint_noise(canvas, _("twang!"), RED, pivot + 40 - 130j, shot.age(sight.now))
        if mode is Mode.RECOVERING:
            canvas.put(dial(amount, STONE), pivot + 46j * level)
        elif mode in (Mode.ON, Mode.WARNING):
            aboard, others = detail % (1 << MAX_SEATS), detail >> MAX_SEATS
            seats = [seat for seat in range(MAX_SEATS) if (aboard | others) >> seat & 1]
            left = basket - 150j - CALL_SPACING * len(seats) / 2
            for place, seat in enumerate(seats):
                canvas.put(_face(seat, bool(aboard >> seat & 1)), left + CALL_SPACING * place)
            colour = RED if mode is Mode.WARNING else STONE
            canvas.put(dial(amount, colour), left + CALL_SPACING * len(seats) + 6)
            if others:
                call = _("Hold hands!") if mode is Mode.WARNING else _("All aboard!")
                canvas.put(written(call, RED if mode is Mode.WARNING else BLUE, 40), basket - 196j)

    radius = prop.length + 2 * rides.BASKET_WIDTH
    return Picture(_heading(easel.sketch("heading"), prop), under, over, None, radius, shot.hear)


def _heading(sketch: Sketch, prop: props.Catapult) -> Drawing:
    way, colour = cmath.rect(1, prop.heading), sketch.ink.faded(0.45)
    start = rides.basket_of(prop) + way * 130
    dashed(sketch, start, tip := start + way * 130, colour, 3.4)
    for barb in (-20 + 12j, -20 - 12j):
        sketch.line(tip + way * 6, tip + way * barb, colour, 3.4, 0.3)
    return sketch.done()


def _timber(sketch: Sketch, a: complex, b: complex, width: float, colour: Colour) -> None:
    way = unit(b - a)
    corners = rectangle(a - way * 0.5j * width, complex(abs(b - a), width), way)
    sketch.outline(corners, WHITE, 9, grain=0, graphite=False)
    sketch.fill(corners, colour, Pattern.STREAK)
    sketch.outline(corners, width=3.6, graphite=False)


def _arm(sketch: Sketch, basket: complex) -> Drawing:
    """About its pivot."""
    weight = -unit(basket - 30j) * WEIGHT_REACH
    _timber(sketch, weight, basket - 30j, 20, WOOD)
    boulder = [weight + cmath.rect(sketch.luck.uniform(30, 37), it * 0.7) for it in range(9)]
    stationery.cut_out(sketch, boulder)
    sketch.fill(boulder, STONE, Pattern.STIPPLE)
    sketch.outline(boulder, width=4, graphite=False)
    for strap in (-9, 9):
        sketch.line(weight + strap - 31j, weight + strap + 31j, BROWN, 5)
    half = rides.BASKET_WIDTH / 2
    flank = [complex(half + 8, -BASKET_DEPTH), complex(half + 1, -18), half - 12 - 4j, half - 30]
    bowl = [basket + it for it in flank + [-it.conjugate() for it in reversed(flank)]]
    stationery.cut_out(sketch, bowl)
    sketch.fill(bowl, WICKER, Pattern.MARKER)
    for row, depth in enumerate((12, 23, 34)):
        weave = [complex(half * (it / 8 - 1) * 0.94, 3 * (-1) ** (it + row)) for it in range(17)]
        sketch.stroke(through([basket + it - 1j * depth for it in weave]), BROWN, 2.8)
    sketch.outline(bowl, width=4, graphite=False)
    _timber(sketch, bowl[-1] - 4, bowl[0] + 4, 11, WOOD)
    return sketch.done()


def _frame(sketch: Sketch) -> Drawing:
    floor, oak = rides.PIVOT_HEIGHT * 1j, WOOD.toward(BROWN, 0.6)
    for side in (-1, 1):
        _timber(sketch, floor - 24j + side * 46, -8j, 16, oak)
    _timber(sketch, floor - 22j - 78, floor - 22j + 78, 17, oak)
    for side in (-1, 1):
        wheel(sketch, floor - 19j + side * 54, 19, WOOD, 6)
    stationery.pin(sketch, 0j)
    return sketch.done()


@cache
def _face(seat: int, aboard: bool) -> Drawing:
    """A smile for one who is aboard, and an empty ring for one who is waited for."""
    sketch = Sketch(seat)
    sketch.disc(0j, 16 + 16j, SEATS[seat].toward(WHITE, 0.45) if aboard else WHITE)
    sketch.ring(0j, 16 + 16j, INK if aboard else SEATS[seat], 3)
    if aboard:
        for eye in (-5 - 4j, 5 - 4j):
            sketch.disc(eye, 2.2 + 2.6j, INK)
        sketch.stroke(through([-7 + 4j, 9j, 7 + 4j]), INK, 2.6)
    else:
        sketch.text("?", 0j, 28, SEATS[seat])
    return sketch.done()
