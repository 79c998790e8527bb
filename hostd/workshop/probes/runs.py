"""One probe's run at one level, through deaths and fresh starts, to a clear or the time limit."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

from hostd.workshop.attempt import Attempt
from hostd.workshop.errands import Errand, errands_of
from hostd.workshop.fingers import BEAT, Keys
from hostd.workshop.probes import policies
from hostd.workshop.probes.foresight import Foresight, held, pressed
from hostd.workshop.probes.lines import Line, Row
from hostd.workshop.probes.memory import Memory
from hostd.workshop.probes.policies import Policy
from hostd.workshop.probes.temperaments import PRACTISED
from levels.parts import Layout
from levels.plans import Plan
from levels.schema import Level
from protocol.packets import Event
from protocol.vocabulary import REACH, TICK_RATE, Button, Cause, EventKind

# A probe gives up, and starts again, after so much of either without getting any further.
STUCK = 25 * TICK_RATE  # ticks played
FRUITLESS = 30_000  # ticks pictured
EFFORT_PER_TICK = 16  # ticks that it may picture for each of its time limit, which bounds the cost
PATH_EVERY = 12  # ticks
GIVE_UP = Keys(buttons=frozenset({Button.RESPAWN}))


class Course(NamedTuple):
    level: Level
    plan: Plan
    ticks: int  # the time limit
    lines: tuple[Line, ...] = ()  # what a practised player knows of it


class Death(NamedTuple):
    cause: Cause
    at: complex


class Footprint(NamedTuple):
    clock: int
    seat: int
    head: complex
    fatal: bool = False


@dataclass(slots=True)
class Run:
    probe: str
    seed: int
    cleared: bool = False
    ticks: int = 0
    progress: float = 0.0  # the share of the plan that it got through
    effort: int = 0  # ticks pictured
    deaths: list[Death] = field(default_factory=list)
    events: Counter[EventKind] = field(default_factory=Counter)
    path: list[Footprint] = field(default_factory=list)


def new_party(level: Level, plan: Plan) -> Attempt:
    party = Attempt.fresh(level, plan, _errands(level, plan))
    party.lenient = True
    return party


def play(course: Course, probe: str, seed: int, memory: Memory | None = None) -> Run:
    """The same seed gives the same run. What it learns is added to `memory`, if it is given one."""
    run = Run(probe, seed)
    referee = _Referee(new_party(course.level, course.plan), run, memory or Memory(course.lines))
    most_effort = EFFORT_PER_TICK * course.ticks
    while not run.cleared and run.ticks < course.ticks and run.effort < most_effort:
        referee.tick()
    return run


@lru_cache(maxsize=2)
def _errands(level: Level, plan: Plan) -> list[Errand]:
    """Charting a level costs as much as a run does."""
    return errands_of(plan, Layout(level))


class _Referee:
    """Steps the real world, and keeps the party's place in its plan."""

    def __init__(self, party: Attempt, run: Run, memory: Memory) -> None:
        self._party, self._world, self._run = party, party.world, run
        self._dice = dice = Random(f"{run.probe} {run.seed}")
        temperament = PRACTISED.get(run.probe)
        self._foresight = Foresight(party, temperament, memory, dice) if temperament else None
        self._policy: Policy | None = None
        self._checkpoint_errand = 0
        self._lengths: dict[int, float] = {}  # px, of each errand as it began
        self._furthest = (-1, 0.0)  # in this life
        self._gives_up_at = (0, 0)  # the clock and the effort

    def tick(self) -> None:
        party, world, run = self._party, self._world, self._run
        for event in world.step(dict(enumerate(pressed(party, self._keys())))):
            self._hear(event)
        run.ticks, run.effort = world.clock, self._foresight.effort if self._foresight else 0
        if world.clock % PATH_EVERY == 0:
            living = world.party.living.items()
            run.path += (Footprint(world.clock, seat, it.head.at) for seat, it in living)
        if self._policy and world.clock % BEAT == 0 and not run.cleared:
            party.tick_off_errands()
            self._take_stock()

    def _hear(self, event: Event) -> None:
        run = self._run
        run.events[event.kind] += 1
        if event.kind is EventKind.CLEAR:
            run.cleared, run.progress = True, 1.0
        elif event.kind is EventKind.CHECKPOINT and self._policy:
            self._checkpoint_errand = self._party.errand
        elif event.kind is EventKind.DEATH:
            run.deaths.append(Death(Cause(event.detail), event.at))
            run.path.append(Footprint(self._world.clock, event.seat, event.at, fatal=True))
            self._policy = None

    def _keys(self) -> Row:
        party, world = self._party, self._world
        living, seats = world.party.living, len(party.fingers)
        if len(living) < seats:
            return tuple(keys if it in living else Keys() for it, keys in enumerate(held(party)))
        if self._policy is None:
            party.errand, party.since = self._checkpoint_errand, world.clock
            self._policy, self._furthest = self._begin(), (-1, 0.0)
            self._take_stock()
        clock, effort = self._gives_up_at
        if (world.clock > clock or self._run.effort > effort) and self._run.probe != "idle":
            return (GIVE_UP,) * seats
        return next(self._policy)

    def _begin(self) -> Policy:
        if self._foresight:
            return policies.practised(self._party, self._dice, self._foresight)
        return policies.UNPRACTISED[self._run.probe](self._party, self._dice)

    def _take_stock(self) -> None:
        party, run = self._party, self._run
        errand = party.errands[party.errand]
        remaining = errand.remaining(self._world)
        if (standing := (party.errand, -remaining // REACH)) > self._furthest:
            waiting = round(getattr(errand.step, "seconds", 0) * TICK_RATE)
            self._furthest = standing
            self._gives_up_at = self._world.clock + STUCK + waiting, run.effort + FRUITLESS
            length = self._lengths.setdefault(party.errand, max(remaining, REACH))
            done = party.errand + max(0.0, 1 - remaining / length)
            run.progress = max(run.progress, done / len(party.errands))
