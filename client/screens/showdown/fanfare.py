"""How a round opens: its card, and then the count."""

import cmath
import math
from collections.abc import Callable
from functools import cache, partial

from client.render.canvas import Canvas
from client.render.colours import BLUE, GREEN, INK, ORANGE, PENCIL, RED, STICKY, WHITE, Colour
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from client.screens.kit.writing import fitting, heading, slip, taped_card, written
from client.screens.showdown import terms
from client.words import _
from levels import rounds
from levels.schema import Level

CARD, CARD_AT = 900 + 400j, 960 + 430j
SLIDE_S, POP_S, GO_S = 0.22, 0.25, 0.7
NUMERAL_AT = 960 + 380j
INKS = (RED, ORANGE, BLUE)  # of 1, 2 and 3
SPIKES = 11


def paint_fanfare(
    canvas: Canvas, arena: Level, seconds: float, caption: str, match_point: str
) -> None:
    """`seconds` are on the run's clock."""
    if seconds < rounds.CARD_S:
        away = max(0.0, 1 - seconds / SLIDE_S) - max(0.0, 1 - (rounds.CARD_S - seconds) / SLIDE_S)
        _paint_card(canvas, arena, CARD_AT + 1500 * away**3, caption, match_point)
    elif (left := rounds.START_S - seconds) > 0:
        number = math.ceil(left)
        _paint_burst(canvas, str(number), INKS[(number - 1) % len(INKS)], number - left, 1.0)
    elif -left < GO_S:
        _paint_burst(canvas, _("Go!"), GREEN, -left, GO_S)


def calls() -> dict[str, Colour]:
    return {str(number): ink for number, ink in enumerate(INKS, 1)} | {_("Go!"): GREEN}


def sketches() -> list[Callable[[], Drawing]]:
    """For making the count's drawings ahead of it."""
    return [partial(_burst, *call) for call in calls().items()]


def _paint_card(canvas: Canvas, arena: Level, at: complex, caption: str, match_point: str) -> None:
    assert arena.arena
    kind, width = terms.KINDS[arena.arena], CARD.real - 90
    canvas.put(taped_card(CARD, angle=-0.012), at)
    canvas.put(written(caption, 44, PENCIL, width=width), at - 146j)
    canvas.put(heading(_(kind.name), 140, width), at - 58j, cmath.rect(1, -0.02))
    canvas.put(fitting(_(arena.name), 58, width, BLUE, Font.HEADING), at + 66j)
    canvas.put(written(_(kind.rule), 44, width=width), at + 140j)
    if match_point:
        note = slip(760 + 84j, STICKY) + fitting(match_point, 56, 710, RED, Font.HEADING)
        canvas.put(note, at + 236j, cmath.rect(1, 0.025))


def _paint_burst(canvas: Canvas, text: str, ink: Colour, age: float, life: float) -> None:
    turn = cmath.rect(pop(age / POP_S), 0.1 * math.sin(sum(map(ord, text)) * 2))
    canvas.put(_burst(text, ink), NUMERAL_AT, turn, min(1.0, 5 * (life - age)))


@cache
def _burst(text: str, ink: Colour) -> Drawing:
    sketch = Sketch(text)
    corners = [
        cmath.rect(175 if step % 2 else 128, math.pi * step / SPIKES) + sketch.jitter(9)
        for step in range(2 * SPIKES)
    ]
    sketch.fill(corners, ink.toward(WHITE, 0.8), Pattern.MARKER)
    sketch.outline(corners, ink, 6)
    sketch.text(text, -8 + 0j, 230, ink.toward(INK, 0.35), Font.LOGO, width=210)
    return sketch.done()
