"""What a profile's progress comes to in the campaign."""

from functools import cache
from typing import NamedTuple

from levels import loader, stock
from levels.records import record_key
from levels.schema import Level
from protocol.progress import Clear, Progress

OBJECTIVES_A_LEVEL = 3


class Standing(NamedTuple):
    """In one level, over every size of party and every edit."""

    objectives: frozenset[str]
    pawed: bool  # Inkblot helped every time
    flawless: bool


class Career:
    def __init__(self, progress: Progress) -> None:
        self.progress, self.totals = progress, progress.totals
        self.parcels = progress.parcels & stock.PARCELS
        self.levels: dict[str, Standing] = {}  # that have been cleared, by id
        for clear in progress.clears:
            if clear.level_id in campaign():
                won, pawed, flawless = self.levels.get(clear.level_id, (frozenset(), True, False))
                self.levels[clear.level_id] = Standing(
                    won | clear.objectives, pawed and clear.pawed, flawless or clear.flawless
                )

    def cleared(self, world: int | None = None) -> int:
        return len(self._in(world))

    def objectives(self, world: int | None = None) -> int:
        return sum(min(OBJECTIVES_A_LEVEL, len(it.objectives)) for it in self._in(world))

    def records(self, level: Level) -> dict[int, Clear]:
        """By the number of players, in the level as it is now. It may be a custom one."""
        key, ids = record_key(level), (level.id, "")
        ours = (it for it in self.progress.clears if it.level_key == key and it.level_id in ids)
        return {clear.players: clear for clear in ours}

    def _in(self, world: int | None) -> list[Standing]:
        prefix = f"w{world}-" if world else ""
        return [it for id_, it in self.levels.items() if id_.startswith(prefix)]


@cache
def campaign() -> frozenset[str]:
    return frozenset(loader.shipped_ids())
