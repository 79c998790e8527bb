"""The solver finishes each course with a keyboard's inputs, and fails where it should."""

import math

import pytest

from hostd.sim.world import World
from hostd.workshop.search import search
from protocol.vocabulary import EventKind
from tests.hostd.rig import box
from tests.sample_levels import rect
from tests.workshop.courses import COURSES, FLOOR, banks, course, step

PATIENCE_S = 300  # of processor time: most take under one


def solve(level, seed=0, seconds=PATIENCE_S):
    return search(level, level.plans[0], seconds, seed)


@pytest.mark.parametrize("name", COURSES)
def test_its_inputs_clear_the_course_in_one_unbroken_life(name):
    level = COURSES[name]
    outcome, world = solve(level), World(level)
    for seat in range(level.plans[0].players):
        world.join(seat)
    events = [event.kind for row in outcome.inputs for event in world.step(dict(enumerate(row)))]
    assert events[-1] is EventKind.CLEAR
    assert EventKind.DEATH not in events
    assert world.progress.tally.helps == ()


def test_a_seed_always_finds_the_same_run():
    first, again, other = (solve(COURSES["pegs"], seed).inputs for seed in (1, 1, 2))
    assert first == again != other


def test_it_says_how_far_it_got_and_will_not_use_a_beam():
    hints = [step("go", at=(500, 970))]
    level = course(*banks(900), steps=hints, assistBeams=[rect(600, FLOOR, 900, 20)])
    outcome = search(
        level, level.plans[0], math.inf, report=lambda so_far: so_far.step and so_far.seconds > 1
    )
    assert (outcome.cleared, outcome.step) == (False, 1)
    assert 350 < outcome.heads[0].real < 850
    assert solve(course(*banks(900), box(600, FLOOR, 900, 20), steps=hints)).cleared


def test_a_clear_that_misses_what_the_plan_proves_does_not_count():
    assert not solve(course(proves=["c"]), seconds=0.5).cleared
