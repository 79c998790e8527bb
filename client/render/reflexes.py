"""How a player's drawing answers an event. None of it moves the player."""

import cmath
import math
from typing import NamedTuple

from levels.polygons import unit
from protocol.vocabulary import SIDES

MAX_STRETCH, STRETCH_SPEED = 0.35, 5000.0  # the head lengthens by speed / STRETCH_SPEED
SQUASH_S = 0.18
CATCH_UP_S = 0.09  # for a head that was held to get back to where it is
HAND_S = 0.12
TRAIL_S = 0.2
TRAIL_SPEEDS = (850.0, 1400.0)  # px/s: speed lines begin to show, and are full


class Reflex(NamedTuple):
    face: str = ""
    face_s: float = 0.45
    squash: float = 1.0  # of the head's own size, toward what hit it
    hold: float = 0.0  # seconds of hit-stop
    hand: complex = 1 + 1j  # of the mitten's own length and width
    trail: bool = False  # speed lines
    entrance: bool = False  # the player is sketched in


NO_REFLEX = Reflex()


class Reflexes:
    """Each follows from the time since its event, so it is the same at any frame rate."""

    def __init__(self) -> None:
        self.face, self.face_until = "", -math.inf
        self._squashed_at, self._squash, self._squash_way = -math.inf, 1.0, 1j
        self._held_until, self._held = -math.inf, 0j
        self._hands = [(-math.inf, 1 + 1j) for _ in SIDES]
        self._flung_at = -math.inf

    def answer(self, reflex: Reflex, now: float, head: complex, at: complex, side: int) -> None:
        if reflex.face:
            self.pull_face(reflex.face, now + reflex.face_s)
        if reflex.squash != 1:
            self._squashed_at, self._squash = now + reflex.hold, reflex.squash
            self._squash_way = unit(at - head) or 1j
        if reflex.hold and now > self._held_until + CATCH_UP_S:  # or a rattled head would stick
            self._held_until, self._held = now + reflex.hold, head
        if reflex.hand != NO_REFLEX.hand and side in SIDES:
            self._hands[side] = now, reflex.hand
        if reflex.trail:
            self._flung_at = now

    def pull_face(self, face: str, until: float) -> None:
        self.face, self.face_until = face, until

    def head(self, actual: complex, now: float) -> complex:
        """Where to draw it."""
        if (since := now - self._held_until) >= CATCH_UP_S:
            return actual
        return actual + (self._held - actual) * (1 - max(0.0, since) / CATCH_UP_S) ** 2

    def stretch(self, velocity: complex, now: float) -> tuple[complex, float]:
        """A way, and how many times its own size the head is along it."""
        if (since := now - self._squashed_at) < SQUASH_S:
            share = max(0.0, since) / SQUASH_S
            rebound = cmath.rect(1 - share, 1.5 * math.pi * share).real
            return self._squash_way, 1 + (self._squash - 1) * rebound
        speed = abs(velocity)
        return velocity / speed if speed else 1, 1 + min(MAX_STRETCH, speed / STRETCH_SPEED)

    def hand(self, side: int, now: float) -> complex | None:
        """Its length and width as shares of its own, unless it is at rest."""
        began, size = self._hands[side]
        if (share := (now - began) / HAND_S) >= 1:
            return None
        return size + (1 + 1j - size) * share * share

    def trail(self, speed: float, now: float) -> float:
        """How strongly speed lines show. They do not, at or below 0."""
        faint, full = TRAIL_SPEEDS
        flung = 3 - 2 * (now - self._flung_at) / TRAIL_S
        return min(1.0, max(flung, (speed - faint) / (full - faint)))
