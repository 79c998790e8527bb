"""What a hand takes, how hard it holds, and how it forgives."""

import pytest

from hostd.sim import tuning, view
from protocol.vocabulary import (
    GRIP_BODY,
    GRIP_SEAT,
    GRIP_WORLD,
    REACH,
    TICK_RATE,
    EventKind,
    HandPose,
    Intent,
)
from tests.hostd import moves
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    LEFT,
    RIGHT,
    UP,
    box,
    build,
    crate,
    peg,
    place,
    play,
    stick,
    torn,
)
from tests.sample_levels import rect, solid

FLOOR = box(-1000, 0, 2000, 100)


def left_hand(world):
    return view.snapshot(world, 1, 0, 0, {}, paused=False).seats[0].hands[0]


def kinds(events):
    return [event.kind for event in events]


def hanging_from_a_peg(material="paper", players=1):
    world = build(peg(material=material))
    for seat in range(players):
        place(world, (18 + REACH * (2 * seat + 1)) * 1j, (UP * REACH, DOWN * REACH), seat)
    return world


def test_a_hand_prefers_a_hand_then_a_head_then_a_prop_then_the_world():
    def taken(props=(), friend_hands=None):
        world = build(FLOOR, props=list(props))
        arm = place(world, -80 - 26j, (80 + 16j, -30)).arms[0]
        if friend_hands:
            place(world, 10 - 60j, friend_hands, seat=1)
        play(world, 1, HOLD_LEFT)
        return arm.target.name, arm.target.code

    beside = [crate(15, -20, 20)]
    assert taken() == ("ground", GRIP_WORLD)
    assert taken(beside) == ("body 0", GRIP_BODY)
    assert taken(beside, (-60j, -60j)) == ("seat 1", GRIP_SEAT + 1)
    assert taken(beside, (-60j, -40 + 35j)) == ("seat 1 hand 1", GRIP_SEAT + 1)


@pytest.mark.parametrize(
    ("gap", "assisted", "caught"),
    [(27, False, True), (30, False, False), (36, True, True), (39, True, False)],
)
def test_the_grab_assist_widens_the_reach_of_a_hand(gap, assisted, caught):
    world = build(box(0, -100, 100, 200))
    place(world, -100, (100 - gap, -30), grab_assist=assisted)
    assert kinds(play(world, 1, HOLD_LEFT)) == [EventKind.GRAB] * caught


@pytest.mark.parametrize(
    "floor", [box(-500, 0, 1000, 50, "nogrip"), solid(rect(-500, 0, 1000, 50), grabbable=False)]
)
def test_a_press_on_what_cannot_be_gripped_ends_in_a_miss(floor):
    world = build(floor)
    place(world, -26j)
    assert play(world, 30, HOLD_LEFT) == []
    assert left_hand(world).pose is HandPose.GRASPING
    assert kinds(play(world, 5)) == [EventKind.MISS]


def test_a_hand_shows_when_a_press_would_catch():
    world = build(FLOOR)
    place(world, -26j)
    play(world, 30, stick(UP))
    assert left_hand(world).pose is HandPose.OPEN
    play(world, 30, stick(LEFT))
    assert left_hand(world).pose is HandPose.REACHING
    [grab] = play(world, 1, stick(LEFT, True))
    assert (grab.kind, grab.seat, grab.detail) == (EventKind.GRAB, 0, 0)
    assert grab.at == pytest.approx(left_hand(world).at, abs=10)
    assert left_hand(world).pose is HandPose.FIST
    assert kinds(play(world, 1)) == [EventKind.RELEASE]


@pytest.mark.parametrize(
    ("material", "holds"), [("grease", 1), ("ice", 2), ("paper", 4), ("rubber", 4)]
)
def test_a_material_scales_the_break_force(material, holds):
    world = hanging_from_a_peg(material, holds)
    assert not torn(play(world, 5 * TICK_RATE, *[HOLD_LEFT] * holds))
    break_load = tuning.BREAK_LOAD * tuning.MATERIALS[material].grip
    assert left_hand(world).load == pytest.approx(holds / break_load, abs=0.02)
    if holds < 4:
        assert torn(play(hanging_from_a_peg(material, holds + 1), 120, *[HOLD_LEFT] * 4))


def test_a_head_slides_further_on_slicker_floors():
    def slide(material):
        world = build(box(-100, 0, 8000, 100, material))
        head = place(world, -26j, velocity=500).head
        play(world, 5 * TICK_RATE)
        return head.at.real

    slides = [slide(material) for material in ("rubber", "paper", "nogrip", "ice", "grease")]
    assert slides == sorted(set(slides))


@pytest.mark.parametrize(("pull", "firmness"), [(0.25, 0.6), (0.625, 0.8), (1.0, 1.0)])
def test_a_lighter_pull_of_the_trigger_holds_less(pull, firmness):
    world = hanging_from_a_peg()
    play(world, 3 * TICK_RATE, Intent(pulls=(pull, 0.0)))
    assert left_hand(world).load == pytest.approx(1 / tuning.BREAK_LOAD / firmness, abs=0.005)


def test_a_torn_hand_needs_a_new_press():
    world = build(box(-500, 0, 1000, 100, "grease"))
    place(world, -26j)
    events = play(world, 3 * TICK_RATE, stick(RIGHT, True))
    assert kinds(events) == [EventKind.GRAB, EventKind.TEAR]
    play(world, TICK_RATE)
    assert kinds(play(world, 1, HOLD_LEFT)) == [EventKind.GRAB]


def test_the_stick_moves_a_held_friend_if_nothing_is_anchored_and_your_head_if_it_is():
    world = build(FLOOR)
    lifter, lifted = place(world, -26j, (-30 + 16j, 40)), place(world, 80 - 26j, (0, 30), seat=1)
    play(world, TICK_RATE, Intent((DOWN, UP), (1.0, 1.0)))
    assert [arm.supported for arm in lifter.arms] == [True, False]
    assert lifted.head.at.imag < -80


def test_a_late_press_catches_for_eight_ticks_and_no_longer():
    caught = [moves.catches_in_passing(delay) for delay in range(1, 13)]
    assert caught == [True] * tuning.LATE_GRAB_TICKS + [False] * 4


@pytest.mark.parametrize(("speed", "delay"), [(100, 1), (100, 8), (400, 3), (400, 5), (900, 2)])
@pytest.mark.parametrize("arm_length", [40, 80])
def test_a_late_grab_adds_no_energy(speed, delay, arm_length):
    world = build(peg())
    character = place(world, -25 - arm_length - 30j, (-30, arm_length), velocity=speed * 1j)
    head, hand = character.head, character.arms[1].hand

    def energy():
        return abs(head.velocity) ** 2 / 2 - tuning.GRAVITY * head.at.imag

    while hand.at.imag < 0 or abs(hand.at) < 8 + tuning.GRAB_RADIUS:
        play(world, 1)
    play(world, delay - 1)
    before = energy()
    for _ in range(TICK_RATE):
        play(world, 1, stick(0j, False, True))
        assert character.arms[1].grip
        assert energy() <= before + tuning.GRAVITY * 1  # a pixel of height, for the solver's error


def test_a_late_press_does_not_catch_what_the_hand_has_just_let_go():
    world = hanging_from_a_peg()
    play(world, 30, HOLD_LEFT)
    play(world, 8, stick(DOWN))
    assert left_hand(world).pose is HandPose.OPEN
    assert play(world, 10, stick(DOWN, True)) == []


def test_a_late_press_does_not_reach_a_hold_that_is_far_behind():
    world = build(peg())
    place(world, -100 - 60j, (-30, 100), velocity=1800j)
    play(world, 8)
    assert play(world, 1, stick(0j, False, True)) == []


def test_a_released_grip_waits_a_quarter_second_for_the_other_hand():
    world = hanging_from_a_peg()
    play(world, 30, HOLD_LEFT)
    assert play(world, tuning.LINGER_TICKS, stick(0j, False, True)) == []
    assert kinds(play(world, 1, stick(0j, False, True))) == [EventKind.RELEASE]


def test_a_lingering_grip_ends_when_the_other_hand_gives_up():
    world = hanging_from_a_peg()
    play(world, 30, HOLD_LEFT)
    play(world, 3, stick(0j, False, True))
    assert set(kinds(play(world, 1))) == {EventKind.RELEASE, EventKind.MISS}


def test_a_lingering_grip_ends_when_the_other_hand_catches():
    world = build(box(-500, -100, 1000, 100))
    place(world, 100j, (-90j, 50 - 30j))
    play(world, 1, HOLD_LEFT)
    events = play(world, 12, stick(UP, False, True))
    assert [(e.kind, e.detail) for e in events] == [(EventKind.GRAB, 1), (EventKind.RELEASE, 0)]


def test_lingering_saves_blind_hand_swaps_on_a_ceiling(monkeypatch):
    assert not any(moves.blind_swaps_fall(seed) for seed in range(20))
    monkeypatch.setattr(tuning, "LINGER_TICKS", 0)
    assert any(moves.blind_swaps_fall(seed) for seed in range(20))


@pytest.mark.parametrize("release_tick", range(50, 87, 4))
def test_lingering_does_not_delay_a_fling(release_tick):
    assert moves.fling_delay(release_tick)[0] == 0


@pytest.mark.parametrize(("release_tick", "gain"), [(15, 1.0), (32, 1.08), (42, 1.0)])
def test_only_letting_go_at_the_fastest_point_of_a_swing_throws_harder(
    release_tick, gain, monkeypatch
):
    def thrown():
        world = build(peg())
        head = place(world, -136, (REACH, 0)).head
        play(world, release_tick, HOLD_LEFT)
        play(world, 10)
        return head.velocity.real

    boosted = thrown()
    monkeypatch.setattr(tuning, "THROW_BOOST", 0.0)
    assert boosted / thrown() == pytest.approx(gain, abs=0.01)
