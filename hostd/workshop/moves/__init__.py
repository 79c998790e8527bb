"""What a bot can do with its keys, each with some luck in it.

A move is a generator that looks at its player and yields the keys for the next beat.
"""

from hostd.workshop.moves.bot import TOUCH, Bot, Move
from hostd.workshop.moves.chain import heave
from hostd.workshop.moves.choice import travel
from hostd.workshop.moves.flight import fling
from hostd.workshop.moves.handwork import DROP, USE, keep, seize, tap

__all__ = [
    "DROP",
    "TOUCH",
    "USE",
    "Bot",
    "Move",
    "fling",
    "heave",
    "keep",
    "seize",
    "tap",
    "travel",
]
