"""Auto-Grab for two thumbs on glass: one that is down reaches and holds, and lifting lets go."""

import math
from dataclasses import dataclass

from client.input.auto_grab import FULL_STRIDE, SHY_S
from client.input.touch import Touch, Touches
from levels.polygons import dot, unit

PULL_FREE = 60.0  # CSS pixels past the stick's rim, and past where the thumb was as the hand caught
REACHING_S = 0.35  # for a hand to get where it is pointed, before it takes what it touches
STILL_S = 0.15  # the same, for a thumb that points nowhere
RESTING_S = 0.2  # against a surface, after which touching it is no catch
CLEAR_S = 0.12  # away from it, after which a grip would no longer count as a late one
LET_GO_S = 0.25  # for a snapshot to show a hand open. A grip seen later was kept through a break.

Overreaches = tuple[float | None, float | None]


@dataclass
class _Hand:
    shut: bool = False
    landed_at: float = math.inf  # its thumb
    opened_at: float = -math.inf
    caught_with: float = math.inf  # the thumb's least overreach since
    near_since: float = math.inf  # of the surface that it was last seen by
    near_at: float = -math.inf

    def open(self, now: float) -> None:
        if self.shut:
            self.opened_at = now
        self.shut, self.landed_at, self.caught_with = False, math.inf, math.inf

    def feel(self, touch: Touch, now: float) -> None:
        if touch.in_reach or touch.holding:
            self.near_since, self.near_at = min(self.near_since, now), now
        elif now - self.near_at > CLEAR_S:
            self.near_since = math.inf


class ThumbGrab:
    def __init__(self) -> None:
        self._hands = (_Hand(), _Hand())

    def follow(
        self, aims: tuple[complex, complex], thumbs: Overreaches, felt: Touches, now: float
    ) -> tuple[bool, bool]:
        """Which hands are shut."""
        for side, (hand, aim, overreach) in enumerate(zip(self._hands, aims, thumbs, strict=True)):
            touch, other = felt[side], felt[1 - side]
            hand.feel(touch, now)
            if overreach is None:
                hand.open(now)
            elif touch.holding and (hand.shut or now - hand.opened_at > LET_GO_S):
                hand.shut, hand.caught_with = True, min(hand.caught_with, overreach)
                if overreach - hand.caught_with > PULL_FREE:
                    hand.open(now)
                    hand.landed_at = now + SHY_S
            elif not hand.shut:
                if hand.landed_at == math.inf:
                    hand.landed_at = now
                anchored = other.holding and other.firm and self._hands[1 - side].shut
                lead = dot(touch.at - other.at, unit(aim)) if anchored else None
                hand.shut = _has_arrived(hand, aim, lead, now)
        return self._hands[0].shut, self._hands[1].shut


def _has_arrived(hand: _Hand, aim: complex, lead: float | None, now: float) -> bool:
    """Shut at once, a hand that lies on the floor could never reach for anything else."""
    if (waited := now - hand.landed_at) > (REACHING_S if aim else STILL_S):
        return True
    if lead is not None:
        return waited >= 0 and lead > FULL_STRIDE
    return waited >= 0 and hand.landed_at - hand.near_since < RESTING_S
