"""The outcomes that a soak must have. Each check yields a sentence for each thing wrong."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.soak.record import Record, Score

MOST_GROWTH_MB = 3.0
QUARTERS = 4


class Trend(NamedTuple):
    """Medians of the second quarter and the last. In the first, imports and caches still fill."""

    early_mb: float
    late_mb: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Trend | None":
        if not (quarter := len(samples) // QUARTERS):
            return None
        parts = samples[quarter : 2 * quarter], samples[-quarter:]
        return cls(*(round(statistics.median(part), 1) for part in parts))

    @property
    def growth_mb(self) -> float:
        return round(self.late_mb - self.early_mb, 1)


def judge(record: Record) -> dict[str, list[str]]:
    checks = (crashes, stuck, results, wrap, orphans, memory)
    return {check.__name__: list(check(record)) for check in checks}


def crashes(record: Record) -> Iterator[str]:
    yield from record.crashes
    for room in record.rooms:
        yield from (f"{room.name}: {crash}" for crash in room.crashes)


def stuck(record: Record) -> Iterator[str]:
    return (f"{room.name}: {room.stuck}" for room in record.rooms if room.stuck)


def results(record: Record) -> Iterator[str]:
    copies, stored = Counter(run for run, _ in record.stored), dict(record.stored)
    for room in record.rooms:
        for run in sorted(room.cleared):
            told = room.results.get(run, set())
            if copies[run] != 1:
                yield f"{room.name} cleared run {run}, and it is stored {copies[run]} times"
            elif len(told) > 1:
                yield f"{room.name} was told {len(told)} results for run {run}"
            elif scores := set(map(Score.of, told)) - {stored[run]}:
                yield f"{room.name} was told {scores.pop()} for run {run}, not {stored[run]}"
        for run in sorted(room.listed_twice):
            yield f"{room.name} had run {run} twice among its clears"
        for run in sorted({run for (_, run), count in room.announced.items() if count > 1}):
            yield f"a bot in {room.name} heard the clear of run {run} more than once"
    for run in sorted(set(copies).difference(*(room.cleared for room in record.rooms))):
        yield f"run {run} is stored, and no bot saw it cleared"


def wrap(record: Record) -> Iterator[str]:
    for room in record.rooms:
        yield from (f"{room.name}: {step}" for step in room.steps_back)
        if room.wrap is None:
            yield f"{room.name} never crossed it"
        elif not room.cleared_since_wrap:
            yield f"{room.name} cleared nothing after it"


def orphans(record: Record) -> Iterator[str]:
    return (f"{orphan} outlived every bot" for orphan in record.orphans)


def memory(record: Record) -> Iterator[str]:
    for (_, name), samples in record.memory.items():
        if (trend := Trend.of(samples)) is None:
            yield f"{name} did not last long enough to be measured"
        elif trend.growth_mb > MOST_GROWTH_MB:
            yield f"{name} grew from {trend.early_mb} to {trend.late_mb} MB"
