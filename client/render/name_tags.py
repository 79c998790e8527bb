"""Players' names over their heads, each with its seat's mark."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from client.render import costume, lettering, stationery
from client.render.canvas import Canvas
from client.render.colours import INK, SEATS, WHITE, Pens
from client.render.drawings import Placing, book, sketched
from client.render.sketch import Drawing, Sketch
from client.session.moment import Figure
from protocol.outfits import PLAIN, Outfit

TEXT_SIZE, TEXT_WIDTH, HEIGHT = 26.0, 170.0, 32.0  # px on the stage, whatever the zoom
MARK_ROOM, MARK_SCALE = 30.0, 1.9
ON_THE_FOREHEAD = -18j  # where the cast's book draws a mark
HAIR = 14.0  # px


def paint_name_tags(
    canvas: Canvas, figures: Iterable[Figure], names: Mapping[int, str], worn: Mapping[int, Outfit]
) -> None:
    """Tags that would overlap are stacked, in the order of their seats."""
    scale = lettering.enlarged(TEXT_SIZE) / TEXT_SIZE / canvas.frame.zoom
    placed: list[tuple[complex, float]] = []
    for figure in figures:
        if not (name := names.get(figure.seat)):
            continue
        picture, width = _tag(figure.seat, name)
        top = _top(worn.get(figure.seat, PLAIN))
        at = figure.head + 1j * (top - HAIR - HEIGHT / 2 * scale)
        for other, other_width in placed:
            gap = (at - other) / scale
            if abs(gap.real) < (width + other_width) / 2 and abs(gap.imag) < HEIGHT:
                at = complex(at.real, other.imag - (HEIGHT + 2) * scale)
        placed.append((at, width))
        placed.sort(key=lambda tag: -tag[0].imag)
        canvas.put(picture, at, scale, 0.92)


@lru_cache(maxsize=16)
def _top(outfit: Outfit) -> float:
    return costume.top_and_bottom(outfit.known())[0]


@lru_cache(maxsize=16)
def _tag(seat: int, name: str) -> tuple[Drawing, float]:
    sketch, ink = Sketch(seat), SEATS[seat].toward(INK, 0.35)
    width = min(TEXT_WIDTH, lettering.measure(name, TEXT_SIZE)) + MARK_ROOM + 12
    stationery.card(sketch, 0j, complex(width, HEIGHT), 0, WHITE)
    sketch.text(name, MARK_ROOM - width / 2 - 1j, TEXT_SIZE, ink, align=0, width=TEXT_WIDTH)
    at = MARK_ROOM / 2 + 1 - width / 2 - ON_THE_FOREHEAD * MARK_SCALE
    mark = sketched(book("cast")[f"mark-{seat}"], "", Pens(ink=ink), Placing.turned(at, MARK_SCALE))
    return sketch.done() + mark, width
