"""A wrapped gift. Its lid pops off, and its sticker rises, takes a bow and floats away."""

import cmath
import math

from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.stickers import name_slip, sticker, sticker_name
from client.render.toys.picture import Easel, Picture, Sight
from levels import props
from levels.polygons import box_round, rectangle
from protocol.vocabulary import Mode

# Shares of the unwrapping.
POP = 0.06  # it crouches until then
RISE = 0.16
PARTING = 0.14

RISE_HEIGHT = 125.0  # px: clear of the head that found it
FIDGET_S = 2.6  # between the wriggles that catch a passing eye
TWINKLES = 8
EXTENT = 260 + 260j  # px each way


def parcel(prop: props.Parcel, easel: Easel) -> Picture:
    at, turn = prop.at.xy, cmath.rect(1, prop.angle)
    carton, lid, tag, flaps, twinkle = (
        drawing("prizes", name, Pens()) for name in ("carton", "lid", "tag", "flaps", "twinkle")
    )
    backing = easel.sketch()
    stationery.cut_out(backing, rectangle(-27 - 22j, 54 + 49j))
    wrapped, empty = backing.done() + carton + lid, flaps + carton
    prize, name = sticker(prop.parcel_id), name_slip(sticker_name(prop.parcel_id))

    def paint_box(canvas: Canvas, sight: Sight) -> None:
        mode, share, now = sight.mark.mode, sight.mark.amount, sight.now
        if mode == Mode.REST:
            wriggle = 0.13 * math.sin(now * 22) * max(0.0, 1 - now % FIDGET_S / 0.6)
            canvas.put(wrapped, at, turn * cmath.rect(1, wriggle))
            canvas.put(tag, at + (10 - 22j) * turn, turn * cmath.rect(1, 0.15 * math.sin(now * 2)))
            canvas.put(twinkle, at - 40 - 34j, 0.75 + 0.3 * math.sin(now * 3))
        elif mode == Mode.BUSY and share < POP:
            canvas.put(wrapped, at, turn, skew=0.2 * turn * share / POP)
        else:
            canvas.put(empty, at, turn, 1.0 if mode == Mode.BUSY else 0.6)

    def paint_ceremony(canvas: Canvas, sight: Sight) -> None:
        if sight.mark.mode != Mode.BUSY or (age := sight.mark.amount - POP) < 0:
            return
        if (flight := age / 0.4) < 1:
            fading = min(1.0, 3 * (1 - flight))
            thrown = at - (150 + 420j) * flight + 460j * flight**2
            canvas.put(lid, thrown, turn * cmath.rect(1, -5 * flight), fading)
        risen = 1 - (1 - min(1.0, age / RISE)) ** 3
        staying = min(1.0, (1 - sight.mark.amount) / PARTING)
        place = at - 1j * (RISE_HEIGHT * risen + 50 * (1 - staying) ** 2)
        for number in range(TWINKLES):
            way = cmath.rect(1, math.tau * number / TWINKLES + age * 2)
            size = (0.95 + 0.35 * math.sin(age * 20 + number * 2)) * risen
            canvas.put(twinkle, place + way * 78 * risen, size, staying)
        bow = 0.5 * math.sin(age * 26) * math.exp(-7 * age)
        canvas.put(prize, place, cmath.rect(0.3 + 0.95 * risen * staying, bow), staying)
        canvas.put(name, place - 92j, cmath.rect(risen, -0.03), staying)

    return Picture(under=paint_box, over=paint_ceremony, box=box_round([at - EXTENT, at + EXTENT]))
