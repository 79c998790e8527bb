"""A relay, as a rebus on an index card: this badge and that one make a third."""

import cmath
import math
from itertools import pairwise

from client.render import drawings, stationery
from client.render.canvas import Canvas
from client.render.colours import INK, Pens
from client.render.sketch import Sketch
from client.render.toys.machines import badges
from client.render.toys.machines.sockets import RELAY_PITCH, relay_sockets
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.polygons import box_round

HEIGHT = 62.0  # px
DIAL = 21.0  # px, as the stopwatch is drawn
SLICES = 24  # of the dial, each put while that much time is left


def relay(relay: props.SignalRelay, easel: Easel) -> Picture:
    colour, middle = badges.colour_of(easel.layout, relay.out), relay.at.xy
    places = [socket.at for socket in relay_sockets(relay)]
    sketch, pens = Sketch(relay.id), Pens(accent=colour)
    stationery.card(sketch, 0j, complex(len(places) * RELAY_PITCH - 6, HEIGHT), -0.02)
    card = sketch.done()
    between = "and" if relay.op == "and" else "or"
    signs = [
        (drawings.drawing("machines", between, pens), (a + b) / 2) for a, b in pairwise(places[:-1])
    ]
    if len(places) > 1:
        name = "not" if relay.op == "not" else "then"
        signs.append((drawings.drawing("machines", name, pens), places[-1] - RELAY_PITCH / 2))
    watch, dial = drawings.drawing("machines", "stopwatch", pens), middle - (HEIGHT / 2 + 22) * 1j
    wedge, hand = Sketch(relay.id), Sketch(relay.id)
    rim = -1j * (DIAL - 2)
    wedge.fill([0j, rim, rim * cmath.rect(1, math.tau / SLICES * 1.1)], colour)
    hand.line(0j, rim * 0.9, INK, 3.2)
    hand.disc(0j, 2.8 + 2.8j, INK)
    slice_, pointer = wedge.done(), hand.done()
    turns = [cmath.rect(1, math.tau * number / SLICES) for number in range(SLICES)]

    def paint(canvas: Canvas, sight: Sight) -> None:
        if relay.delay_ms:
            canvas.put(watch, dial)
            for turn in turns[: round(sight.mark.amount * SLICES)]:
                canvas.put(slice_, dial, turn)
            canvas.put(pointer, dial, cmath.rect(1, math.tau * sight.mark.amount))
        canvas.put(card, middle)
        for sign, at in signs:
            canvas.put(sign, at)

    return Picture(under=paint, box=box_round(places).grown(100))
