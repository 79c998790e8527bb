"""What the game's arenas must have. `bumsrush-hostd verify` then replays their playthroughs."""

from collections import Counter
from itertools import combinations

import pytest

from hostd.opponents.atlas import LOST
from hostd.opponents.bearings import Bearings
from hostd.sim.toys.showdown.referee import START
from levels import checks, loader, playthroughs, worlds
from levels.playthroughs.fairness import MOST_SPREAD, spawn_times, spread
from protocol.vocabulary import TICK_RATE, EventKind
from tests.campaign.layouts import ground_of, likeness
from tests.hostd.rig import of_kind, play
from tests.showdown.rig import counting, winners

ARENAS = [loader.load(id_) for id_ in loader.arena_ids()]
every_arena = pytest.mark.parametrize("arena", ARENAS, ids=lambda it: it.id)


def test_each_world_has_seven_on_its_own_paper_with_every_kind_of_round():
    assert [it.id for it in ARENAS] == [f"w{w}-{each}" for w in worlds.WORLDS for each in "abcdefg"]
    for world in worlds.WORLDS:
        own = [it for it in ARENAS if it.world == world and it.id.startswith(f"w{world}")]
        assert Counter(it.arena for it in own) == {"race": 3, "survive": 2, "handle": 2}
        assert {it.palette for it in own} == {loader.load(f"w{world}-01").palette}


def test_no_two_share_a_layout_or_an_idea():
    grounds = {it.id: ground_of(it) for it in ARENAS}
    for (one, its), (other, theirs) in combinations(grounds.items(), 2):
        assert likeness(its, theirs) < 0.8, (one, other)
    assert len({it.author_notes for it in ARENAS} - {None}) == len(ARENAS)


@every_arena
def test_it_has_no_faults_and_is_proved_fair_from_every_spawn(arena):
    assert checks.errors(arena) + checks.warnings(arena) == []
    assert (arena.max_players, len(arena.spawn)) == (4, 4)
    runs = playthroughs.stored(arena, None)
    assert [run.plan for run in runs] == list(playthroughs.heats(arena))
    assert spread(spawn_times(arena, None)) <= MOST_SPREAD


@every_arena
def test_four_can_wait_safely_at_the_start(arena):
    world = counting(arena, 4)
    assert not of_kind(play(world, START + 2 * TICK_RATE), EventKind.DEATH)
    assert winners(world) is None


@every_arena
def test_the_computers_know_a_way_from_every_spawn_before_the_count_is_over(arena):
    bearings = Bearings(arena)
    for _ in range(START):
        bearings.study()
    assert all(way.distance(at.xy) < LOST for way in bearings.ways for at in arena.spawn)
