"""The small drawings that rides share: a noise in writing, a dial, a wheel and a dashed line."""

import cmath
import math
from functools import lru_cache

from client.render.canvas import Canvas
from client.render.colours import INK, WHITE, Colour
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.spring import pop
from protocol.packets import Event

NOISE_S = 0.7  # that a written noise stays; none starts again sooner, so that none flashes
DIAL_STEPS = 24
DIAL_RADIUS = 17.0  # px


class Echo:
    """The last event that a picture heard."""

    def __init__(self, gap: float = 0.0) -> None:
        self.at, self.speed, self._when, self._gap = 0j, 0.0, -math.inf, gap

    def hear(self, event: Event, now: float) -> None:
        if self.age(now) >= self._gap:
            self.at, self.speed, self._when = event.at, event.speed, now

    def age(self, now: float) -> float:
        return abs(now - self._when)


@lru_cache(maxsize=32)
def written(text: str, colour: Colour, size: float = 48.0) -> Drawing:
    sketch = Sketch()
    for rim in (2 + 2j, -1.5 - 1.5j):
        sketch.text(text, rim, size, WHITE, Font.HEADING)
    sketch.text(text, 0j, size, colour, Font.HEADING)
    return sketch.done()


def paint_noise(canvas: Canvas, text: str, colour: Colour, at: complex, age: float) -> None:
    if (share := age / NOISE_S) < 1:
        turn = cmath.rect(pop(share * 4), -0.15)
        canvas.put(written(text, colour), at - 24j * share, turn, min(1.0, 3 * (1 - share)))


def dial(amount: float, colour: Colour) -> Drawing:
    """A clock face that fills."""
    return _dial(round(amount * DIAL_STEPS), colour)


@lru_cache(maxsize=8 * DIAL_STEPS)
def _dial(steps: int, colour: Colour) -> Drawing:
    sketch, radii = Sketch(), DIAL_RADIUS * (1 + 1j)
    sketch.disc(0j, radii, WHITE)
    rim = [-1j * cmath.rect(DIAL_RADIUS, math.tau * it / DIAL_STEPS) for it in range(steps + 1)]
    for step in range(steps):
        sketch.fill([0j, rim[step], rim[step + 1]], colour)
    sketch.line(0j, rim[-1], width=2.6)
    sketch.ring(0j, radii, width=3)
    return sketch.done()


def wheel(sketch: Sketch, hub: complex, radius: float, colour: Colour, spokes: int) -> None:
    radii = radius * (1 + 1j)
    sketch.disc(hub, radii * 1.1, WHITE)
    sketch.disc(hub, radii, colour, Pattern.MARKER)
    sketch.disc(hub, radii * 0.72, colour.toward(WHITE, 0.7))
    for spoke in range(spokes):
        sketch.line(hub, hub + cmath.rect(radius * 0.72, math.tau * spoke / spokes + 0.3), INK, 2.8)
    sketch.ring(hub, radii * 0.72, INK, 2.4)
    sketch.ring(hub, radii, width=3.8)


def dashed(sketch: Sketch, a: complex, b: complex, colour: Colour, width: float = 2.6) -> None:
    dashes = min(sketch.steps(abs(b - a), 22), 60)
    for dash in range(dashes if a != b else 0):
        start = a + (b - a) * (dash + 0.2) / dashes
        sketch.line(start, start + (b - a) * 0.6 / dashes, colour, width, 0.3)
