"""What is stuck round the results card: the run's stickers on its left, its prints on its right."""

import cmath
from collections.abc import Sequence

from client.render.canvas import Canvas
from client.render.stickers import name_slip, sticker, sticker_name
from client.screens.playing.polaroids import Print
from client.words import ngettext

FIRST_S, GAP_S, SLIDE_S = 0.3, 0.22, 0.45  # they come one by one, after the card
MOST_STICKERS = 5  # a whole world's
STICKER_X, STICKER_STEP = 570.0, 132.0  # px: over the card's edge
PRINT_X = 1620.0  # px
FEW_PRINTS, MANY_PRINTS = (1.4, 440.0, 0.0), (1.0, 240.0, 110.0)  # scale, step and zigzag in px
MIDDLE_Y = 540.0  # px
OFFSTAGE = 760.0  # px that each slides


def paint_stickers(canvas: Canvas, parcel_ids: Sequence[str], age: float) -> None:
    shown, more = parcel_ids[:MOST_STICKERS], len(parcel_ids) - MOST_STICKERS
    for place, parcel_id in enumerate(shown):
        away = _away(age, place)
        at = complex(STICKER_X - OFFSTAGE * away, _height(place, len(shown), STICKER_STEP))
        name = sticker_name(parcel_id)
        if more > 0 and place == len(shown) - 1:
            text = ngettext("{name}, and {count} more", "{name}, and {count} more", more)
            name = text.format(name=name, count=more)
        canvas.put(name_slip(name, align=1), at - 52 + 6j, cmath.rect(1, -0.03))
        canvas.put(sticker(parcel_id), at, cmath.rect(1.35, 0.14 * (-1) ** place - 4 * away))


def paint_prints(canvas: Canvas, prints: Sequence[Print], age: float, now: float) -> None:
    scale, step, zigzag = FEW_PRINTS if len(prints) <= 2 else MANY_PRINTS
    for place, each in enumerate(prints):
        away, side = _away(age, place), (-1) ** place
        x = PRINT_X - zigzag * side + OFFSTAGE * away
        turn = cmath.rect(scale, 0.05 * side + 0.5 * away)
        each.paint(canvas, complex(x, _height(place, len(prints), step)), turn, now)


def _away(age: float, place: int) -> float:
    arrived = (age - FIRST_S - GAP_S * place) / SLIDE_S
    return (1 - min(max(arrived, 0.0), 1.0)) ** 3


def _height(place: int, count: int, step: float) -> float:
    return MIDDLE_Y + step * (place - (count - 1) / 2)
