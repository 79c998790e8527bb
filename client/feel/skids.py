"""Tells a hand that has skidded off ice or grease from one that was torn from a good hold."""

from collections.abc import Iterable

from client.session.moment import Figure
from levels.schema import Level
from levels.shapes import Region
from protocol.packets import Event
from protocol.vocabulary import HAND_RADIUS, Condition, EventKind

NEAR = 2 * HAND_RADIUS  # px: a hand has begun to move by the time that its grip is said to be lost
GREASED = (Condition.LEFT_GREASED, Condition.RIGHT_GREASED)


class Skids:
    def __init__(self, level: Level) -> None:
        self._ice = [Region(piece.shape) for piece in level.geometry if piece.material == "ice"]

    def is_skid(self, event: Event, figures: Iterable[Figure]) -> bool:
        if event.kind != EventKind.TEAR:
            return False
        coated = GREASED[bool(event.detail)]  # as is any hand that has held grease
        greasy = any(it.seat == event.seat and it.condition & coated for it in figures)
        return greasy or any(ice.touches(event.at, NEAR) for ice in self._ice)
