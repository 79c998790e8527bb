"""Lets a part of the HUD fade while something that matters is behind it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from client.render.canvas import Canvas
from levels.polygons import Box

FADED = 0.25
FADE_S = 0.3
LINGER_S = 0.7  # after it is clear, so that a head which swings in and out makes no flicker


class Shy:
    def __init__(self, area: Box) -> None:
        """`area` is on the stage, with a head's margin."""
        self._area, self._opacity = area, 1.0
        self._covered_at = self._painted_at = -1e9

    @contextmanager
    def over(self, canvas: Canvas, points: Sequence[complex], now: float) -> Iterator[None]:
        if any(map(self._area.holds, points)):
            self._covered_at = now
        step = (now - self._painted_at) / FADE_S * (-1 if now - self._covered_at < LINGER_S else 1)
        self._opacity, self._painted_at = min(1.0, max(FADED, self._opacity + step)), now
        usual, canvas.opacity = canvas.opacity, canvas.opacity * self._opacity
        yield
        canvas.opacity = usual
