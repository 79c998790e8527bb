"""A holler is heard as its button goes down, and swells for as long as it stays down."""

from typing import NamedTuple

from protocol.rooms import MAX_SWELL, Gesture

SWELL_S = 0.4  # for each size: longer than any tap


class Shout(NamedTuple):
    seat: int
    gesture: Gesture
    swell: int = 0


class Holler:
    def __init__(self, now: float) -> None:
        self._began, self._swell = now, 0

    def swells(self, now: float) -> range:
        """The sizes that it has reached since it was last asked."""
        was, self._swell = self._swell, min(MAX_SWELL, int((now - self._began) / SWELL_S))
        return range(was + 1, self._swell + 1)
