"""The first three levels, played on the real simulation by scripts with a keyboard's controls."""

from functools import partial

import msgspec
import pytest

from levels import loader, playthroughs
from levels.values import Point
from protocol.vocabulary import EventKind
from tests.levels import routes
from tests.pilots import Run, from_further_back, hold_and_swap, mash

LEVELS = {id_: loader.load(id_) for id_ in loader.shipped_ids()[:3]}
TRIES = 12  # a script misses a catch now and then, and which catch depends on the CPU


def tries(level, route, *friends):
    for attempt in range(TRIES):
        yield Run(level, *friends, from_further_back(3 * attempt, route)).play(level.par_seconds)


@pytest.mark.parametrize("id_", ["w1-01", "w1-02", "w1-03"])
def test_one_player_can_win_every_objective_and_the_staple_is_a_detour(id_):
    runs = [set(it.proves) for it in playthroughs.stored(LEVELS[id_], None) if it.players == 1]
    assert {"clock", "flawless"} in runs
    assert any("staple" in won for won in runs)


@pytest.mark.parametrize("overlap", [-2, 0, 4])
@pytest.mark.parametrize("ticks", [15, 20, 27, 36, 48])
def test_the_first_level_yields_to_holding_right_and_swapping_hands(ticks, overlap):
    run = Run(LEVELS["w1-01"], hold_and_swap(ticks, overlap)).play(90)
    assert run.cleared
    assert not run.deaths


@pytest.mark.parametrize("rhythms", [(30, 30), (24, 30), (18, 41, 27), (30, 22, 36, 19)])
def test_friends_who_all_hold_right_and_swap_hands_do_not_jam_each_other(rhythms):
    scripts = [hold_and_swap(ticks) for ticks in rhythms]
    run = Run(LEVELS["w1-01"], *scripts).play(90)
    assert run.cleared
    assert not run.deaths


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("seed", range(4))
def test_mashing_keys_cannot_kill_at_the_start_of_the_first_level(seed, players):
    scripts = [mash(4 * seed + seat) for seat in range(players)]
    run = Run(LEVELS["w1-01"], *scripts).play(45)
    assert run.events[EventKind.GRAB]
    assert not run.deaths


@pytest.mark.parametrize(
    ("id_", "fallen_to", "ledge"),
    [
        pytest.param("w1-02", Point(900, 1100), (1450, 1000), id="sand under the awning"),
        pytest.param("w1-02", Point(5250, 1200), (5420, 1200), id="beam by the boat"),
        pytest.param("w1-03", Point(4280, 990), (4450, 830), id="beam in the hold"),
    ],
)
def test_a_fall_that_does_not_kill_has_a_way_out(id_, fallen_to, ledge):
    level = msgspec.structs.replace(LEVELS[id_], spawn=(fallen_to,), par_seconds=15)
    x, y = ledge
    ends = (run.pilots[0] for run in tries(level, partial(routes.clamber_out, x=x, y=y)))
    assert any(end.x > x - 100 and end.y < y for end in ends)


def test_a_friend_does_the_job_of_the_first_rope():
    level = LEVELS["w1-03"]
    props = tuple(prop for prop in level.props if prop.id != "stand-in")
    ropeless = msgspec.structs.replace(level, props=props, par_seconds=15)
    runs = tries(ropeless, routes.climb_the_friend, routes.be_the_rope)
    assert any(run.events[EventKind.CHECKPOINT] for run in runs)
