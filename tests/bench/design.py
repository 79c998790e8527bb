"""How the levels and the matches play, by the game's own bots. Seeds make each figure repeat."""

import statistics
from functools import partial

from hostd.workshop.probes import practice, runs
from hostd.workshop.proofs.crew import crew
from hostd.workshop.sparring import bouts
from levels import loader, playthroughs
from levels.playthroughs.fairness import MOST_SPREAD, spawn_times, spread
from protocol.vocabulary import MAX_SEATS, TICK_RATE
from tests.bench.figures import AtLeast

FIRST_LEVEL, NOVICE_S, NOVICES = "w1-01", 90, 100
MATCHES, WORKERS = 4, 2


def measure():
    clears = [
        min(it.ticks for it in playthroughs.stored(level, None)) / TICK_RATE
        for level in map(loader.load, loader.shipped_ids())
    ]
    yield "a level's quickest stored clear: the longest", max(clears), 180, "s"
    yield "  the median", statistics.median(clears), None, "s"
    spreads = [spread(spawn_times(loader.load(it), None)) for it in loader.arena_ids()]
    yield (
        "worst spawn over best, in the least fair arena",
        max(spreads) * 100,
        MOST_SPREAD * 100,
        "%",
    )

    level = loader.load(FIRST_LEVEL)
    course = practice.study(level, None, practice.plans_for(level, 1), NOVICE_S).course
    with crew(WORKERS) as workers:
        cleared = sum(workers.map(partial(_novice_clears, course), range(NOVICES)))
        yield (
            f"novices who clear {FIRST_LEVEL} in {NOVICE_S} s, of {NOVICES}",
            cleared,
            AtLeast(80),
            "",
        )
        minutes = statistics.mean(workers.map(_match_minutes, range(MATCHES)))
    yield (
        f"a match of four medium computers, mean of {MATCHES}: at least",
        minutes,
        AtLeast(8),
        "min",
    )
    yield "  and at most", minutes, 14, "min"


def _novice_clears(course, seed):
    return runs.play(course, "novice", seed).cleared


def _match_minutes(seed):
    _match, rounds = bouts.play_match(["medium"] * MAX_SEATS, seed)
    return sum(it.seconds for it in rounds) / 60
