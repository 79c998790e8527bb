"""Whether an arena's spawns are as good as each other, by its stored playthroughs."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from levels import playthroughs, rounds
from levels.schema import Level
from levels.tempo import TICK_RATE

MOST_SPREAD = 0.15  # between the best times from an arena's spawns


def spawn_times(arena: Level, source: Path | None) -> list[list[float]]:
    """In seconds from the end of the count: for each handle, for each spawn."""
    heats, times = playthroughs.heats(arena), dict[int | None, list[float]]()
    for run in playthroughs.stored(arena, source):
        seconds = max(1, run.ticks - rounds.START_S * TICK_RATE) / TICK_RATE
        times.setdefault(heats[run.plan].handle, []).append(seconds)
    return list(times.values())


def spread(times: Iterable[Sequence[float]]) -> float:
    """By how much the worst spawn is slower than the best, for the least fair handle."""
    return max((max(each) / min(each) - 1 for each in times), default=math.nan)
