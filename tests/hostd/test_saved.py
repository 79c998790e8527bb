"""A saved world carries on in a fresh one."""

import math
import random
import statistics

import pytest

from hostd.sim import saved, view
from hostd.sim.arm import Grip
from hostd.sim.bodies import Motion
from hostd.sim.world import World
from protocol.assists import Assists
from protocol.vocabulary import TICK_RATE, Button, EventKind
from tests.hostd import moves
from tests.hostd.rig import (
    HOLD_LEFT,
    LEFT,
    RIGHT,
    Masher,
    build,
    hang,
    of_kind,
    open_level,
    peg,
    place,
    play,
    playground,
    stick,
    torn,
)


def packed(world):
    return saved.encode(saved.save(world))


def reloaded(world):
    return saved.load(World(world.level), saved.decode(packed(world), saved.SavedWorld))


def shown(world):
    return view.snapshot(world, 1, 0, 0, {}, paused=False)


def party_at_play(seed):
    world = World(playground())
    for seat in range(4):
        world.join(seat, Assists(grab=seat == 1))
    return world, [Masher(4 * seed + seat, buttons=True) for seat in range(4)]


def test_a_swing_carries_on_from_the_middle():
    world = hang(build(), 1)
    play(world, 40, stick(LEFT, True))
    play(world, 20, stick(RIGHT, True))
    copy = reloaded(world)
    for each in (world, copy):
        play(each, 12, stick(RIGHT, True))
        play(each, 48, stick(RIGHT))
    assert shown(copy).seats[0].head == pytest.approx(shown(world).seats[0].head, abs=0.5)


def test_a_loaded_chain_of_four_survives_many_restores():
    world, _ = moves.four_hang(2)
    for _ in range(30):
        world = reloaded(world)
        assert not torn(play(world, 10, *[HOLD_LEFT] * 4))
    assert len(world.grips.gripping) == 4


def test_a_lingering_grip_ends_on_the_same_tick():
    world = hang(build(), 1)
    play(world, 10, HOLD_LEFT)
    play(world, 10, stick(0j, False, True))
    copy = reloaded(world)
    assert play(copy, 5, stick(0j, False, True)) == []
    assert play(copy, 1, stick(0j, False, True))[0].kind is EventKind.RELEASE


def test_a_late_grab_still_catches():
    world = build(peg())
    place(world, -80, (-30, 80), velocity=400j)
    play(world, 8)
    assert play(reloaded(world), 1, stick(0j, False, True))[0].kind is EventKind.GRAB


def test_every_moment_of_busy_play_loads_as_it_was_and_carries_on_closely():
    world, mashers = party_at_play(0)
    errors = []
    for _ in range(150):
        copy = reloaded(world)
        assert shown(copy) == shown(world)
        assert packed(copy) == packed(world)
        for _ in range(TICK_RATE // 2):
            intents = [masher() for masher in mashers]
            for each in (world, copy):
                play(each, 1, *intents)
        pairs = zip(shown(copy).seats, shown(world).seats, strict=True)
        errors += [abs(one.head - other.head) for one, other in pairs]
    assert statistics.median(errors) < 0.5


def test_a_saved_state_is_not_changed_by_further_play_and_repeats_exactly():
    world, mashers = party_at_play(1)
    script = [[masher() for masher in mashers] for _ in range(600)]
    for intents in script[:300]:
        play(world, 1, *intents)
    state, before = saved.save(world), packed(world)
    copies = [saved.load(World(world.level), state) for _ in range(2)]
    for each in (world, *copies):
        for intents in script[300:]:
            play(each, 1, *intents)
    assert saved.encode(state) == before
    assert packed(copies[0]) == packed(copies[1])


def test_a_state_is_refused_by_a_level_that_it_does_not_fit():
    state = saved.save(party_at_play(2)[0])
    for other in (open_level(), open_level(id="elsewhere")):
        with pytest.raises(saved.StateError):
            saved.load(World(other), state)


@pytest.mark.parametrize(("body", "anchor"), [("body 16", 0j), ("body 0", 5000j), ("seat 0", 0j)])
def test_a_grip_on_a_relic_or_thin_air_or_oneself_is_refused(body, anchor):
    world = World(playground())
    world.join(0, at=-180 - 100j)  # on the relic
    play(world, 2, stick())
    assert of_kind(play(world, 2, stick(0j, False, False, Button.DROP)), EventKind.DROP)
    state = saved.save(world)
    saved.load(World(playground()), state)
    state.living[0].arms[0].grip = Grip(body, body, anchor, 1.0, 0)
    with pytest.raises(saved.StateError, match="a hand holds"):
        saved.load(World(playground()), state)


@pytest.mark.parametrize("motion", [Motion(1e8), Motion(0j, 1e6), Motion(0j, spin=math.nan)])
def test_a_motion_that_no_body_could_have_is_refused(motion):
    state = saved.save(party_at_play(2)[0])
    state.living[0].head = motion
    with pytest.raises(saved.StateError):
        saved.load(World(playground()), saved.decode(saved.encode(state), saved.SavedWorld))


def test_damaged_bytes_are_refused_or_play_on():
    world, mashers = party_at_play(3)
    for _ in range(200):
        play(world, 1, *(masher() for masher in mashers))
    data, dice, refusals = packed(world), random.Random(0), 0
    for _ in range(400):
        damaged = bytearray(data)
        damaged[dice.randrange(len(data))] = dice.randrange(256)
        try:
            copy = saved.load(World(world.level), saved.decode(bytes(damaged), saved.SavedWorld))
        except saved.StateError:
            refusals += 1
        else:
            play(copy, 5, *[HOLD_LEFT] * 4)
            saved.decode(packed(copy), saved.SavedWorld)
    assert refusals > 20
