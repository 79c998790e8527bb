"""Items as scraps cut from white card, which look the same on any paper."""

from functools import cache

from client.render.colours import INK, WHITE, Colour, Pens
from client.render.drawings import drawing
from client.render.sketch import MARK, STROKE, Drawing, stroke_mark
from levels.items import STAPLE

MARGIN = 3.2  # px of card left round the ink
SHADOW_OFFSET = 2 + 2.5j
SHADOW = INK.faded(0.13)


@cache
def cut_out(name: str, book: str = "items") -> Drawing:
    art = drawing(book, name, Pens())
    return _thickened(art, SHADOW, SHADOW_OFFSET) + _thickened(art, WHITE, 0j) + art


def relic_cut_out(look: str) -> Drawing:
    return cut_out(look, "things" if look == STAPLE else "ingredients")


def _thickened(art: Drawing, colour: Colour, offset: complex) -> Drawing:
    strokes = []
    for ax, ay, bx, by, cx, cy, dx, dy, *_, kind, first, last, _seed in (
        mark[:16] for mark in MARK.iter_unpack(art)
    ):
        if kind == STROKE:
            a, b, c, d = (complex(*at) + offset for at in ((ax, ay), (bx, by), (cx, cy), (dx, dy)))
            widths = (first + 2 * MARGIN, last + 2 * MARGIN)
            strokes.append(stroke_mark((a, b, c, d), colour, widths))
    return b"".join(strokes)
