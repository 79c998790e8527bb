"""Hands that grip by themselves while the stick is pushed, and go hand over hand along it."""

import math
from dataclasses import dataclass

from client.input.touch import Touch, Touches
from levels.polygons import dot, unit

# How far the free hand is ahead of the one that holds on, along the aim.
FULL_STRIDE = 170.0  # px: nearly all that two arms span while the head is still catching up
LEAST_STRIDE = 60.0  # px: any nearer and it would take the same hold again
PATIENCE_S = 0.4  # spent between the two, after which it takes what it can get
SHY_S = 0.3  # for which a hand that let go or was torn off stays open, to get clear
NEWS_S = 0.4  # for which a resting stick leaves a hand shut: word of a catch may be on its way


@dataclass
class _Hand:
    shut: bool
    holding: bool = False
    was_in_reach: bool = False
    ahead_since: float = math.inf
    shy_until: float = -math.inf


class AutoGrab:
    """The buttons work the other way about: one that is down keeps its hand open."""

    def __init__(self, shut: tuple[bool, bool]) -> None:
        self._hands = (_Hand(shut[0]), _Hand(shut[1]))
        self._pushed_at = -math.inf

    def follow(
        self, aims: tuple[complex, complex], down: tuple[bool, bool], felt: Touches, now: float
    ) -> tuple[bool, bool]:
        """Which hands are shut. With the stick at rest, whatever is held stays held."""
        hands = self._hands
        if any(aims):
            self._pushed_at = now
        for hand, touch, opened in zip(hands, felt, down, strict=True):
            if hand.holding and (opened or not touch.holding):
                hand.shut, hand.shy_until = False, now + SHY_S
            hand.holding = hand.shut and touch.holding and not opened
        for side, (hand, aim) in enumerate(zip(hands, aims, strict=True)):
            touch, other = felt[side], felt[1 - side]
            anchored = hands[1 - side].holding
            lead = dot(touch.at - other.at, unit(aim))
            if hand.holding:
                if aim and anchored and touch.firm and other.firm and lead <= 0:
                    hand.shut = hand.holding = False
            elif aim and not down[side] and now >= hand.shy_until:
                hand.shut = _strides(hand, touch, lead, now) if anchored and other.firm else True
            elif down[side] or now - self._pushed_at > NEWS_S:
                hand.shut = False
            if hand.holding or lead < LEAST_STRIDE:
                hand.ahead_since = math.inf
            hand.was_in_reach = touch.in_reach
        return hands[0].shut, hands[1].shut


def _strides(hand: _Hand, touch: Touch, lead: float, now: float) -> bool:
    if lead < LEAST_STRIDE:
        return False
    hand.ahead_since = min(hand.ahead_since, now)
    slipping_by = hand.was_in_reach and not touch.in_reach  # a late press still catches it
    return hand.shut or slipping_by or lead > FULL_STRIDE or now - hand.ahead_since > PATIENCE_S
