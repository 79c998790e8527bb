"""A dropped player's statue holds on, and is never the reason that the party fails."""

import pytest

from hostd.sim import tuning
from hostd.sim.physics import ANY_WALL
from protocol.vocabulary import GRIP_WORLD, REACH, TICK_RATE, Button, EventKind, Phase, SeatState
from tests.hostd.rig import (
    HOLD_LEFT,
    LEFT,
    RIGHT,
    UP,
    box,
    build,
    hang,
    hazard,
    of_kind,
    place,
    platform,
    play,
    relic,
    stick,
    torn,
)
from tests.hostd.test_party import FLOOR, GIVE_UP, IN_GOAL, OBJECTIVES, carry_to, seated
from tests.hostd.test_saved import packed, party_at_play, reloaded, shown
from tests.sample_levels import point, rect, solid


def kinds(events):
    return {event.kind for event in events}


def swinging_chain():
    world = hang(build(), 3)
    for aim in (LEFT, RIGHT, LEFT):
        play(world, 60, HOLD_LEFT, HOLD_LEFT, stick(aim, True))
    play(world, 25, *[HOLD_LEFT] * 3)
    return world


@pytest.mark.parametrize("seat", range(3))
def test_a_chain_swings_on_through_a_freeze_and_a_thaw(seat):
    world, unbroken = swinging_chain(), swinging_chain()
    intents = [HOLD_LEFT] * 3
    intents[seat] = stick(UP, False, True, Button.RESPAWN)
    world.set_frozen(seat, True)
    path = []
    for tick in range(4 * TICK_RATE):
        if tick == 2 * TICK_RATE:
            row = shown(world).seats[seat]
            assert row.state is SeatState.FROZEN
            assert row.left_grip >= GRIP_WORLD
            assert world.gripping(seat) == (True, False)
            world.set_frozen(seat, False)
            intents[seat], unbroken = HOLD_LEFT, reloaded(world)
        assert play(world, 1, *intents) == play(unbroken, 1, *[HOLD_LEFT] * 3) == []
        for one, other in zip(shown(world).seats, shown(unbroken).seats, strict=True):
            assert tick % (2 * TICK_RATE) > 10 or abs(one.head - other.head) < 10
        path.append(shown(world).seats[2].x)
    assert max(path) - min(path) > 150
    assert kinds(play(world, 1)) == {EventKind.RELEASE}


def test_a_statue_keeps_its_pose():
    world = hang(build(), 1)
    play(world, 2 * TICK_RATE, stick(UP * 0.3, True)._replace(aims=(0.5j, RIGHT)))
    head, (held, free) = world.party.living[0].head, world.party.living[0].arms
    length, offset = abs(held.hand.at - head.at), free.hand.at - head.at
    world.set_frozen(0, True)
    play(world, 3 * TICK_RATE)
    assert abs(held.hand.at - head.at) == pytest.approx(length, abs=1)
    assert length < REACH - 30
    assert free.hand.at - head.at == pytest.approx(offset, abs=2)


def test_its_grip_bears_what_would_tear_a_living_one():
    def tears(frozen):
        world = hang(build(), 4)
        world.party.living[0].arms[0].grip.strength = tuning.MATERIALS["grease"].grip
        world.set_frozen(0, frozen)
        return torn(play(world, 3 * TICK_RATE, *[HOLD_LEFT] * 4))

    assert tears(frozen=False)
    assert not tears(frozen=True)


def test_a_grip_that_was_lingering_stays():
    world = hang(build(), 1)
    play(world, 10, HOLD_LEFT)
    play(world, 5, stick(0j, False, True))
    world.set_frozen(0, True)
    assert play(world, TICK_RATE) == []
    world.set_frozen(0, False)
    assert play(world, TICK_RATE, HOLD_LEFT) == []


def test_a_platform_cannot_drag_it_through_a_wall_or_fling_it_when_it_thaws():
    lift = platform(-50, -150, 100, 20, to=(3000, -150), speed=200)
    world = build(FLOOR, box(200, -1000, 16, 1000, "nogrip"), props=[lift])
    head = place(world, -26j, (-90j, 30)).head
    play(world, 1, HOLD_LEFT)
    world.set_frozen(0, True)
    play(world, 4 * TICK_RATE)
    assert world.gripping(0) == (True, False)
    world.set_frozen(0, False)
    for _ in range(TICK_RATE):
        play(world, 1, HOLD_LEFT)
        assert head.at.real < 200
        assert abs(head.velocity) < 1000


@pytest.mark.parametrize("material", ["paper", "ice", "nogrip"])
def test_it_comes_to_rest_on_a_slope(material):
    world = build(solid(rect(-500, 0, 1000, 50, angle=0.2), material))
    surface = world.physics.nearest(0j, 500, ANY_WALL)[1]
    head = place(world, surface - 30j, velocity=150).head
    world.set_frozen(0, True)
    play(world, 4 * TICK_RATE)
    assert abs(head.at - surface) < 100
    assert world.physics.awake == []


def test_a_friend_can_bump_it_grab_it_and_lift_it():
    world = build(FLOOR)
    friend, statue = place(world, -26j, velocity=700), place(world, 100 - 26j, (0, 30), seat=1)
    world.set_frozen(1, True)
    play(world, TICK_RATE)
    assert friend.head.at.real < statue.head.at.real - 50
    play(world, 20, stick()._replace(aims=(LEFT, RIGHT / 2)))
    play(world, TICK_RATE, stick(0j, True, True)._replace(aims=(1j, UP)))
    assert statue.head.at.imag < -60


def test_spikes_and_a_long_fall_do_not_kill_it():
    world = build(FLOOR, hazards=[hazard("spikes", -100, -30, 200, 30)])
    place(world, -2000j)
    world.set_frozen(0, True)
    assert kinds(play(world, 3 * TICK_RATE)) == {EventKind.IMPACT}
    assert shown(world).seats[0].head == pytest.approx(-26j, abs=1)


@pytest.mark.parametrize("hazards", [[], [hazard("void", 2500, 0, 1000, 200)]])
def test_a_lost_statue_reappears_at_the_checkpoint_with_its_relic(hazards):
    checkpoints, props = [{"at": point(500, -26)}], [relic(500, -40)]
    world = build(FLOOR, hazards=hazards, checkpoints=checkpoints, props=props)
    place(world, 500 - 26j)
    play(world, 1)
    world.set_frozen(0, True)
    assert kinds(carry_to(world, 0, 3000 - 100j) + play(world, 6 * TICK_RATE)) == {
        EventKind.RESPAWN
    }
    snapshot = shown(world)
    assert (snapshot.seats[0].state, snapshot.deaths) == (SeatState.FROZEN, 0)
    assert snapshot.seats[0].head == pytest.approx(500 - 26j, abs=1)
    assert world.cast.toys[0].carrier.seat == 0


def test_a_seat_that_is_frozen_while_dead_comes_back_as_a_statue():
    world = seated(1)
    play(world, 1, GIVE_UP)
    world.set_frozen(0, True)
    assert world.gripping(0) == (False, False)
    play(world, 2 * TICK_RATE, stick(UP, True, True))
    assert shown(world).seats[0].state is SeatState.FROZEN
    assert world.gripping(0) == (False, False)


def test_it_neither_blocks_nor_causes_a_wipe():
    world = seated(2)
    world.set_frozen(1, True)
    assert of_kind(play(world, 1, GIVE_UP), EventKind.WIPE)
    world.set_frozen(1, False)
    world.set_frozen(1, True)
    assert not of_kind(play(world, 10), EventKind.WIPE)


def test_the_goal_does_not_wait_for_it():
    world = seated(2)
    carry_to(world, 0, IN_GOAL)
    assert shown(world).phase is Phase.PLAYING
    world.set_frozen(1, True)
    assert of_kind(play(world, 1), EventKind.CLEAR)


def test_statues_alone_clear_nothing():
    world = seated(2)
    carry_to(world, 0, IN_GOAL)
    for seat in range(2):
        world.set_frozen(seat, True)
    assert not kinds(carry_to(world, 1, IN_GOAL - 60)) & {EventKind.ARRIVE, EventKind.CLEAR}
    world.set_frozen(0, False)
    assert of_kind(play(world, 1), EventKind.CLEAR)


@pytest.mark.parametrize("fetched", [True, False])
def test_its_relic_counts_once_a_friend_has_fetched_it(fetched):
    world = seated(2, objectives=OBJECTIVES, props=[relic(1000, 960)])
    assert of_kind(carry_to(world, 1, 1000 + 974j), EventKind.PICKUP)
    world.set_frozen(1, True)
    if fetched:
        [pickup] = of_kind(carry_to(world, 0, 1000 + 910j), EventKind.PICKUP)
        assert pickup.seat == 0
        assert not of_kind(play(world, TICK_RATE), EventKind.PICKUP)
    carry_to(world, 0, IN_GOAL)
    assert shown(world).scored == (0b111 if fetched else 0b011)


def test_random_freezes_in_laggy_play_lose_no_grip_and_save_exactly():
    world, mashers = party_at_play(5)
    for turn in range(120):
        seat = turn * 7 % 4
        held = world.gripping(seat)
        world.set_frozen(seat, not world.party.members[seat].frozen)
        assert world.gripping(seat) == held
        copy = reloaded(world)
        assert (shown(copy), packed(copy)) == (shown(world), packed(world))
        for _ in range(40):
            intents = {seat: masher() for seat, masher in enumerate(mashers)}
            for event in world.step(intents, dict.fromkeys(intents, turn % 20)):
                if event.kind in (EventKind.GRAB, EventKind.TEAR, EventKind.DEATH):
                    assert not world.party.members[event.seat].frozen
            for character in world.party.living.values():
                assert abs(character.head.at.real) < 500
                assert -520 < character.head.at.imag < 0
