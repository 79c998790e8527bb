"""A big push button, under a row of as many heads as it takes to press it."""

import cmath
import math

from client.render import drawings
from client.render.canvas import Canvas
from client.render.colours import INK, STONE, WHITE, Colour, Pens
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.toys.machines import badges
from client.render.toys.machines.clicks import Click
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.polygons import box_round, rectangle
from protocol.vocabulary import FIRING, MAX_SEATS, PLAYER_MASS

RISE = 15.0  # px that the cap stands proud of the solid, until it is pressed
PRESSED = 0.25  # of that, which still shows
TALLY_HEIGHT = 96.0  # px: above a head that is on it
TALLY_PITCH = 31.0  # px


def button(button: props.Button, easel: Easel) -> Picture:
    at, size, turn = button.at.xy, button.size.xy, cmath.rect(1, button.angle)
    colour, width = badges.colour_of(easel.layout, button.signal), size.real
    cap, base = _cap(width, Sketch(button.id), colour), _base(button)
    players = max(1, math.ceil(button.min_mass / PLAYER_MASS - 1e-6))
    count, doodle = (players, "head") if players <= MAX_SEATS else (1, "weight")
    wanted = drawings.drawing("machines", doodle, easel.pens._replace(accent=easel.pens.paper))
    given = drawings.drawing("machines", doodle, Pens(accent=colour))
    middle = at + complex(width / 2, -TALLY_HEIGHT) * turn
    places = [middle + (place - (count - 1) / 2) * TALLY_PITCH * turn for place in range(count)]
    click = Click(easel)

    def paint(canvas: Canvas, sight: Sight) -> None:
        on = sight.mark.mode in FIRING
        height = PRESSED if on else 1 - 0.45 * sight.mark.amount
        canvas.put(cap, at, turn * (1 + height) / 2, skew=turn * (1 - height) / 2)
        canvas.put(base, at, turn)
        there = count * (1.0 if on else sight.mark.amount)
        for number, place in enumerate(places):
            canvas.put(wanted, place, opacity=0.6)
            if (share := min(there - number, 1.0)) > 0.05:  # more than a mark's rounding
                canvas.put(given, place, share)
        click.paint(canvas, sight.now)

    box = box_round(rectangle(at, size, turn)).grown(TALLY_HEIGHT + 50)
    return Picture(under=paint, box=box, hear=click.hear)


def _cap(width: float, sketch: Sketch, colour: Colour) -> Drawing:
    inset = min(8.0, width / 8)
    half = [complex(inset, 0), complex(1.2 * inset, -0.65 * RISE), complex(2.4 * inset, -RISE)]
    corners = half + [width - corner.conjugate() for corner in reversed(half)]
    sketch.outline(corners, WHITE, 8, grain=0, graphite=False)
    sketch.fill(corners, colour, Pattern.MARKER)
    sketch.outline(corners, width=3.4, graphite=False)
    sketch.line(complex(3 * inset, -0.55 * RISE), complex(width * 0.42, -0.58 * RISE), WHITE, 3.2)
    return sketch.done()


def _base(button: props.Button) -> Drawing:
    """One that latches has teeth, as a latching lever has."""
    sketch, (width, height) = Sketch(button.id), (button.size.x, button.size.y)
    corners = rectangle(0j, button.size.xy)
    sketch.fill(corners, STONE, Pattern.MARKER)
    sketch.outline(corners, width=3.6, graphite=False)
    for x in (min(10, width / 4), width - min(10, width / 4)):
        sketch.disc(complex(x, height / 2), 2.6 + 2.6j, INK)
    teeth, depth = min(sketch.steps(width * 0.6, 13), 40), min(height * 0.3, 5)
    for tooth in range(teeth if button.latching else 0):
        pitch = width * 0.6 / teeth
        root = complex(width * 0.2 + tooth * pitch, height / 2 + depth)
        sketch.fill([root, root + pitch - 2j * depth, root + pitch], INK)
    return sketch.done()
