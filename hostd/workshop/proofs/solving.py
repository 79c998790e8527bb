"""Runs searches on every core: it races seeds on one plan, and shares out many."""

import contextlib
import queue
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, wait
from typing import Any, NamedTuple

from msgspec.structs import replace

from hostd.workshop.proofs import keyframes, replay, tape
from hostd.workshop.proofs.crew import SPAWN, crew
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.toys_used import toys_used
from hostd.workshop.search import REPORT_S, Outcome, search
from hostd.workshop.sparring.heats import best_heat
from levels import rounds
from levels.plans import Plan, Work
from levels.playthroughs.envelope import PlaythroughError
from levels.schema import Level

RESEED = 1_000_003  # added to a seed whose clear could not be made into a playthrough
HEATS = 2  # by a computer player in an arena, before the search is tried
RUN_UP = 300  # ticks before the trouble, from which that clear is searched for again


class Quest(NamedTuple):
    level: Level
    plan: Plan
    old: Playthrough | None = None  # whose inputs are tried before any search


class Finding(NamedTuple):
    run: Playthrough | None
    outcome: Outcome | None  # of the search, if one was needed
    used: dict[str, list[str]]
    seed: int
    seconds: float  # of processor time
    snag: str = ""  # why a clear that was found is of no use


Progress = Callable[[int, Outcome], None]  # told the quest's index

_news: Any = None  # in a worker: a queue to the parent
_called_off: Any = None  # and a flag for each quest


def solve(
    quests: Sequence[Quest], seconds: float, seed: int, jobs: int, progress: Progress
) -> Generator[tuple[int, Finding], None, None]:
    """Each quest's index and finding, as it ends. Its racers share `seconds` between them."""
    racers = max(1, jobs // max(1, len(quests)))
    news, called_off = SPAWN.Queue(), SPAWN.RawArray("b", len(quests))
    with crew(min(jobs, racers * len(quests)), _brief, news, called_off) as workers:
        try:
            races = {
                index: [
                    workers.submit(_pursue, index, quest, seconds / racers, seed + racer)
                    for racer in range(racers)
                ]
                for index, quest in enumerate(quests)
            }
            furthest: dict[int, dict[int, Outcome]] = {index: {} for index in races}
            while races:
                running = [it for race in races.values() for it in race if not it.done()]
                wait(running, REPORT_S, "FIRST_COMPLETED")
                for index in _hear(news, furthest) & races.keys():
                    spent = sum(it.seconds for it in furthest[index].values())
                    progress(
                        index, max(furthest[index].values(), key=_reach)._replace(seconds=spent)
                    )
                for index, race in list(races.items()):
                    called_off[index] = any(it.done() and it.result().run for it in race)
                    if all(it.done() for it in race):
                        yield index, _best(races.pop(index))
        finally:
            called_off[:] = [True] * len(quests)


def _hear(news: Any, furthest: dict[int, dict[int, Outcome]]) -> set[int]:
    """The quests of which there is news."""
    heard = set()
    with contextlib.suppress(queue.Empty):
        while True:
            index, seed, outcome = news.get_nowait()
            furthest[index][seed] = outcome
            heard.add(index)
    return heard


def _reach(outcome: Outcome) -> tuple[bool, int, float]:
    return outcome.cleared, outcome.step, -outcome.remaining


def _best(race: Sequence[Future[Finding]]) -> Finding:
    findings = [it.result() for it in race]
    if runs := [(it.run.label.ticks, at) for at, it in enumerate(findings) if it.run]:
        best = findings[min(runs)[1]]
    else:
        best = max(findings, key=lambda it: _reach(it.outcome) if it.outcome else ())
    return best._replace(seconds=sum(it.seconds for it in findings))


def _brief(news: Any, called_off: Any) -> None:
    global _news, _called_off
    _news, _called_off = news, called_off
    news.cancel_join_thread()  # or news that nobody reads would keep a worker from ending


def _pursue(index: int, quest: Quest, seconds: float, seed: int) -> Finding:
    (level, plan, old), began, racer, snag = quest, time.process_time(), seed, ""

    def spent() -> float:
        return time.process_time() - began

    def report(outcome: Outcome) -> bool:
        _news.put((index, racer, outcome._replace(seconds=spent())))
        return bool(_called_off[index])

    def proved(inputs: tape.Tape, by_hand: bool, outcome: Outcome | None) -> Finding:
        run = keyframes.make(level, plan, inputs, by_hand)
        replay.verify(level, plan, run)
        used = toys_used(keyframes.unbroken(level, run.tape, tape.ticks_of(run.tape)))
        return Finding(run, outcome and outcome._replace(inputs=[]), used, seed, spent())

    if old:
        with contextlib.suppress(PlaythroughError):
            return proved(old.tape, old.label.by_hand, None)
    if level.arena:
        heats = (best_heat(level, seed + heat * RESEED) for heat in range(HEATS))
        for inputs in sorted(filter(None, heats), key=len):
            with contextlib.suppress(PlaythroughError):
                outcome = Outcome(True, [], 0, 0.0, [], spent())
                return proved(tape.of_inputs(inputs), False, outcome)
        steps = tuple(Work(id=handle.id) for handle in rounds.handles_of(level))
        plan = replace(plan, steps=steps)
    starts = [tape.to_inputs(old.tape)] if old and not old.label.by_hand else []
    while True:
        outcome = search(level, plan, seconds - spent(), seed, report, starts)
        if not outcome.cleared or _called_off[index]:
            return Finding(None, outcome, {}, seed, spent(), snag)
        try:
            return proved(tape.of_inputs(outcome.inputs), False, outcome)
        except PlaythroughError as error:
            snag, seed = str(error), seed + RESEED
            sound = error.tick - RUN_UP if isinstance(error, keyframes.TooFineError) else 0
            starts = [outcome.inputs[: max(0, sound)]]
        if spent() >= seconds:
            return Finding(None, outcome, {}, seed, spent(), snag)
