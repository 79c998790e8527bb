"""How often one seat may shout. Its own game keeps to this, and the relay holds it to it."""

from collections import deque

from protocol.rooms import Emote, Gesture

MOST_SHOUTS, WINDOW_S = 6, 5.0


class Breath:
    """It is handed the time. A holler's swells are part of the one shout."""

    def __init__(self, window_s: float = WINDOW_S) -> None:
        self._window_s = window_s
        self._lately: deque[float] = deque(maxlen=MOST_SHOUTS)
        self._next_swell: int | None = None

    def allows(self, emote: Emote, now: float) -> bool:
        lately, hollering = self._lately, emote.gesture is Gesture.HOLLER
        if emote.swell:
            allowed = hollering and emote.swell == self._next_swell
        elif allowed := len(lately) < MOST_SHOUTS or now - lately[0] > self._window_s:
            lately.append(now)
        self._next_swell = emote.swell + 1 if allowed and hollering else None
        return allowed
