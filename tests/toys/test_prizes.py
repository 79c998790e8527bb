"""Poses and parcels on the host."""

import math

import pytest

from client.session.stride import figure_of
from hostd.sim import saved, view
from hostd.sim.toys.prizes.pose_outline import HOLD_TICKS
from hostd.sim.world import World
from levels.poses import POSES, N, placed
from protocol.vocabulary import EventKind, Mode
from tests.hostd.rig import LEFT, RIGHT, UP, box, build, of_kind, place, play, stick
from tests.toys.exhibits.prizes import parcel
from tests.toys.posing import TOLERANCE, objectives, outline, posing, scored

FLOOR = box(-900, 26, 1800, 60)


def studio(pose_id="candle", *more, **changes):
    props = [outline(pose_id, 0j, **changes), *more]
    return build(FLOOR, props=props, objectives=objectives(pose_id))


@pytest.mark.parametrize("pose_id", POSES)
def test_every_pose_can_be_struck_with_eight_directions_and_one_stick_each(pose_id):
    take = posing(pose_id).play()
    assert scored(take)
    for stance, seat in zip(placed(take.level.props[0]), take.snapshots[-1].seats, strict=True):
        hands = figure_of(seat).hands
        assert all(stance.fit(seat.head, [hand.at for hand in hands], TOLERANCE)), "it is not held"
        assert sum(bool(hand.grip) for hand in hands) == stance.grips


def test_a_pose_takes_600_ms_unbroken_and_scores_once():
    world = studio()
    place(world, 0, (N, N))
    play(world, HOLD_TICKS - 6, stick(UP))
    assert world.stage.marks[0].mode == Mode.BUSY
    play(world, 20, stick(LEFT))
    assert not world.stage.marks
    while not world.stage.marks and world.clock < 120:
        play(world, 1, stick(UP))
    assert not of_kind(play(world, HOLD_TICKS - 2, stick(UP)), EventKind.OBJECTIVE)
    assert of_kind(play(world, 1, stick(UP)), EventKind.OBJECTIVE)
    assert not of_kind(play(world, 150, stick(UP)), EventKind.OBJECTIVE)


@pytest.mark.parametrize(("aim", "tally"), [(RIGHT, 1), (UP, 0), (LEFT, 0)])
def test_an_angle_turns_the_pose(aim, tally):
    world = studio(angle=math.pi / 2)
    place(world, 0)
    play(world, 70, stick(aim))
    assert world.progress.tally.scored == tally


def test_either_hand_fills_either_place_but_never_both():
    [stance] = POSES["scarecrow"]
    assert stance.fit(0j, (-118, 118), 20) == stance.fit(0j, (118, -118), 20) == (True,) * 3
    assert stance.fit(21j, (118, 118), 20) == (False, False, True)
    assert sum(stance.fit(0j, (0j, 900), 120)) == 2


def test_each_stance_takes_a_player_and_statues_can_only_help():
    world = studio("high-five", tolerance=1e9)
    place(world, 0)
    play(world, 50)
    place(world, 300, seat=1)
    for seat in (0, 1):
        world.set_frozen(seat, True)
    play(world, 50)
    assert not world.progress.tally.scored
    world.set_frozen(1, False)
    play(world, 50)
    assert world.progress.tally.scored == 1


def test_an_outline_scores_only_its_own_pose_and_an_unknown_one_has_a_stand_in():
    for wanted, tally in (("no such pose", 1), ("flag", 0)):
        world = build(FLOOR, props=[outline("no such pose", 0j)], objectives=objectives(wanted))
        place(world, 0)
        play(world, 70, stick(UP))
        assert (world.stage.marks[0].mode, world.progress.tally.scored) == (Mode.DONE, tally)


def test_a_parcel_opens_once_and_neither_through_a_wall_nor_for_a_statue():
    walled_in, by_statue = parcel(-53, 0, "crab"), parcel(600, -50, "crown")
    world = build(FLOOR, box(-42, -200, 16, 226), props=[walled_in, by_statue, parcel(130, 0)])
    place(world, 0, (0, 0))
    place(world, 600, seat=1)
    world.set_frozen(1, True)
    events = play(world, 40, stick(LEFT)) + play(world, 200, stick(RIGHT))
    assert [event.detail for event in of_kind(events, EventKind.PARCEL)] == [2]
    assert world.progress.tally.parcels == ("sailor-hat",)


def test_prizes_outlast_a_host_that_left_only_a_snapshot():
    world = studio("candle", parcel(0, -130))
    place(world, 0)
    play(world, 70, stick(UP))
    snapshot = view.snapshot(world, 1, world.clock, run=0, sequences={}, paused=False)
    heir = saved.from_checkpoint(World(world.level), snapshot)
    assert heir.progress.tally.parcels == ("sailor-hat",)
    assert [mark.mode for mark in heir.cast.marks()] == [Mode.DONE, Mode.DONE]
