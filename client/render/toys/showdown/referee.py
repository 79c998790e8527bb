"""The referee is never seen, but pencils in the last refuge and crowns the winners."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.sketch import Drawing, Sketch, through
from client.render.spring import pop
from client.render.toys.picture import Easel, Picture, Sight
from levels import rounds, toys
from levels.shapes import Region
from protocol.vocabulary import Mode, SeatState

REFUGE_OPACITY = 0.5
REFUGE_RADIUS, DASHES = 74.0, 12  # px
CROWNING_S = 0.4
CROWN_HEIGHT = 66.0  # px above a head's middle, which clears most hats


def referee(toy: toys.Referee, easel: Easel) -> Picture:
    level = easel.layout.level
    refuge = Region(level.goal.shape).box.centre
    ring, crown = _dashed_ring(easel.sketch()), drawing("showdown", "crown-pencilled", easel.pens)

    def paint_refuge(canvas: Canvas, sight: Sight) -> None:
        canvas.put(ring, refuge, opacity=REFUGE_OPACITY)
        canvas.put(crown, refuge - (REFUGE_RADIUS + 12) * 1j, opacity=REFUGE_OPACITY)

    return Picture(under=paint_refuge if level.arena == "survive" else None, over=_paint_crowns)


def _paint_crowns(canvas: Canvas, sight: Sight) -> None:
    mark, upright = sight.mark, canvas.frame.turn.conjugate()
    if mark.mode not in (Mode.RECOVERING, Mode.DONE):
        return
    grown = pop(mark.amount * rounds.TALLY_S / CROWNING_S)
    for figure in sight.scene.figures:
        if mark.detail >> figure.seat & 1 and figure.state != SeatState.DEAD:
            crown = drawing("showdown", "crown", Pens.of_seat(figure.seat))
            rocked = cmath.rect(grown, 0.12 * math.sin(3 * sight.now))
            canvas.put(crown, figure.head - CROWN_HEIGHT * 1j * upright, upright * rocked)


def _dashed_ring(sketch: Sketch) -> Drawing:
    for dash in range(DASHES):
        turns = ((dash + along) / DASHES for along in (0, 0.3, 0.6))
        arc = [cmath.rect(REFUGE_RADIUS, math.tau * turn) for turn in turns]
        sketch.stroke(through(arc), width=4, grain=0.4)
    return sketch.done()
