"""An extra checkpoint: a paper windmill, with a sail in the colour of each seat that has passed."""

import cmath

from client.render.canvas import Canvas
from client.render.colours import SEATS, WHITE, Pens
from client.render.drawings import drawing
from client.render.flags import planted
from client.render.toys.picture import Easel, Picture, Sight
from levels import toys
from levels.polygons import box_round
from protocol.vocabulary import MAX_SEATS

HUB = -98j  # px from its foot
SPIN = 2.6  # rad/s, once anyone has passed
RESTING_ANGLE = 0.3  # rad


def extra_checkpoint(toy: toys.ExtraCheckpoint, easel: Easel) -> Picture:
    foot = planted(toy.at.xy, easel.solids)
    straw, hub = drawing("aids", "straw", easel.pens), drawing("aids", "hub", Pens())
    blank, *sails = (drawing("aids", "sail", Pens(accent=each)) for each in (WHITE, *SEATS))

    def paint(canvas: Canvas, sight: Sight) -> None:
        if not sight.mark.mode:
            return
        passed = [sails[s] for s in range(MAX_SEATS) if sight.mark.detail >> MAX_SEATS + s & 1]
        turn = cmath.rect(1, SPIN * sight.now if passed else RESTING_ANGLE)
        canvas.put(straw, foot)
        for quarter in range(4):
            sail = passed[quarter % len(passed)] if passed else blank
            canvas.put(sail, foot + HUB, turn * 1j**quarter)
        canvas.put(hub, foot + HUB)

    return Picture(under=paint, box=box_round([foot, foot + HUB]).grown(50))
