"""A side's tally: strokes in gates of five, over the pencilled ones that are still to be won."""

from functools import cache

from client.render.canvas import Canvas
from client.render.colours import PENCIL, Colour
from client.render.sketch import Drawing, Sketch

GATE = 5
STEP, GATE_STEP, HEIGHT = 15.0, 84.0, 42.0  # px


def width_of(needed: int) -> float:
    gates, rest = divmod(needed - 1, GATE)
    return gates * GATE_STEP + STEP * min(rest, GATE - 2)


def paint_marks(
    canvas: Canvas, centre: complex, wins: float, needed: int, ink: Colour, scale: float = 1.0
) -> None:
    """The fraction of `wins` is how much of the newest stroke has been drawn."""
    left = centre - scale * width_of(needed) / 2
    for number in range(needed):
        gate, place = divmod(number, GATE)
        start, span = STEP * place - 0.5j * HEIGHT, 1j * HEIGHT - 2
        if place == GATE - 1:
            start, span = -10 + 0.3j * HEIGHT, STEP * 3 + 19 - 0.6j * HEIGHT
        at, drawn = left + scale * (GATE_STEP * gate + start), min(1.0, wins - number)
        if drawn < 1:
            canvas.put(_stroke(span, PENCIL.faded(0.35), 2.2), at, scale)
        if drawn > 0:
            canvas.put(_stroke(span, ink, 6), at, scale * drawn)


@cache
def _stroke(span: complex, ink: Colour, width: float) -> Drawing:
    sketch = Sketch("mark")
    sketch.line(0j, span, ink, width)
    return sketch.done()
