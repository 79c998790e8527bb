"""What the probes' runs say of a level: tallies, a difficulty and a par time."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median

import msgspec

from hostd.workshop.probes.practice import Study
from hostd.workshop.probes.runs import Death, Run
from hostd.workshop.probes.temperaments import PROBES
from protocol.vocabulary import TICK_RATE

SOLO_PAR, PARTY_PAR = 1.35, 1.5  # times a competent run
SAME_PLACE = 250.0  # px: deaths of one cause this close together are counted as one trouble
# A run's toll is its deaths and its minutes, plus this for not clearing: twice if it got nowhere.
UNCLEARED = 3.0
MOST_DEATHS = 8  # that count toward a toll, or a hazard beside a checkpoint would swamp it
WEIGHTS = {"taught": 0.2, "novice": 0.5, "skilled": 0.3}
MIDDLING_TOLL = 4.0  # which is a difficulty of 5, out of 10


class Trouble(msgspec.Struct):
    cause: str
    at: tuple[int, int]
    deaths: int


class Tally(msgspec.Struct, rename="camel"):
    runs: int
    clears: int
    uncleared_seeds: list[int]
    median_seconds: float | None  # of the clears, as is the next
    best_seconds: float | None
    progress: float  # the mean share of the plan that a run got through
    deaths_per_run: float
    troubles: list[Trouble]
    events_per_minute: dict[str, float]


class Balance(msgspec.Struct, rename="camel"):
    level: str
    plan: str
    players: int
    limit_seconds: int
    route_seconds: float | None  # the solver's
    difficulty: float | None  # None unless every probe that it weighs has played
    par_seconds: float
    suggested_par: int | None
    par_is_a_guess: bool  # the skilled probe had no clear, so it comes from the solver's route
    probes: dict[str, Tally]


def balance(name: str, study: Study, runs: Sequence[Run]) -> Balance:
    level, plan, limit, _ = study.course
    by_probe = {it: own for it in PROBES if (own := [run for run in runs if run.probe == it])}
    competent = competent_ticks(by_probe.get("skilled", []))
    ticks = competent or study.route_ticks
    return Balance(
        name,
        plan.id,
        plan.players,
        limit // TICK_RATE,
        _seconds(study.route_ticks) if study.route_ticks else None,
        difficulty(by_probe) if WEIGHTS.keys() <= by_probe.keys() else None,
        level.par_seconds,
        par(ticks, plan.players) if ticks else None,
        bool(ticks and not competent),
        {probe: _tally(own) for probe, own in by_probe.items()},
    )


def difficulty(by_probe: dict[str, list[Run]]) -> float:
    toll = sum(weight * fmean(map(_toll, by_probe[probe])) for probe, weight in WEIGHTS.items())
    return round(10 * toll / (toll + MIDDLING_TOLL), 1)


def competent_ticks(skilled: Sequence[Run]) -> float | None:
    """The median of the clears with the fewest deaths."""
    clears = [run for run in skilled if run.cleared]
    if not clears:
        return None
    fewest = min(len(run.deaths) for run in clears)
    return median(run.ticks for run in clears if len(run.deaths) == fewest)


def par(ticks: float, players: int) -> int:
    return math.ceil((SOLO_PAR if players == 1 else PARTY_PAR) * ticks / TICK_RATE)


def _toll(run: Run) -> float:
    failure = 0.0 if run.cleared else UNCLEARED * (2 - run.progress)
    return min(len(run.deaths), MOST_DEATHS) + _minutes(run) + failure


def _tally(runs: Sequence[Run]) -> Tally:
    times = [run.ticks for run in runs if run.cleared]
    minutes, events = sum(map(_minutes, runs)), sum((run.events for run in runs), Counter())
    return Tally(
        len(runs),
        len(times),
        [run.seed for run in runs if not run.cleared],
        _seconds(median(times)) if times else None,
        _seconds(min(times)) if times else None,
        round(fmean(run.progress for run in runs), 2),
        round(fmean(len(run.deaths) for run in runs), 2),
        _troubles(death for run in runs for death in run.deaths),
        {kind.name.lower(): round(events[kind] / minutes, 1) for kind in sorted(events)},
    )


def _troubles(deaths: Iterable[Death]) -> list[Trouble]:
    """The worst first."""
    groups: list[list[Death]] = []
    for death in deaths:
        for group in groups:
            if group[0].cause is death.cause and abs(group[0].at - death.at) < SAME_PLACE:
                group.append(death)
                break
        else:
            groups.append([death])
    troubles = []
    for group in sorted(groups, key=len, reverse=True):
        at = sum(death.at for death in group) / len(group)
        cause = group[0].cause.name.lower()
        troubles.append(Trouble(cause, (round(at.real), round(at.imag)), len(group)))
    return troubles


def _minutes(run: Run) -> float:
    return run.ticks / TICK_RATE / 60


def _seconds(ticks: float) -> float:
    return round(ticks / TICK_RATE, 1)
