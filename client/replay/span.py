"""The part of a film that goes into a GIF."""

from typing import NamedTuple

from protocol.vocabulary import TICK_RATE

MAX_GIF_S = 30  # as every frame is held in memory until the last
USUAL_TICKS = 6 * TICK_RATE


class Span(NamedTuple):
    start: float
    end: float


def marked(start: float | None, end: float | None, here: float, length: int, speed: float) -> Span:
    """A lone mark reaches to `here`, if it can. With no mark, it lies round `here`."""
    if start is None:
        lone = end is not None and here < end
        start = here if lone else (here + USUAL_TICKS / 2 if end is None else end) - USUAL_TICKS
        end = start + USUAL_TICKS if end is None else end
    elif end is None:
        end = here if here > start else start + USUAL_TICKS
    start = max(0.0, start)
    return Span(start, min(end, length, start + MAX_GIF_S * TICK_RATE * speed))
