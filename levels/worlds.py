"""The campaign's shape: its worlds, and what opens each."""

from collections.abc import Collection

from levels import loader

WORLDS = range(1, 9)
CLEARS_TO_OPEN = 7  # of a world's nine, as that many can be played alone


def ids_in(world: int) -> list[str]:
    return [id_ for id_ in loader.shipped_ids() if id_.startswith(f"w{world}-")]


def clears_wanted(world: int, cleared: Collection[str]) -> int:
    """How many more levels of the world before it must be cleared. With none, it is open."""
    if world == WORLDS[0] or any(id_ in cleared for id_ in ids_in(world)):
        return 0  # a clear in a friend's room opens the world that it was in
    return max(0, CLEARS_TO_OPEN - sum(id_ in cleared for id_ in ids_in(world - 1)))
