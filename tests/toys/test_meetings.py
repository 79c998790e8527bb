"""Where toys of different families meet."""

import math

import pytest

from hostd.sim import saved, view
from hostd.sim.toys.aids.stranding import STRANDED_TICKS
from hostd.sim.world import World
from protocol.vocabulary import MAX_MARKS, MAX_SEATS, EventKind
from tests.hostd.rig import HOLD_LEFT, box, build, hang, of_kind, place, platform, play
from tests.sample_levels import point
from tests.toys.exhibits.aids import GIVE_UP, USE, drone
from tests.toys.exhibits.set_pieces import tide, tilt
from tests.toys.test_rides import rehosted
from tests.toys.test_rides_launchers import ranges, siege

FLOOR = box(-3000, 0, 6000, 100)


def prop(kind, x, y, **fields):
    return {"kind": kind, "id": kind, "at": point(x, y), **fields}


def stranded(*props, **changes):
    """Lying 1,500 px from the spawn."""
    world = build(FLOOR, spawn=[point(0, -27)], props=[drone(1500, -400), *props], **changes)
    place(world, 1500 - 27j)
    play(world, STRANDED_TICKS + 40)
    assert world.party.living[0].stranded
    return world


def test_a_drones_passenger_rings_no_bell_and_turns_no_key_on_the_way():
    lift = point(0, -900)
    world = stranded(
        prop("trigger", 900, -900, size=point(100, 900), signal="rung"),
        prop("door", 600, -900, size=point(60, 900), signal="key", openOffset=lift, speed=200),
        prop("key", 1500, -30, lockId="key"),
    )
    assert of_kind(play(world, 400, USE), EventKind.RESCUE)
    assert abs(world.party.living[0].head.at) < 60
    assert not world.stage.signals.senders


def test_a_drone_sets_nobody_down_in_a_tide():
    world = stranded(hazards=[tide((-400, 0), (1000, 0), 100)])
    assert world.hazards.sunk(-27j)
    events = play(world, 300, USE)
    assert of_kind(events, EventKind.RESCUE)
    assert not of_kind(events, EventKind.DEATH)
    assert abs(world.party.living[0].head.at) < 60


def test_whoever_takes_a_stranded_seat_is_not_stranded_under_the_next_host():
    world = stranded()
    world.leave(0)
    world.join(0)
    assert not rehosted(world).party.living[0].stranded


def test_a_tilt_turns_back_for_the_dead_when_a_friend_hangs_on_far_from_any_ledge():
    world = build(box(-100, 0, 200, 50), spawn=[point(0, -27)], props=[tilt(math.pi / 2, 0)])
    hang(world, 1, 4000 + 0j)
    play(world, 300, HOLD_LEFT)
    world.join(1)
    play(world, 1, HOLD_LEFT, GIVE_UP)
    turns = []
    while not of_kind(play(world, 1, HOLD_LEFT), EventKind.RESPAWN):
        turns.append(world.physics.turn)
        world = rehosted(world) if len(turns) == 300 else world
        assert len(turns) < 900
    assert not of_kind(play(world, 120, HOLD_LEFT), EventKind.DEATH)
    assert abs(world.party.living[1].head.at) < 100
    play(world, 300, HOLD_LEFT)
    assert world.physics.turn == pytest.approx(turns[0])


def test_a_checkpoint_that_is_reached_upside_down_has_a_floor_after_a_wipe():
    ledge, flag = box(900, 0, 200, 50), {"at": point(1000, -27)}
    world = build(ledge, props=[tilt(math.pi, 0)], checkpoints=[flag])
    play(world, 400)
    place(world, 1000 - 60j)
    assert of_kind(play(world, 3), EventKind.CHECKPOINT)
    play(world, 1, GIVE_UP)
    play(world, 80)
    assert abs(world.party.living[0].head.at - (1000 - 27j)) < 60


@pytest.mark.parametrize(("friend", "clears"), [(-900, False), (2500, True)])
def test_a_party_cannot_take_a_catapult_one_at_a_time(friend, clears):
    world, party = siege(1)
    place(world, friend - 26j, seat=1)
    assert (ranges(world, party)[0] > 1300) == clears


def test_a_platform_that_the_beat_drives_absurdly_fast_outlasts_a_host():
    lift = platform(0, -300, 120, 24, to=(999_999, 0), speed=1) | {"beats": 8}
    world = build(FLOOR, props=[lift], bpm=120)
    play(world, 60)
    assert rehosted(world).clock == 60


def test_nobody_appears_beyond_a_shut_door():
    shut = {"size": point(40, 300), "signal": "key", "openOffset": point(0, -300), "speed": 200}
    props = [prop("door", 90, -300, **shut), prop("key", 900, -900, lockId="key")]
    world = build(FLOOR, box(-100, -300, 50, 300), spawn=[point(0, -27)], props=props)
    for seat in range(MAX_SEATS):
        world.join(seat)
    assert all(it.head.at.real < 90 for it in world.party.living.values())


def test_a_far_latch_outlasts_a_lost_host_however_many_marks_are_nearer():
    bell = prop("trigger", -2000, -100, size=point(100, 100), signal="rung")
    hum = prop("signalRelay", 2000, -300, op="or", inputs=["rung"], out="hum")
    world = build(FLOOR, props=[bell, *(hum | {"id": str(n)} for n in range(MAX_MARKS))])
    place(world, -1950 - 27j)
    play(world, 5)
    world.leave(0)
    place(world, 2000 - 27j)
    play(world, 5)
    snapshot = view.snapshot(world, 1, world.clock, 0, {}, False)
    assert len(snapshot.marks) == MAX_MARKS
    assert "rung" in saved.from_checkpoint(World(world.level), snapshot).stage.signals
