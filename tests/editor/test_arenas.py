"""The editor makes, opens and proves arenas."""

import itertools

import pytest

from client import shelf
from client.editor import inspector, recasting
from client.editor.manuscript import Manuscript, level_of
from client.editor.pointer import Pointer
from client.editor.proving import ArenaProof
from client.editor.trial import starting_at
from client.editor.workbench import Workbench
from levels import checks, loader, playthroughs, rounds
from levels.shapes import Region
from tests.editor.desk import Desk
from tests.editor.test_proving import wait
from tests.sample_levels import point, rect, solid, yard

ARENAS = recasting.KINDS[1:]


def desk_at(manuscript):
    return Desk(Pointer(Workbench(manuscript)))


@pytest.mark.parametrize("kinds", list(itertools.permutations(recasting.KINDS, 2)), ids="-".join)
def test_each_switch_passes_every_check_and_is_one_step_to_undo(kinds):
    desk = desk_at(manuscript := Manuscript.new())
    desk.enter("arena", kinds[0])
    before = manuscript.document
    desk.enter("arena", kinds[1])
    assert (manuscript.level.arena or "level") == kinds[1]
    assert manuscript.faults == []
    assert len(rounds.handles_of(manuscript.level)) == 3 * (kinds[1] == "handle")
    assert len(manuscript.level.hazards) == (kinds[1] == "survive")
    desk.bench.undo()
    assert manuscript.document == before


@pytest.mark.parametrize("kind", ARENAS)
@pytest.mark.parametrize("id_", ["w1-02", "w4-05", "w7-03"])
def test_a_campaign_level_becomes_a_playable_arena_and_gets_its_objectives_back(id_, kind):
    desk = desk_at(manuscript := Manuscript.open(id_))
    level = manuscript.level
    desk.enter("arena", kind)
    assert loader.parse(manuscript.content, id_).arena == kind
    assert not {"objectives", "plans"} & {row.where[0] for row in inspector.rows(desk.bench)}
    desk.enter("arena", "level")
    back = manuscript.level
    assert (back.objectives, back.plans, back.props) == (level.objectives, level.plans, level.props)


def test_spawns_are_added_clear_of_a_wall_and_handles_stand_on_the_ground():
    floor, wall = rect(0, 1000, 3000, 80), rect(0, 0, 160, 1000)
    document = yard(spawn=[point(200, 972)], geometry=[solid(floor), solid(wall)])
    desk = desk_at(manuscript := Manuscript(document))
    desk.enter("arena", "handle")
    arena = manuscript.level
    assert manuscript.faults == []
    assert len(set(arena.spawn)) == 4
    assert not any(Region(arena.geometry[1].shape).touches(it.xy, 20) for it in arena.spawn)
    assert {it.at.y for it in rounds.handles_of(arena)} == {1000}
    assert checks.errors(level_of(starting_at(manuscript.document, 900 + 900j))) == []


def test_an_arenas_fault_leads_to_its_culprit():
    desk = desk_at(manuscript := Manuscript.new())
    where = desk.place("handle", 1200 + 1008j)
    [fault] = manuscript.faults
    assert fault.fatal
    assert fault.where == f"$.props[{where[1]}]"


def test_one_of_the_games_arenas_opens_as_its_own_and_can_become_a_level():
    id_ = loader.arena_ids()[0]
    desk = desk_at(manuscript := Manuscript.open(id_))
    assert manuscript.shipped
    assert shelf.is_shipped(manuscript.level)
    assert shelf.slug(id_) == f"my-{id_}"
    desk.enter("arena", "level")
    assert not shelf.is_shipped(manuscript.level)
    assert not any(fault.fatal for fault in manuscript.faults)


def race(*xs, floor=3000):
    goal = {"shape": rect(1500, 880, 100, 120), "requires": "any"}
    spawns = [point(x, 972) for x in xs]
    ground = [solid(rect(0, 1000, floor, 80))]
    return yard(arena="race", objectives=[], spawn=spawns, maxPlayers=2, goal=goal, geometry=ground)


@pytest.mark.parametrize(("second", "fair"), [(220, True), (1000, False)])
def test_a_proof_times_each_spawn_and_says_whether_they_are_even(tmp_path, second, fair):
    manuscript = Manuscript(race(200, second))
    manuscript.save(file := tmp_path / "dash.json")
    proof = ArenaProof(manuscript, None)
    wait(lambda: proof.succeeded is not None)
    assert proof.succeeded == fair, proof.status
    assert [path[0].real for path in proof.paths] == pytest.approx([200, second], abs=1)
    assert len(proof.details) == 1
    assert [it.plan for it in playthroughs.stored(manuscript.level, file)] == ["spawn-1", "spawn-2"]


def test_a_proof_of_an_arena_that_cannot_be_won_shows_how_far_it_got():
    document = race(200, floor=400) | {"parSeconds": 1, "maxPlayers": 1}
    proof = ArenaProof(Manuscript(document), None, seconds=1)
    wait(lambda: proof.succeeded is not None)
    assert not proof.succeeded
    assert proof.paths, proof.status
    assert proof.details == ()
