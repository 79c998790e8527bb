"""Finds inputs that play a plan to the goal.

It keeps the best moment found at each place, and tries moves by chance from whichever is nearest
to the goal and least tried. A saved world plays on only nearly as the first would have, so each
gain is played again from the start, and the search goes on from what really happened.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from hostd.workshop.attempt import Attempt, Inputs, Moment
from hostd.workshop.chart import LOST
from hostd.workshop.errands import errands_of
from levels.plans import Plan
from levels.schema import Level

DISTRICT, SPOT = 120, 40  # px: effort is shared out between districts, and then between spots
# Costs, in pixels of the way that remains.
PER_TICK = 0.4  # so that it does not dawdle
IN_MID_AIR = 250.0  # as it may be doomed
PER_VISIT, PER_TRY = 9.0, 25.0  # to a district, and from one moment
GAIN = 450.0  # that is worth playing again from the start
DRIFT = 1.5  # px from the unbroken run, beyond which a moment is stale
PHASES, PHASE_TICKS = 12, 25  # the same spot at another time is another chance
REPORT_S = 0.25
SEALED_S = 1.0  # spent on a place that the chart finds walled off, in case the chart is wrong


class Outcome(NamedTuple):
    """If it did not clear, the rest is of its furthest attempt."""

    cleared: bool
    inputs: Inputs
    step: int  # of the plan, from 0; the goal follows the last
    remaining: float  # px to that step, as crawling
    heads: list[complex]
    seconds: float  # of processor time


@dataclass(slots=True)
class _District:
    spots: dict[Hashable, Moment] = field(default_factory=dict)
    best: float = float("inf")
    visits: int = 0


def search(
    level: Level,
    plan: Plan,
    seconds: float,
    seed: int = 0,
    report: Callable[[Outcome], bool] | None = None,
    head_starts: Sequence[Inputs] = (),
) -> Outcome:
    """The same seed takes the same course. `report` is told often, and stops it with True.

    `head_starts` are earlier searches' inputs, which are kept for as far as they still work.
    """
    began = due = time.process_time()
    hunt = _Hunt(level, plan, seed)
    for inputs in head_starts:
        hunt.retrace(inputs)
    while not hunt.best.cleared and (now := time.process_time()) < began + seconds:
        if report and now >= due:
            due = now + REPORT_S
            if report(_outcome(hunt.best, [], now - began)):
                break
        if hunt.best.remaining >= LOST and now > began + SEALED_S:
            break
        hunt.try_once()
    return _outcome(hunt.best, hunt.best.all_inputs(), time.process_time() - began)


def _outcome(moment: Moment, inputs: Inputs, seconds: float) -> Outcome:
    heads = [character.head.at for character in moment.state.living.values()]
    return Outcome(moment.cleared, inputs, moment.errand, moment.remaining, heads, seconds)


def _cost(moment: Moment) -> float:
    return moment.remaining + PER_TICK * moment.state.clock + IN_MID_AIR * (not moment.steady)


def _standing(moment: Moment) -> tuple[bool, int, float]:
    return moment.cleared, moment.errand, -moment.remaining


class _Hunt:
    def __init__(self, level: Level, plan: Plan, seed: int) -> None:
        self._level, self._plan, self._dice = level, plan, Random(seed)
        self._unbroken = attempt = Attempt.fresh(level, plan, [])
        attempt.errands = self._errands = errands_of(plan, attempt.world.layout)
        self._districts: list[dict[Hashable, _District]] = [{} for _ in self._errands]
        self._stuck = 0  # tries since the last gain
        self.best = attempt.note()  # of the true moments
        self._start, self.best.true = self.best, True
        self._keep(self.best)

    def retrace(self, inputs: Inputs) -> None:
        attempt = Attempt.fresh(self._level, self._plan, self._errands)
        attempt.last = self._start
        for moment in attempt.retrace(inputs):
            self._keep_true(moment)

    def try_once(self) -> None:
        dice = self._dice
        district, start = self._choose()
        district.visits += 1
        start.tries += 1
        self._stuck += 1
        daring = dice.choice((0.05, 0.3, 0.7) if district.visits > 2 else (0.05,))
        attempt, gain = self._unbroken.back_to(start), None
        for moment in attempt.explore(dice, daring, dice.choice((60, 120, 240))):
            self._keep(moment)
            if self._is_gain(moment) and (not gain or _standing(moment) > _standing(gain)):
                gain = moment
        if attempt.last is start:  # it came to nothing at once
            start.tries += 2
        if gain:
            self._confirm(gain)

    def _is_gain(self, moment: Moment) -> bool:
        best = self.best
        if moment.cleared or moment.errand != best.errand:
            return moment.cleared or (moment.errand > best.errand and moment.steady)
        needed = GAIN if self._stuck < 10 else GAIN / 8
        return moment.steady and moment.remaining < best.remaining - needed

    def _choose(self) -> tuple[_District, Moment]:
        dice = self._dice
        while True:
            reached = [each for each in self._districts if each]
            # A step may have been done in a way that leads nowhere.
            while len(reached) > 1 and dice.random() < self._doubt(reached[-1]):
                reached.pop()
            districts = reached[-1]
            key = min(
                districts, key=lambda it: districts[it].best + PER_VISIT * districts[it].visits
            )
            district = districts[key]
            spots = district.spots
            spot = min(spots, key=lambda it: _cost(spots[it]) + PER_TRY * spots[it].tries)
            if not _is_stale(spots[spot]):
                return district, spots[spot]
            del spots[spot]
            if spots:
                district.best = min(map(_cost, spots.values()))
            else:
                del districts[key]

    def _doubt(self, districts: dict[Hashable, _District]) -> float:
        if len(districts) < 4 and not any(
            moment.steady for each in districts.values() for moment in each.spots.values()
        ):
            return 0.7
        return min(0.35, self._stuck / 600)

    def _keep(self, moment: Moment) -> None:
        state = moment.state
        bodies = state.living.values()
        place = tuple((it.head.at.real // DISTRICT, it.head.at.imag // DISTRICT) for it in bodies)
        district = self._districts[moment.errand].setdefault(place, _District())
        spot = (
            tuple(
                (
                    it.head.at.real // SPOT,
                    it.head.at.imag // SPOT,
                    round(it.head.velocity.real / 300),
                    *(arm.grip and arm.grip.piece for arm in it.arms),
                )
                for it in bodies
            ),
            frozenset(mark[:2] for mark in state.marks),
            state.clock // PHASE_TICKS % PHASES,
        )
        held, cost = district.spots.get(spot), _cost(moment)
        if not held or moment.true or cost < _cost(held) or held.stale:
            district.spots[spot] = moment
            if cost < district.best - SPOT:
                district.visits //= 2
            district.best = min(district.best, cost)

    def _keep_true(self, moment: Moment) -> None:
        moment.true = True
        self._keep(moment)
        if (moment.steady or moment.cleared) and _standing(moment) > _standing(self.best):
            self.best, self._stuck = moment, 0

    def _confirm(self, gain: Moment) -> None:
        line = gain.line()
        known = sum(moment.true for moment in line)
        attempt, start = self._unbroken, line[known - 1]
        if attempt.last is not start or attempt.inputs:
            attempt = self._unbroken = Attempt.fresh(self._level, self._plan, self._errands)
            attempt.play(start.all_inputs())
            attempt.last, attempt.inputs = start, []
        for guess in line[known:]:
            attempt.play(guess.inputs)
            # A guess that cleared stopped in mid-beat, so nothing can follow on from it.
            if attempt.failed or (guess.cleared and not attempt.cleared):
                guess.stale = True
                return
            attempt.fingers = guess.fingers
            moment = attempt.note()
            guess.stale = _drift(moment, guess) > DRIFT or guess.cleared
            self._keep_true(moment)
            if moment.cleared:
                return


def _is_stale(moment: Moment | None) -> bool:
    while moment and not moment.true:
        if moment.stale or moment.cleared:
            return True
        moment = moment.before
    return False


def _drift(one: Moment, other: Moment) -> float:
    pairs = zip(one.state.living.values(), other.state.living.values(), strict=True)
    return max(abs(a.head.at - b.head.at) for a, b in pairs)
