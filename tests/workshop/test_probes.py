"""The probes clear what a player could, and suffer more where a level forgives less."""

import functools
import json
import subprocess
import sys

import pytest
from PIL import Image

from hostd.sim.world import World
from hostd.workshop.probes import figures, practice
from hostd.workshop.probes.runs import Course, Death, Run, play
from hostd.workshop.proofs import fair_play, tape
from levels import loader
from protocol.vocabulary import TICK_RATE, Cause, EventKind
from tests.hostd.rig import box
from tests.workshop.courses import COURSES, FLOOR, banks, course

FIRST = loader.load("w1-01")


@functools.cache
def learnt(level, seconds=None):
    plans = practice.plans_for(level, level.plans[0].players)
    return practice.study(level, None, plans, seconds).course


def runs(level, probe, seeds, seconds=None):
    return (play(learnt(level, seconds), probe, seed) for seed in range(seeds))


def balance(*arguments):
    command = [sys.executable, "-m", "hostd", "balance", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.fixture
def gap_file(tmp_path):
    path = tmp_path / "gap.json"
    path.write_text(json.dumps(loader.to_document(course(*banks(200)))))
    return path


def test_the_novice_clears_the_first_level_in_ninety_seconds_four_times_in_five():
    assert sum(run.cleared for run in runs(FIRST, "novice", 10, 90)) >= 8


def test_the_idle_probe_touches_nothing_and_never_gives_up():
    [run] = runs(FIRST, "idle", 1, 90)
    assert (run.cleared, run.ticks) == (False, 90 * TICK_RATE)
    assert set(run.events) <= {EventKind.IMPACT}


def test_a_wider_gap_kills_more_novices():
    narrow, wide = (
        sum(len(run.deaths) for run in runs(course(*banks(gap)), "novice", 8)) for gap in (120, 380)
    )
    assert narrow < wide


@pytest.mark.parametrize("name", ["timed door", "cannon", "catapult", "lasers and saws"])
def test_the_skilled_probe_copes_with_toys(name):
    assert any(run.cleared for run in runs(COURSES[name], "skilled", 4))


def test_a_probe_that_is_walled_in_gives_up_and_tries_again():
    level = course(box(0, FLOOR, 2000, 80), box(600, 0, 100, FLOOR, "nogrip"), box(0, 0, 60, FLOOR))
    run = play(Course(level, level.plans[0], 70 * TICK_RATE), "naive", 0)
    assert not run.cleared
    assert [death.cause for death in run.deaths] == [Cause.GAVE_UP] * 2


@pytest.mark.parametrize("probe", ["naive", "taught", "novice", "skilled"])
def test_a_run_is_one_unbroken_game_on_a_keyboard(probe, monkeypatch):
    level, worlds, step = course(*banks(200)), {}, World.step
    known = learnt(level, 30)

    def noting(world, intents):
        worlds.setdefault(world, []).append(tuple(intents.values()))
        return step(world, intents)

    monkeypatch.setattr(World, "step", noting)
    run = play(known, probe, 0)
    inputs = max(worlds.values(), key=len)
    fair_play.check_keyboard(tape.of_inputs(inputs))
    again = World(level)
    again.join(0)
    for row in inputs:
        step(again, dict(enumerate(row)))
    tally = again.progress.tally
    assert (again.clock, tally.deaths) == (run.ticks, len(run.deaths))
    assert (tally.cleared_at is not None) == run.cleared


def test_par_comes_from_the_clears_with_the_fewest_deaths():
    fall = [Death(Cause.VOID, 0j)]
    skilled = [
        Run("skilled", 0, True, 20 * TICK_RATE),
        Run("skilled", 1, True, 60 * TICK_RATE, deaths=fall),
        Run("skilled", 2, False, 120 * TICK_RATE),
    ]
    ticks = figures.competent_ticks(skilled)
    assert [figures.par(ticks, players) for players in (1, 2)] == [27, 30]
    assert figures.competent_ticks(skilled[2:]) is None


def test_deaths_and_failures_each_raise_the_difficulty():
    def of(**how):
        return figures.difficulty({it: [Run(it, 0, ticks=3600, **how)] for it in figures.WEIGHTS})

    fall = [Death(Cause.VOID, 0j)]
    assert of(cleared=True) < of(cleared=True, deaths=fall) < of(progress=0.9) < of(progress=0.1)


def test_the_figures_are_the_same_however_many_cores_share_the_runs(gap_file):
    one, two = (balance(gap_file, "--json", "--seeds", 2, "--jobs", jobs) for jobs in (1, 2))
    assert one.stdout == two.stdout
    found = json.loads(one.stdout)
    assert 0 < found["difficulty"] < 10
    assert found["suggestedPar"] > found["probes"]["skilled"]["bestSeconds"]
    assert found["probes"]["idle"]["clears"] == 0


@pytest.mark.needs("libegl1", "libegl-mesa0")
def test_the_map_is_drawn_beside_the_table(gap_file, tmp_path):
    picture = tmp_path / "map.png"
    result = balance(gap_file, "--probe", "taught", "--seeds", 2, "--jobs", 1, "--map", picture)
    assert result.returncode == 0, result.stderr
    assert "taught" in result.stdout
    with Image.open(picture) as image:
        assert image.width > image.height > 1000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "nowhere"),
        (["w1-01", "--plan", "scenic"], "solo"),
        (["w1-01", "--seeds", 0], "--seeds"),
        (["--map", "both.png", "w1-01", "w1-02"], "one LEVEL"),
        (["w1-01", "--map", "missing/map.png"], "folder"),
    ],
)
def test_bad_input_is_refused_by_its_cause(arguments, cause):
    result = balance(*arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
