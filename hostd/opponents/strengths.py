"""How good each computer is. All three have the same body and the same keys."""

from typing import NamedTuple

from protocol.control import Strength


class Skill(NamedTuple):
    pause: tuple[int, int]  # ticks, least and most, between one hold and reaching for the next
    stride: float  # px nearer the target, for which it takes a hold on the way to a better one
    reaction: tuple[int, int]  # ticks before it sets off, or sees that the handle has moved
    heed: float  # odds that it looks before it passes a saw, a laser or a crusher
    fumbles: float  # odds that it lets a moment to leap go by
    spite: float  # odds, twice a second, that it takes hold of a rival who is in reach


SKILLS: dict[Strength, Skill] = {
    "easy": Skill((14, 32), 70, (30, 60), heed=0.7, fumbles=0.5, spite=0.15),
    "medium": Skill((4, 14), 110, (15, 32), heed=0.9, fumbles=0.2, spite=0.3),
    "hard": Skill((0, 0), 150, (6, 14), heed=1.0, fumbles=0.0, spite=0.45),
}
