"""What every level of the campaign must have. `bumsrush-hostd verify` then proves its plans."""

import pytest
from msgspec.structs import replace

from levels import checks, loader, playthroughs
from protocol.vocabulary import TICK_RATE, EventKind
from tests.pilots import Run, idle

TEAM_GATES = (7, 8)
GAUNTLET = 8

every_level = pytest.mark.parametrize("level", loader.shipped_ids(), indirect=True)


@pytest.fixture
def level(request):
    return loader.load(request.param)


def of_kind(level, kind):
    return [prop for prop in level.props if prop.kind == kind]


@every_level
def test_it_has_no_faults_and_fills_its_role(level):
    assert checks.errors(level) + checks.warnings(level) == []
    assert level.id == f"w{level.world}-{level.index:02}"
    assert (level.min_players, level.max_players) == (2 if level.index in TEAM_GATES else 1, 4)
    assert (level.music, len(level.spawn)) == (f"w{level.world}", 4)
    assert level.author_notes
    assert of_kind(level, "rescueDrone")
    assert level.assist_beams or level.index == 1
    assert sum(not it.optional for it in level.checkpoints) >= 3 or level.index != GAUNTLET


@every_level
def test_its_plans_cover_a_clear_its_objectives_and_its_parcel(level):
    first = level.plans[0]
    prizes = {it.id for it in level.objectives} | {it.parcel_id for it in of_kind(level, "parcel")}
    assert first.players == level.min_players
    assert first.uses or level.id == "w1-01"
    assert {prize for plan in level.plans for prize in plan.proves} == prizes
    runs = playthroughs.stored(level, None)
    assert [run.plan for run in runs] == [plan.id for plan in level.plans]
    assert 30 <= level.par_seconds / (1.35 if level.min_players == 1 else 1.5) <= 180
    assert runs[0].ticks <= level.par_seconds * TICK_RATE


@every_level
def test_four_can_wait_safely_at_the_start(level):
    run = Run(level, *[idle] * 4).play(5)
    assert not run.deaths
    assert not run.events[EventKind.ARRIVE]
    for pilot, spawn in zip(run.pilots, level.spawn, strict=True):
        assert abs(pilot.head - spawn.xy) < 40


@every_level
def test_every_checkpoint_has_room_for_four(level):
    calm = tuple(hazard for hazard in level.hazards if hazard.kind != "tide")  # which gives way
    for checkpoint in level.checkpoints:
        run = Run(replace(level, spawn=(checkpoint.at,), hazards=calm), *[idle] * 4).play(2)
        assert not run.deaths, checkpoint
        assert all(abs(pilot.head - checkpoint.at.xy) < 220 for pilot in run.pilots), checkpoint
