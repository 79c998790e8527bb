"""Tilts, surges and tides add up, go back, and never leave a player with nowhere to appear."""

import cmath
import math

import pytest

from hostd.sim import saved, view
from hostd.sim.toys.set_pieces.refuge import LOOK_TICKS, PATIENCE_TICKS
from hostd.sim.toys.set_pieces.tide import HEAD_START, HEAD_START_S, TELL_TICKS
from hostd.sim.toys.set_pieces.upheaval import SURGE_TELL_TICKS, TILT_TELL_TICKS
from hostd.sim.tuning import GRAVITY, RESPAWN_TICKS
from hostd.sim.world import World
from levels.set_pieces import MAX_GRAVITIES, Tilts
from protocol import wire
from protocol.vocabulary import Button, EventKind, HandPose, Mode
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    RIGHT,
    UP,
    box,
    build,
    hang,
    of_kind,
    place,
    play,
    room,
    stick,
)
from tests.sample_levels import point, rect
from tests.toys.exhibits.set_pieces import darkness, surge, tide, tilt

GIVE_UP = stick(0j, False, False, Button.RESPAWN)
FLOOR = box(-500, 0, 6000, 100)


def yard(*geometry, **changes):
    return build(FLOOR, *geometry, **{"spawn": [point(0, -27)]} | changes)


def sent(world):
    return wire.decode(wire.encode(view.snapshot(world, 1, world.clock, 0, {}, paused=False)))


def poses(world):
    return world.layout.poses(0, sent(world).moved)


def mode(world):
    return next((mark.mode for mark in sent(world).marks if mark.toy == 0), Mode.REST)


def resumed(world):
    return saved.from_checkpoint(World(world.level), sent(world))


def test_tilts_and_a_surge_add_up_and_a_client_sees_the_same_turn():
    world = yard(props=[tilt(0.5, 1, angle=2), tilt(-0.2, 1, "more"), surge((0, 3), 0.5, 1)])
    play(world, SURGE_TELL_TICKS + 61)
    turn = cmath.rect(1, 0.3)
    assert world.physics.gravity == pytest.approx((DOWN / turn + 0.5j) * GRAVITY)
    assert Tilts(world.layout).turn(poses(world)) == pytest.approx(turn, abs=1e-3)


def test_nothing_turns_until_after_the_tell_and_it_turns_back_when_the_signal_ends():
    world = yard(props=[tilt(0.4, 1, signal="go")])
    play(world, 200)
    assert (mode(world), sent(world).bodies) == (Mode.REST, ())
    for on, before, after in ((True, 0, 0.4), (False, 0.4, 0)):
        world.stage.signals.fire("go", 99, on)
        play(world, TILT_TELL_TICKS)
        assert mode(world) is Mode.WARNING
        assert cmath.phase(world.physics.turn) == pytest.approx(before)
        play(world, 62)
        assert cmath.phase(world.physics.turn) == pytest.approx(after)
    assert mode(world) is Mode.REST


def test_a_wipe_or_a_lost_host_turns_it_back_to_how_it_stood_at_the_checkpoint():
    world = build(*room(300, 300), props=[tilt(0.4, 4)], checkpoints=[{"at": point(0, -30)}])
    play(world, TILT_TELL_TICKS + 120)
    world.join(0, at=-30j)
    play(world, 150)
    assert cmath.phase(world.physics.turn) == pytest.approx(0.4)
    assert cmath.phase(resumed(world).physics.turn) == pytest.approx(0.2, abs=0.01)
    play(world, RESPAWN_TICKS, GIVE_UP)
    assert cmath.phase(world.physics.turn) == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("turn", [0.4, math.pi / 2, math.pi])
def test_a_party_appears_on_what_is_the_floor_now_and_up_is_up_on_the_screen(turn):
    right = cmath.rect(1, -round(turn / (math.pi / 2)) * math.pi / 2)
    corner = (-40 + 27j) * right  # so the only room is to the right
    ledge = box(corner.real, corner.imag, 400, 40)
    ledge["shape"]["angle"] = cmath.phase(right)
    world = build(ledge, spawn=[point(0, 0)], props=[tilt(turn, 0)])
    play(world, 400)
    for seat in range(4):
        world.join(seat)
    assert not of_kind(play(world, 60, *[stick(UP)] * 4), EventKind.DEATH)
    for character in world.party.living.values():
        assert (character.head.at / right).imag == pytest.approx(0, abs=5)
        arm = (character.arms[0].hand.at - character.head.at) * world.physics.turn
        assert cmath.phase(arm / UP) == pytest.approx(0, abs=0.15)


def test_a_checkpoint_that_has_turned_into_a_fall_is_left_for_a_ledge_by_a_friend():
    world = yard(box(600, -900, 100, 900), spawn=[point(900, -27)], props=[tilt(math.pi / 2, 0)])
    play(world, 300)
    place(world, 573 - 400j)
    world.join(1)
    assert not of_kind(play(world, 200), EventKind.DEATH)
    assert abs(world.party.living[1].head.at - (573 - 400j)) < 200


def chased(*geometry, to=5000, **changes):
    return yard(
        *geometry, hazards=[tide((-400, 0), (to, 0), 300), *changes.pop("more", ())], **changes
    )


def front(world):
    return poses(world)[0][0].real


def test_a_wipe_or_a_lost_host_puts_a_tide_behind_the_checkpoint_even_from_its_end():
    world = chased(to=2500, checkpoints=[{"at": point(2000, -27)}])
    place(world, 2000 - 27j)
    while not of_kind(play(world, 1), EventKind.WIPE):
        before = resumed(world) if front(world) > 1950 else None
    fair = 2000 - HEAD_START - 300 * HEAD_START_S
    assert [front(world), front(before)] == pytest.approx([fair, fair], abs=1)
    assert not of_kind(play(world, TELL_TICKS + 180), EventKind.DEATH)
    world.leave(0)
    play(world, 300)
    assert mode(world) is Mode.DONE
    world.join(1)
    assert front(world) == pytest.approx(fair, abs=1)


@pytest.mark.parametrize("late", [False, True])
def test_whoever_has_lost_the_checkpoint_appears_on_safe_ground_beside_a_friend(late):
    pan = {"kind": "heat", "id": "pan", "shape": rect(1000, -60, 380, 60), "graceMs": 100}
    world = chased(to=800, more=[pan])
    hang(world, 1, 1300 - 400j)
    if not late:
        world.join(1)
    events = play(world, TELL_TICKS + 250, HOLD_LEFT)
    if late:
        world.join(1)
    assert len(of_kind(events + play(world, 200, HOLD_LEFT), EventKind.DEATH)) == (not late)
    assert 1380 < world.party.living[1].head.at.real < 1700
    assert mode(world) is Mode.DONE


def test_with_no_ledge_by_a_friend_a_return_waits_and_then_the_tide_gives_way():
    world = chased(to=800)
    hang(world, 1, 1300 - 3000j)
    world.join(1)
    while not of_kind(play(world, 1, HOLD_LEFT), EventKind.DEATH):
        pass
    play(world, RESPAWN_TICKS + PATIENCE_TICKS - LOOK_TICKS, HOLD_LEFT)
    assert 1 not in world.party.living
    play(world, LOOK_TICKS + 1, HOLD_LEFT)
    assert abs(world.party.living[1].head.at) < 30
    assert (front(world), mode(world)) == (-400, Mode.WARNING)


def test_a_statue_is_moved_ahead_of_it_and_a_prop_is_swallowed():
    world = chased(to=800)
    place(world, 1500 - 27j)
    world.join(1)
    world.set_frozen(1, True)
    assert not world.hazards.swallows(700 - 50j)
    assert not of_kind(play(world, TELL_TICKS + 250), EventKind.DEATH)
    assert world.party.living[1].head.at.real > 1100
    assert world.hazards.swallows(700 - 50j)


@pytest.mark.parametrize(("look", "holds"), [("flood", True), ("tear", False)])
def test_a_hand_finds_a_hold_under_a_flood_but_none_past_a_tear(look, holds):
    edge = tide((70, 0), (0, 0), 0, look=look)
    world = yard(hazards=[edge], goal={"shape": rect(-400, -900, 9, 9), "requires": "all"})
    world.join(0)
    play(world, 30, stick(RIGHT + 0.2j))
    assert (sent(world).seats[0].hands[0].pose is HandPose.REACHING) == holds
    assert bool(of_kind(play(world, 2, stick(RIGHT + 0.2j, True)), EventKind.GRAB)) == holds


def test_a_tide_waits_for_its_signal_and_never_starts_on_a_spawn():
    world = yard(hazards=[tide((300, 0), (900, 0), 300, signal="go")])
    world.join(0)
    assert not of_kind(play(world, 300), EventKind.DEATH)
    assert mode(world) is Mode.REST
    world.stage.signals.fire("go", 99, True)
    play(world, 1)
    world.stage.signals.fire("go", 99, False)
    assert of_kind(play(world, TELL_TICKS + 30), EventKind.DEATH)


def test_a_switch_that_chatters_cannot_flash_a_room():
    world, amounts = yard(props=[darkness(signal="go")]), []
    for tick in range(120):
        world.stage.signals.fire("go", 99, tick % 8 < 4)
        play(world, 1)
        amounts += [mark.amount for mark in sent(world).marks if mark.toy == 0]
    assert 0 < max(amounts) < 0.1


def test_absurd_values_keep_a_head_in_its_room():
    props = [
        tilt(1000, 0),
        tilt(-3, 1e9, "slow"),
        surge((0, 0), 1e9, 0),
        surge((1e6, 1), 1e9, 0, "b"),
    ]
    hazards = [tide((0, 9), (0, 9), 1e4), tide((-1e6, -1e6), (1e6, 1e6), 1e4, "far", look="tear")]
    world = build(*room(300, 300), spawn=[point(0, -100)], props=props, hazards=hazards)
    world.join(0)
    for _ in range(40):
        play(world, 10)
        assert abs(world.physics.gravity) <= MAX_GRAVITIES * GRAVITY + 1e-6
        assert abs(sent(world).seats[0].head + 150j) < 340
        world = saved.load(World(world.level), saved.save(world))
