"""Menu commands, and the auto-repeat of a held direction."""

from enum import Enum, auto
from typing import NamedTuple

REPEAT_DELAY_S = 0.4  # longer than a deliberate tap
REPEAT_INTERVAL_S = 0.12  # slow enough to stop on the wanted row
LONGEST_FRAME_S = 0.1  # a stall counts for no more, or a tap in it would pass for a hold


class MenuAction(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    FULLSCREEN = auto()
    LINK_FIGURES = auto()
    NAME_TAGS = auto()
    ACCEPT = auto()  # an offer that is made while play goes on
    SUBMIT = auto()  # what has been typed
    ERASE = auto()  # a letter, on a pad


class Command(NamedTuple):
    action: MenuAction
    seat: int | None  # None when the device has no seat


DIRECTIONS = {MenuAction.UP: -1j, MenuAction.DOWN: 1j, MenuAction.LEFT: -1, MenuAction.RIGHT: 1}


def nearest_direction(vector: complex) -> MenuAction:
    return min(DIRECTIONS, key=lambda direction: abs(DIRECTIONS[direction] - vector))


class Repeater:
    """Turns one device's held direction into steps through a menu."""

    def __init__(self) -> None:
        self._direction: MenuAction | None = None
        self._wait: float | None = None  # s until it repeats
        self._now = 0.0

    def step(self, direction: MenuAction | None, now: float, in_menu: bool) -> MenuAction | None:
        fresh = direction != self._direction
        if self._wait is not None:
            self._wait -= min(now - self._now, LONGEST_FRAME_S)
        self._direction, self._now = direction, now
        if direction is None or not in_menu:
            # A direction still held from play must not scroll the menu that interrupts it.
            self._wait = None
        elif fresh or (self._wait is not None and self._wait <= 0):
            self._wait = REPEAT_DELAY_S if fresh else REPEAT_INTERVAL_S
            return direction
        return None
