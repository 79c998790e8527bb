"""The little burst of pen strokes when a switch goes on."""

import cmath
import math

from client.render.canvas import Canvas
from client.render.toys.picture import Easel
from protocol.packets import Event

SECONDS = 0.35


class Click:
    def __init__(self, easel: Easel) -> None:
        self._sketch, self._burst = easel.sketch("click"), b""
        self._at, self.when = 0j, -math.inf

    def hear(self, event: Event, now: float) -> None:
        self._at, self.when = event.at, now
        for ray in range(0 if self._burst else 8):
            way = cmath.rect(1, math.tau * (ray + 0.3) / 8)
            self._sketch.line(way * 26, way * (42 if ray % 2 else 36), width=3.4)
        self._burst = self._sketch.done()

    def paint(self, canvas: Canvas, now: float) -> None:
        if 0 <= (age := (now - self.when) / SECONDS) < 1:
            canvas.put(self._burst, self._at, 0.8 + 0.7 * math.sqrt(age), 1 - age**2)
