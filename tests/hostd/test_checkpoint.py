"""With no usable state, a run resumes from what a snapshot shows."""

import pytest

from hostd.sim import saved
from hostd.sim.world import World
from protocol.vocabulary import TICK_RATE, EventKind, Phase
from tests.hostd.rig import HOLD_LEFT, of_kind, open_level, play, playground, relic
from tests.hostd.test_party import GIVE_UP, IN_GOAL, OBJECTIVES, carry_to, seated
from tests.hostd.test_saved import reloaded, shown
from tests.sample_levels import point, rect


def progress(world):
    return shown(world)._replace(seats=(), bodies=())


def half_way(**changes):
    world = seated(
        2,
        objectives=OBJECTIVES,
        checkpoints=[{"at": point(1500, 974)}],
        props=[relic(100, 100)],
        **changes,
    )
    carry_to(world, 0, 1500 + 974j)
    play(world, 2 * TICK_RATE, GIVE_UP)
    return world


def test_the_party_returns_to_its_checkpoint_with_its_progress():
    world = half_way()
    resumed = saved.from_checkpoint(World(world.level), shown(world))
    assert shown(resumed).seats == ()
    assert progress(resumed) == progress(world)
    assert (shown(resumed).deaths, shown(resumed).forfeited) == (1, 0b10)
    [joined] = resumed.join(1)
    assert joined.at == pytest.approx(1500 + 974j)


def test_an_objective_that_was_lost_to_an_assist_beam_stays_lost():
    world = half_way(assistBeams=[rect(900, 500, 200, 20)])
    carry_to(world, 0, 1000 + 530j)
    play(world, 1, HOLD_LEFT)
    assert shown(saved.from_checkpoint(World(world.level), shown(world))).forfeited == 0b11


def test_a_cleared_level_stays_cleared_and_says_nothing():
    world = half_way()
    for seat in range(2):
        carry_to(world, seat, IN_GOAL - 60 * seat)
    resumed = saved.from_checkpoint(World(world.level), shown(world))
    assert progress(resumed) == progress(world)
    assert (shown(resumed).phase, shown(resumed).scored) == (Phase.CLEARED, 0b01)
    assert reloaded(resumed).progress.tally.cleared_by == (0, 1)
    resumed.join(0)
    assert not of_kind(carry_to(resumed, 0, IN_GOAL), EventKind.CLEAR)


def test_platforms_are_where_the_clock_puts_them():
    world = World(playground())
    play(world, 100)
    resumed = saved.from_checkpoint(World(world.level), shown(world))
    for each in (world, resumed):
        play(each, 1)
    was, now = (each.cast.toys[4].bodies[0] for each in (world, resumed))
    assert (now.at, now.velocity) == pytest.approx((was.at, was.velocity))


@pytest.mark.parametrize(
    "changes",
    [
        {"checkpoint": 2},
        {"clock": -1},
        {"clock": 2**70},
        {"deaths": -1},
        {"scored": 1},  # the clock is won only at a clear
        {"scored": 8, "phase": Phase.CLEARED},
        {"forfeited": 0},
        {"forfeited": 255},
    ],
    ids=str,
)
def test_an_impossible_snapshot_is_refused(changes):
    world = half_way()
    with pytest.raises(saved.StateError):
        saved.from_checkpoint(World(world.level), shown(world)._replace(**changes))


def test_a_snapshot_of_another_level_or_an_impossible_seat_is_refused():
    world = half_way()
    snapshot = shown(world)
    with pytest.raises(saved.StateError):
        saved.from_checkpoint(World(open_level()), snapshot)
    stranger = snapshot.seats[0]._replace(seat=9, arrived=1)
    with pytest.raises(saved.StateError):
        saved.from_checkpoint(World(world.level), snapshot._replace(seats=(stranger,)))
