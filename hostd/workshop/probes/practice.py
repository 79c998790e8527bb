"""How the probes come to know a level: by the solver's route, and then by a run of their own."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hostd.workshop.attempt import Inputs
from hostd.workshop.probes.foresight import moments_of
from hostd.workshop.probes.lines import Line
from hostd.workshop.probes.memory import Memory
from hostd.workshop.probes.runs import Course, new_party, play
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.search import search
from levels import playthroughs, schema
from levels.plans import Plan
from levels.playthroughs.envelope import PlaythroughError
from levels.schema import Level
from protocol.vocabulary import TICK_RATE

SEARCH_S = 8.0  # of processor time, for a plan with no playthrough that holds
LEAST_LIMIT_S, LIMIT_IN_ROUTES = 120, 4  # a run's time limit, unless one is asked for
PRACTICE_SEED = -1  # which no measured run has


class Study(NamedTuple):
    course: Course
    route_ticks: int | None  # None if no way through is known
    cost: int  # of the practice run, in ticks played and pictured


def plans_for(level: Level, players: int) -> list[Plan]:
    """Those to try, with the most direct first: a detour for a prize is no measure of a level."""
    on_the_way = {
        it.id for it in level.objectives if isinstance(it, schema.Clock | schema.Flawless)
    }
    written = [plan for plan in level.plans if plan.players == players]
    direct = [plan for plan in written if on_the_way.issuperset(plan.proves)]
    shortest = sorted(written, key=lambda plan: len(plan.steps))
    return direct[:1] or [playthroughs.plain_plan(players), *shortest[:1]]


def study(level: Level, source: Path | None, plans: Iterable[Plan], seconds: int | None) -> Study:
    """By the first of the plans that has a way through, or else by the last."""
    for plan in plans:
        route = _stored_route(level, source, plan)
        if route := route or _as_line(level, plan, search(level, plan, SEARCH_S).inputs):
            break
    route_ticks = len(route.rows) if route else None
    ticks = max(LEAST_LIMIT_S * TICK_RATE, LIMIT_IN_ROUTES * (route_ticks or 0))
    memory = Memory([route] if route else [])
    run = play(Course(level, plan, ticks), "skilled", PRACTICE_SEED, memory)
    course = Course(level, plan, seconds * TICK_RATE if seconds else ticks, tuple(memory.lines))
    return Study(course, route_ticks, run.ticks + run.effort)


def _stored_route(level: Level, source: Path | None, plan: Plan) -> Line | None:
    with contextlib.suppress(KeyError, PlaythroughError):
        tape = Playthrough.read(playthroughs.files(level, source)[plan.id]).tape
        if len(tape) == plan.players:
            return _as_line(level, plan, list(zip(*(it.intents() for it in tape), strict=True)))
    return None


def _as_line(level: Level, plan: Plan, inputs: Inputs) -> Line | None:
    """If they clear the level."""
    party = new_party(level, plan)
    *_, end = party.note(), *moments_of(party, inputs)
    return Line.to(end) if end.cleared else None
