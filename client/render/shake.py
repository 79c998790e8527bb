"""Shakes the camera, and nothing else: never the HUD, the aim or the simulation."""

import math

from levels.framing import Frame

MOST = 14.0  # px on the stage, however much happens at once
DECAY = 2.6  # of the most, each second
ACROSS, DOWN = 61.0, 79.0  # rad/s: slow enough for 30 frames a second to show


class Shake:
    """It follows from the time since the last jolt, so it is the same at any frame rate."""

    def __init__(self) -> None:
        self._force, self._jolted_at = 0.0, -math.inf

    def jolt(self, force: float, now: float) -> None:
        """A `force` of 1 is the most."""
        self._force, self._jolted_at = min(1.0, self._left(now) + force), now

    def shaken(self, frame: Frame, now: float, share: float) -> Frame:
        if not (reach := self._left(now) ** 2 * share * MOST):
            return frame
        age = now - self._jolted_at
        sway = complex(0.6 * math.sin(ACROSS * age), 0.8 * math.cos(DOWN * age))
        return frame._replace(centre=frame.centre + sway * reach / (frame.zoom * frame.turn))

    def _left(self, now: float) -> float:
        return max(0.0, self._force - DECAY * max(0.0, now - self._jolted_at))
