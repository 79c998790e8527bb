"""Both hands on one button: a press shuts the free hand, and its release opens the other."""

import math

from client.input.touch import Touches
from protocol.vocabulary import LEFT, RIGHT

EMPTY_S = 0.7  # a fist that was shut more lately may hold something that is not seen here yet


class OneButton:
    """So a tap swaps hands, and a long press holds two things. A tap opens an empty fist."""

    def __init__(self, shut: tuple[bool, bool], down: bool) -> None:
        self._shut, self._down = list(shut), down
        self._swapped_at = -math.inf
        self._leaving: int | None = None  # the hand that opens when the button comes up

    def follow(self, down: bool, felt: Touches, now: float) -> tuple[bool, bool]:
        """Which hands are shut."""
        shut, pressed, self._down = self._shut, down and not self._down, down
        if pressed:
            fists = [side for side in (LEFT, RIGHT) if shut[side]]
            holding = [side for side in fists if felt[side].holding]
            if holding or (fists and now - self._swapped_at < EMPTY_S):
                shut[:], self._leaving = (True, True), (holding or fists)[0]
            elif fists:
                shut[:] = False, False
            else:
                shut[LEFT if felt[LEFT].in_reach and not felt[RIGHT].in_reach else RIGHT] = True
            self._swapped_at = now
        elif not down and self._leaving is not None:
            shut[self._leaving], self._leaving = False, None
        return shut[LEFT], shut[RIGHT]
