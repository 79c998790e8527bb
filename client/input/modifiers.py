"""The mouse's buttons and the modifier keys, in words that need no window."""

from enum import Enum, auto
from typing import NamedTuple


class Click(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Held(NamedTuple):
    shift: bool = False
    control: bool = False  # Command, on a Mac
    alt: bool = False
    space: bool = False
