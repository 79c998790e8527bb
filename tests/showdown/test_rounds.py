"""How each kind of round is won, drawn and ended."""

from itertools import permutations

import pytest

from hostd.ring import Ring
from hostd.sim.toys.showdown.referee import DEAF_TICKS, HANDLE_AT, HANDLE_TICKS, START, TALLY_TICKS
from hostd.sim.world import World
from protocol.control import Bout
from protocol.vocabulary import NO_SEAT, TICK_RATE, Button, Cause, EventKind, Intent, Mode
from tests.hostd.rig import DOWN, RIGHT, box, of_kind, play, stick
from tests.sample_levels import point
from tests.showdown.rig import (
    FLOOR,
    GOAL,
    SPAWNS,
    SPOTS,
    arena,
    counting,
    handed_over,
    put,
    started,
    winners,
)

GIVE_UP, HOLLER = (stick(0j, False, False, it) for it in (Button.RESPAWN, Button.HOLLER))
TEAMS = (0, 0, 2, 2)


def stage_of(world):
    mark = world.stage.marks.get(world.referee.number)
    return mark.mode if mark else Mode.REST


def spots_shown(world):
    return [SPOTS[it.toy] for it in world.stage.marks.values() if it.toy < len(SPOTS)]


def pull(world, seat, spot, ticks=60):
    """The other seats do nothing."""
    put(world, seat, complex(spot - 60, FLOOR - 26))
    play(world, 8, *[Intent()] * seat, stick(RIGHT))
    return play(world, ticks, *[Intent()] * seat, stick(RIGHT, True))


def test_nobody_can_take_hold_or_give_up_in_the_count():
    world = counting(arena())
    events = play(world, START, stick(DOWN, True, True), GIVE_UP)
    assert [it.kind for it in events] == [EventKind.COUNT] * 3 + [EventKind.GO]
    assert of_kind(play(world, 1, stick(DOWN, True, True)), EventKind.GRAB)


def test_spawns_are_as_drawn_and_so_are_respawns():
    world = started(arena(), spawns=(3, 1, 0, 2))
    play(world, 1, GIVE_UP)
    play(world := handed_over(world), 90)
    assert [round(it.head.at.real) for it in world.party.living.values()] == [SPAWNS[3], SPAWNS[1]]


@pytest.mark.parametrize(("spawns", "seats"), [(2, (0, 1)), (2, (1, 3)), (3, (0, 2, 3))])
def test_a_small_arena_gives_each_a_spawn_of_their_own_and_favours_no_seat(spawns, seats):
    level = arena(spawn=[point(x, FLOOR - 26) for x in SPAWNS[:spawns]], maxPlayers=spawns)
    firsts = []
    for drawn in permutations(range(4)):
        Ring(world := World(level), Bout(seats, spawns=drawn))
        places = [round(world.progress.respawn_point(seat).real) for seat in seats]
        assert sorted(places) == SPAWNS[:spawns]
        firsts.append(places[0])
    assert {firsts.count(x) for x in SPAWNS[:spawns]} == {24 / spawns}


def test_the_first_to_the_goal_wins_a_race_and_a_second_changes_nothing():
    world = started(arena(), 3)
    put(world, 2, GOAL)
    [clear] = of_kind(play(world, 2), EventKind.CLEAR)
    put(world, 0, GOAL + 60)
    assert not of_kind(play(world, 2), EventKind.CLEAR)
    assert (clear.seat, winners(world)) == (2, (2,))


@pytest.mark.parametrize(("sides", "won"), [((0, 1, 2, 3), ()), (TEAMS, (0, 1))])
def test_a_dead_heat_scores_only_if_it_is_of_one_side(sides, won):
    world = started(arena(), 4, sides=sides)
    put(world, 0, GOAL)
    put(world, 1, GOAL + 60)
    [clear] = of_kind(play(world, 1), EventKind.CLEAR)
    assert (winners(world), clear.seat) == (won, 0 if won else NO_SEAT)


def test_a_checkpoint_is_only_for_whoever_has_passed_it():
    world = started(arena(checkpoints=[{"at": point(1500, FLOOR - 26)}]))
    put(world, 1, 1500 + 970j)
    play(world, 1)
    play(world, 90, GIVE_UP, GIVE_UP)
    assert [round(it.head.at.real) for it in world.party.living.values()] == [SPAWNS[0], 1500]


def test_when_time_is_up_a_race_goes_by_checkpoints_and_then_by_distance():
    world = started(arena(parSeconds=2, checkpoints=[{"at": point(1500, FLOOR - 26)}]), 3)
    for seat in (0, 1):
        put(world, seat, 1450 + 100 * seat + 970j)
    put(world, 2, 2500 + 970j)
    play(world, 2 * TICK_RATE - 1)
    assert winners(world) is None
    play(world, 1)
    assert winners(world) == (1,)


def test_one_who_is_between_lives_when_time_is_up_counts_from_where_they_come_back():
    world = started(arena(parSeconds=2, checkpoints=[{"at": point(1500, FLOOR - 26)}]))
    put(world, 0, 1500 + 970j)
    play(world, 2 * TICK_RATE - 5)
    play(world, 5, GIVE_UP)
    assert (list(world.party.living), winners(world)) == ([1], (0,))


def test_the_last_alive_survives_and_nobody_comes_back():
    world = started(arena("survive"), 3)
    play(world, 120, GIVE_UP)
    assert (winners(world), list(world.party.living)) == (None, [1, 2])
    play(world, 1, Intent(), Intent(), GIVE_UP)
    assert winners(world) == (1,)


def test_a_team_survives_with_its_last_member_and_both_score():
    world = started(arena("survive"), 4, sides=TEAMS)
    play(world, 1, GIVE_UP, GIVE_UP, GIVE_UP)
    assert winners(world) == (2, 3)


def test_reaching_the_refuge_wins_nothing_but_a_trial_alone():
    for players, won in ((2, None), (1, (0,))):
        put(world := started(arena("survive"), players), 0, GOAL)
        play(world, 2)
        assert winners(world) == won


def test_the_tide_waits_for_the_start_and_takes_a_statue_like_anyone():
    world = started(
        arena(
            "survive",
            geometry=[box(0, FLOOR, 300, 80), box(300, 900, 2700, 80)],
            spawn=[point(200, FLOOR - 26), *(point(x, 874) for x in SPAWNS[1:])],
        )
    )
    assert world.cast.toys[0].front.at == 1400j
    world.set_frozen(0, True)
    [death] = of_kind(play(world, 9 * TICK_RATE), EventKind.DEATH)
    assert (death.seat, death.detail, winners(world)) == (0, Cause.TIDE, (1,))


def test_a_barrel_is_no_shelter_from_the_tide():
    cannon = {"kind": "popCannon", "id": "gun", "at": point(1500, FLOOR - 40), "angle": -1.5}
    world = started(
        arena(
            "survive",
            geometry=[box(0, FLOOR, 3000, 80), box(2000, 800, 300, 40)],
            props=[cannon | {"power": 900, "cooldownMs": 900, "arc": 1}],
        )
    )
    put(world, 0, 1503 + 920j)
    put(world, 1, 2100 + 770j)
    play(world, 10)
    assert not world.party.living[0].tangible
    play(world, 9 * TICK_RATE)
    assert winners(world) == (1,)


def test_drowning_together_is_a_draw_and_so_is_outlasting_the_clock():
    for changes in ({}, {"hazards": [], "parSeconds": 3}):
        play(world := started(arena("survive", **changes)), 9 * TICK_RATE)
        assert winners(world) == ()


@pytest.mark.parametrize("kind", ["race", "survive", "handle"])
def test_whoever_is_left_by_all_their_rivals_wins(kind):
    world = started(arena(kind))
    world.leave(0)
    play(world, 1)
    assert winners(world) == (1,)


@pytest.mark.parametrize("ticks", [0, START // 2])
def test_so_does_one_whose_rival_goes_before_the_count_or_in_it(ticks):
    play(world := counting(arena(), seats=(0, 1)), ticks)
    world.leave(0)
    play(world, START + 1 - ticks)
    assert winners(world) == (1,)


def test_the_handle_cannot_be_pulled_before_it_appears_or_where_it_is_not():
    world = started(arena("handle"), luck=1)
    pull(world, 0, SPOTS[1])
    play(world, HANDLE_AT - world.clock - 1)
    assert spots_shown(world) == []
    pull(world, 0, SPOTS[0])
    assert (spots_shown(world), winners(world)) == ([SPOTS[1]], None)
    pull(world := handed_over(world), 0, SPOTS[2])
    assert winners(world) is None
    pull(world, 1, SPOTS[1])
    assert winners(world) == (1,)


def test_the_handle_goes_round_its_spots_but_waits_for_anyone_who_is_near():
    world, seen = started(arena("handle"), luck=2), []
    play(world, HANDLE_AT - START)
    for _ in range(2):
        seen += spots_shown(world)
        play(world, HANDLE_TICKS - 30)
        world = handed_over(world)
        play(world, 30)
    assert [*seen, *spots_shown(world)] == [SPOTS[2], SPOTS[0], SPOTS[1]]
    put(world, 0, SPOTS[1] - 500 + 970j)
    play(world, HANDLE_TICKS + 30)
    assert (spots_shown(world), winners(world)) == ([SPOTS[1]], None)


def test_when_time_is_up_the_nearest_to_the_handle_wins():
    play(world := started(arena("handle", parSeconds=6), 3), 6 * TICK_RATE)
    assert winners(world) == (2,)


def test_the_tally_lasts_six_seconds_unless_every_person_skips_it():
    def decided(**terms):
        put(world := started(arena(), 3, **terms), 0, GOAL)
        play(world, 1)
        play(world, DEAF_TICKS - 2, HOLLER, HOLLER, HOLLER)  # a cheer
        play(world, 2)
        return world

    world = decided()
    play(world, TALLY_TICKS - DEAF_TICKS - 1, HOLLER, HOLLER)
    assert stage_of(world) is Mode.RECOVERING
    play(world, 1)
    assert stage_of(world) is Mode.DONE

    world = decided(computers=((2, "easy"),))
    play(world, 1, HOLLER)
    world = handed_over(world)
    assert stage_of(world) is Mode.RECOVERING
    play(world, 1, Intent(), HOLLER)
    assert stage_of(world) is Mode.DONE
