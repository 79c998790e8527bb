"""You grab what you saw, and gain nothing else by being far away."""

import pytest

from hostd.sim import saved, tuning
from hostd.sim.bodies import Motion
from hostd.sim.world import World
from protocol.vocabulary import REACH, TICK_RATE, Button, EventKind
from tests.hostd import laggy
from tests.hostd.rig import (
    UP,
    box,
    build,
    crate,
    hazard,
    of_kind,
    peg,
    place,
    platform,
    play,
    stick,
)

TRIES = 40
FLOOR = box(-2000, 144, 4000, 50, "nogrip")  # a hand that reaches straight up from it is at y=0


def press(world, lag, aim=UP):
    """Whether seat 0's right hand catches."""
    return bool(of_kind(world.step({0: stick(aim, False, True)}, {0: lag}), EventKind.GRAB))


def reaching_up(*geometry, **contents):
    world = build(FLOOR, *geometry, **contents)
    return world, place(world, 118j, (UP * REACH, UP * REACH))


def passed_by_a_platform(ticks_ago, *geometry, speed=300):
    """Its underside was last within the hand's reach that many ticks ago."""
    world, character = reaching_up(
        *geometry, props=[platform(-150, -40, 100, 20, to=(5000, -40), speed=speed)]
    )
    lift = world.cast.toys[0].bodies[0]
    while abs(lift.at + 20j - character.arms[1].hand.at) < tuning.GRAB_RADIUS or lift.at.real < 0:
        play(world, 1, stick(UP))
    play(world, ticks_ago - 1, stick(UP))
    return world, character


@pytest.mark.parametrize("name", laggy.SCENES)
def test_grabs_at_moving_holds_land_as_often_over_a_slow_link(name):
    def success(link):
        return laggy.success(laggy.SCENES[name], link, TRIES)

    direct = success(laggy.DIRECT)
    assert direct >= 90
    assert success(laggy.DISTANT) >= direct - 5
    assert success(laggy.LOCAL) >= success(laggy.LOCAL._replace(compensated=False))
    assert success(laggy.DISTANT._replace(compensated=False)) <= direct - 20


def test_the_hold_is_the_point_of_the_target_that_was_seen():
    def anchor(ticks_ago, lag):
        world, character = passed_by_a_platform(ticks_ago)
        assert press(world, lag)
        return character.arms[1].grip.anchor

    assert anchor(3, lag=10) == pytest.approx(anchor(8, lag=15), abs=0.5)
    assert anchor(3, lag=10).real - anchor(3, lag=9).real == pytest.approx(5, abs=0.5)


@pytest.mark.parametrize(("ticks_ago", "caught"), [(15, True), (16, False)])
def test_lag_beyond_a_quarter_second_is_clamped(ticks_ago, caught):
    assert press(passed_by_a_platform(ticks_ago)[0], lag=10**30) == caught


@pytest.mark.parametrize("lag", [0, 3, 15])
def test_the_late_grab_counts_from_the_tick_that_was_seen(lag):
    def caught(ticks_ago):
        world, character = reaching_up(peg(0, -20))
        hand, withdraw = character.arms[1].hand, stick(0.3 + 0.7j)
        play(world, 1, stick(UP))
        while abs(hand.at + 20j) < tuning.GRAB_RADIUS + 8:
            play(world, 1, withdraw)
        play(world, ticks_ago - 1, withdraw)
        return press(world, lag)

    assert caught(lag + tuning.LATE_GRAB_TICKS)
    assert not caught(lag + tuning.LATE_GRAB_TICKS + 1)


def test_an_early_press_catches_what_passed_while_it_was_on_its_way():
    world, _ = reaching_up(props=[platform(-150, -40, 10, 20, to=(5000, -40), speed=600)])
    play(world, 37, stick(UP))
    assert world.cast.toys[0].bodies[0].at.real > 2 * tuning.GRAB_RADIUS
    assert press(world, lag=15)


def test_a_hold_that_is_in_reach_now_is_not_given_up_for_an_older_one():
    def anchor(lag):
        world = build(box(-2000, 0, 4000, 50))
        arm = place(world, -26j, (-30 + 16j, 30 + 16j)).arms[1]
        play(world, 6, stick(1 + 0.15j))
        assert press(world, lag, 1 + 0.15j)
        return arm.grip.anchor

    assert anchor(3) == anchor(0)


def test_nothing_is_caught_from_too_far():
    assert press(passed_by_a_platform(14, speed=900)[0], lag=15)
    assert not press(passed_by_a_platform(14, speed=1500)[0], lag=15)


def test_nothing_is_caught_that_has_gone_behind_a_wall():
    assert press(passed_by_a_platform(14, speed=600)[0], lag=15)
    wall = box(40, -200, 16, 344, "nogrip")
    assert not press(passed_by_a_platform(14, wall, speed=600)[0], lag=15)


def test_nothing_is_caught_that_was_behind_a_wall():
    screen = box(-30, -18, 45, 4, "nogrip")
    world, _ = reaching_up(screen, props=[platform(-10, -40, 10, 20, to=(5000, -40), speed=600)])
    place(world, 118j - 60, (60 - 100j, -30), seat=1)  # something else in reach, to lay a trail
    play(world, 2, stick(UP), stick(0.5 - 0.85j))
    world.leave(1)
    play(world, 10, stick(UP))
    assert not press(world, lag=11)


def test_a_friend_who_has_since_died_is_not_caught():
    def caught(*buttons):
        world, _ = reaching_up()
        place(world, 40, seat=1, velocity=500)
        play(world, 1, stick(UP))
        play(world, 8, stick(UP), stick(0j, False, False, *buttons))
        return press(world, lag=9)

    assert caught()
    assert not caught(Button.RESPAWN)


def test_a_crate_that_has_since_been_sent_home_is_not_caught():
    def caught(*hazards):
        world, _ = reaching_up(props=[crate(-150, 94)], hazards=list(hazards))
        world.cast.toys[0].restore([Motion(15 - 40j, 400)], 0)
        play(world, 13, stick(UP))
        return press(world, lag=12)

    assert caught()
    assert not caught(hazard("void", 90, -100, 200, 200))


@pytest.mark.parametrize("speed", [400, 600, 800])
@pytest.mark.parametrize("way", [1, 1j, 0.7 + 0.7j, 0.7 - 0.7j])
def test_a_stretched_arm_neither_moves_nor_throws_the_head_and_comes_back_to_length(speed, way):
    world, side = build(peg()), way * 1j
    character = place(world, side * 100, (-side * 80, -side * 80), velocity=way * speed)
    head, arm = character.head, character.arms[1]

    def energy():
        return abs(head.velocity) ** 2 / 2 - tuning.GRAVITY * head.at.imag

    play(world, 15)
    before, was_at, was_going = energy(), head.at, abs(head.velocity)
    assert press(world, 14, 0j)
    assert abs(head.at - was_at) <= (was_going + tuning.REEL_SPEED) / TICK_RATE
    for _ in range(2 * TICK_RATE):
        play(world, 1, stick(0j, False, True))
        assert arm.grip
        assert energy() <= before + tuning.GRAVITY * 10
    assert abs(head.at - arm.hand.at) < REACH + 2


def test_a_restored_world_keeps_a_stretched_arm_and_plays_without_its_history():
    world, _ = passed_by_a_platform(14, speed=600)
    assert not press(saved.load(World(world.level), saved.save(world)), lag=15)
    assert press(world, lag=15)
    copy = saved.load(World(world.level), saved.save(world))
    for each in (world, copy):
        play(each, 10, stick(0j, False, True))
    assert copy.party.living[0].head.at == pytest.approx(world.party.living[0].head.at, abs=1)
