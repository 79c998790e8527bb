"""What a soak keeps of all that the bots print. The checks read nothing else."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from client.bot_lines import Details
from client.drill.checks import steps_back
from client.drill.record import Frame
from protocol.control import Result


class Score(NamedTuple):
    """As much of a result as is compared with the database's row."""

    level_id: str
    ticks: int
    deaths: int

    @classmethod
    def of(cls, result: Result) -> "Score":
        return cls(result.level_id, result.ticks, result.deaths)


@dataclass
class Diary:
    """One room's. Snapshots are boiled down as they come, so that a long soak stays small."""

    name: str
    kills: int = 0
    joins: int = 0
    leaves: int = 0
    cleared: set[str] = field(default_factory=set)  # the runs that any bot saw cleared
    results: dict[str, set[Result]] = field(default_factory=lambda: defaultdict(set))
    announced: Counter[tuple[int, str]] = field(default_factory=Counter)  # by bot's pid and run
    listed_twice: set[str] = field(default_factory=set)  # among the room's clears
    wrap: tuple[int, int] | None = None  # the ticks that a bot saw on each side of it
    cleared_by_wrap: int = 0
    steps_back: list[str] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    stuck: str | None = None

    @property
    def cleared_since_wrap(self) -> int:
        return len(self.cleared) - self.cleared_by_wrap if self.wrap else 0

    def add_frames(self, name: str, pid: int, last: Frame | None, fresh: Sequence[Frame]) -> None:
        """`last` is the one before these, from the same bot."""
        frames = [last, *fresh] if last else fresh
        self.steps_back += (backwards := list(steps_back(name, frames)))
        for one, other in itertools.pairwise(frames):
            if other.tick < one.tick and not (backwards or self.wrap):
                self.wrap, self.cleared_by_wrap = (one.tick, other.tick), len(self.cleared)
        for frame in fresh:
            if frame.phase == "cleared":
                self.cleared.add(frame.run)
            self.announced.update((pid, frame.run) for it in frame.events if it.kind == "clear")

    def add_details(self, fresh: Iterable[Details]) -> None:
        for details in fresh:
            self.cleared.update(details.clears)
            self.listed_twice.update(it for it in details.clears if details.clears.count(it) > 1)
            if result := details.result:
                self.cleared.add(result.run_id)
                self.results[result.run_id].add(result)


@dataclass
class Record:
    seed: int
    seconds: float = 0.0  # that it lasted, with every room in play
    rooms: list[Diary] = field(default_factory=list)
    stored: list[tuple[str, Score]] = field(default_factory=list)  # each row, with its run's id
    # Resident megabytes, sampled evenly, of each process that is there throughout: by kind and name
    memory: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    processes: int = 0  # that were seen, all told
    orphans: list[str] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)  # besides each room's
