"""The poses that an outline can ask for, and how well a player fits one.

Places are in px from the outline's anchor. For a solo pose that is the centre of the head.
"""

import cmath
from typing import NamedTuple

from levels.props import PoseOutline

Hands = tuple[complex, complex]

# Where a stick's eight directions put a hand at full reach, by the compass.
N, E, S, W = -118j, 118 + 0j, 118j, -118 + 0j
NE, SE, SW, NW = 83 - 83j, 83 + 83j, -83 + 83j, -83 - 83j
MIRRORED = "-mirrored"  # ends the id of a lopsided pose that faces the other way


class Stance(NamedTuple):
    """One player's part in a pose."""

    head: complex
    hands: Hands
    grips: int  # how many of the hands, from the first, hold something
    stick: complex  # the way to push it, once they do

    def fit(self, head: complex, hands: Hands, tolerance: float) -> tuple[bool, bool, bool]:
        """Whether its head is filled, and each of its hands. Either hand may go in either."""
        first, second = self.hands
        filled = max(
            [
                (abs(one - first) <= tolerance, abs(other - second) <= tolerance)
                for one, other in (hands, hands[::-1])
            ],
            key=sum,
        )
        return abs(head - self.head) <= tolerance, *filled


Pose = tuple[Stance, ...]


def _stance(one: complex, other: complex, grips: int, stick: complex, head: complex = 0j) -> Stance:
    """The hands are given from the head."""
    return Stance(head, (head + one, head + other), grips, stick / abs(stick))


def _free(way: complex, head: complex = 0j) -> Stance:
    return _stance(way, way, 0, way, head)


def _straight(way: complex, head: complex = 0j) -> Stance:
    """With one hand holding on, a stick draws the whole player into a line."""
    return _stance(-way, way, 1, way, head)


def _mirrored(pose: Pose) -> Pose:
    def flip(point: complex) -> complex:
        return -point.conjugate()

    return tuple(
        Stance(flip(head), (flip(one), flip(other)), grips, flip(stick))
        for head, (one, other), grips, stick in pose
    )


_EVEN: dict[str, Pose] = {
    "candle": (_free(N),),
    "liberty": (_straight(N),),
    "plumb-line": (_straight(S),),
    "lollipop": (_stance(S, S, 2, N),),
    "conker": (_stance(N, N, 2, S),),
    "handstand": (_stance(SW, SE, 2, N),),
    "victory": (_stance(NW, NE, 2, S),),
    "scarecrow": (_stance(W + 14j, E + 14j, 2, N),),
    "high-five": (_free(NE, -93), _free(NW, 93)),
    "daisy-chain": (_stance(N, S, 1, S), _stance(N, S, 1, S, 2 * S)),
    "crossed-swords": (_straight(NE, -60), _straight(NW, 60)),
    "ta-da": (_free(NW, -160), _straight(N, -102j), _free(NE, 160)),
    "pyramid": (
        _stance(SW, SW, 2, NE, -83),
        _stance(SE, SE, 2, NW, 83),
        _stance(SW, SE, 2, N, N),
    ),
    "sunrise": (_free(W, -120), _free(NW, -40), _free(NE, 40), _free(E, 120)),
}
_LOPSIDED: dict[str, Pose] = {
    "sleepwalker": (_free(E),),
    "stargazer": (_free(NE),),
    "flag": (_straight(E),),
    "disco": (_straight(NE),),
    "swan-dive": (_straight(SE),),
    "windsock": (_stance(W, W, 2, E),),
    "figurehead": (_stance(SW, SW, 2, NE),),
    "water-ski": (_stance(NW, NW, 2, SE),),
    "archer": (_stance(NW, SW, 2, E),),
    "nine-o-clock": (_stance(N, W, 2, SE),),
    "teapot": (_stance(S, W, 2, NE),),
    "chorus-line": tuple(_straight(NE, head) for head in (-195, -65, 65, 195)),
}
POSES = _EVEN | _LOPSIDED | {name + MIRRORED: _mirrored(it) for name, it in _LOPSIDED.items()}
STAND_IN = POSES["candle"]


def placed(outline: PoseOutline) -> Pose:
    """Its pose, where it is on the page."""
    at, turn = outline.at.xy, cmath.rect(1, outline.angle)
    return tuple(
        Stance(at + head * turn, (at + one * turn, at + other * turn), grips, stick * turn)
        for head, (one, other), grips, stick in POSES.get(outline.pose_id, STAND_IN)
    )
