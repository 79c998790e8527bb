"""A place ringed in pencil dashes, with a shop bell that rings when it is reached."""

import cmath
import math

from client.render import drawings
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.toys.machines import badges
from client.render.toys.machines.clicks import Click
from client.render.toys.machines.sockets import CLEAR
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.polygons import box_round, edges, rectangle
from protocol.vocabulary import FIRING, MAX_SEATS

RING_S = 1.2  # for which the bell swings
DASH = 30.0  # px
MAX_DASHES = 60  # along a side
TALLY_PITCH = 31.0  # px


def trigger(trigger: props.Trigger, easel: Easel) -> Picture:
    sketch, colour = easel.sketch(), badges.colour_of(easel.layout, trigger.signal)
    corners = rectangle(trigger.at.xy, trigger.size.xy, cmath.rect(1, trigger.angle))
    sketch.fill(corners, colour.faded(0.12))
    for a, b in edges(corners):
        dashes = min(sketch.steps(abs(b - a), DASH), MAX_DASHES)
        for dash in range(dashes):
            start = a + (b - a) * dash / dashes
            sketch.line(start, start + (b - a) * 0.55 / dashes, sketch.ink.faded(0.5), 2.6, 0.4)
    hook = (corners[0] + corners[1]) / 2 + (CLEAR - 10) * 1j
    bell, click = drawings.drawing("machines", "bell", Pens(accent=colour)), Click(easel)
    absent = drawings.drawing("machines", "head", easel.pens._replace(accent=easel.pens.paper))
    heads = [drawings.drawing("machines", "head", Pens.of_seat(seat)) for seat in range(MAX_SEATS)]

    def paint(canvas: Canvas, sight: Sight) -> None:
        age = min(max(sight.now - click.when, 0.0), RING_S)
        canvas.put(bell, hook, cmath.rect(1, 0.7 * (1 - age / RING_S) * math.sin(age * 17)))
        if trigger.requires == "all" and sight.mark.mode not in FIRING:
            present, awaited = sight.mark.detail, sight.mark.detail >> MAX_SEATS
            seats = [seat for seat in range(MAX_SEATS) if awaited >> seat & 1]
            seats = seats or [figure.seat for figure in sight.scene.figures]
            for place, seat in enumerate(seats):
                at = hook + complex((place - (len(seats) - 1) / 2) * TALLY_PITCH, 72)
                here = present >> seat & 1
                canvas.put(heads[seat] if here else absent, at, 1, 1 if here else 0.6)

    return Picture(sketch.done(), paint, box=box_round([hook]).grown(110), hear=click.hear)
