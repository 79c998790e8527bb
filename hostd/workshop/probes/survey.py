"""Sends the probes through levels, on as many cores as it is given, and maps where they went."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import msgspec

from hostd.workshop.probes.practice import Study, study
from hostd.workshop.probes.runs import Run, play
from hostd.workshop.proofs.crew import crew
from levels import loader
from levels.plans import Plan
from levels.schema import Level

# Unless a count is asked for, a level where runs are dear gets fewer seeds, down to a third.
SEEDS = {"idle": 1, "naive": 2, "taught": 4, "novice": 8, "skilled": 4}
CHEAP_RUN = 10_000  # ticks played and pictured in practice, up to which a level gets them all
SHOT = (sys.executable, "-P", "-m", "client", "shot")


class Subject(NamedTuple):
    name: str  # the level's, as it was typed
    level: Level
    plans: Sequence[Plan]


class Sampling(NamedTuple):
    probes: Sequence[str]
    first_seed: int = 0
    seeds: int | None = None
    seconds: int | None = None

    def runs(self, studied: Study) -> Iterator[tuple[str, int]]:
        share = max(1 / 3, min(1.0, CHEAP_RUN / studied.cost))
        for probe in self.probes:
            count = self.seeds or max(1, round(SEEDS[probe] * share))
            for seed in range(1 if probe == "idle" else count):  # idling has no luck in it
                yield probe, self.first_seed + seed


def survey(
    subjects: Sequence[Subject], sampling: Sampling, jobs: int
) -> Iterator[tuple[Study, list[Run]]]:
    """For each subject in turn. The runs are the same however many jobs share them."""
    with crew(jobs) as workers:
        for first in range(0, len(subjects), jobs):
            batch = subjects[first : first + jobs]
            for studied in workers.map(_study, batch, repeat(sampling.seconds)):
                probes, seeds = zip(*sampling.runs(studied), strict=True)
                yield studied, list(workers.map(play, repeat(studied.course), probes, seeds))


def draw_map(name: str, runs: Iterable[Run], out: Path) -> int:
    """Returns the exit status of `bumsrush shot`, which explains its own failures."""
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "probes.jsonl")
        trace.write_bytes(msgspec.json.Encoder().encode_lines(_state_lines(runs)))
        command = (*SHOT, "--trace", trace, "--", name, out)
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode


def _study(subject: Subject, seconds: int | None) -> Study:
    return study(subject.level, loader.path_of(subject.name), subject.plans, seconds)


def _state_lines(runs: Iterable[Run]) -> Iterator[object]:
    for run in runs:
        for clock, seat, head, fatal in run.path:
            state = "dead" if fatal else "alive"
            seats = [{"seat": seat, "head": (head.real, head.imag), "state": state}]
            yield {"clock": clock, "seats": seats}
