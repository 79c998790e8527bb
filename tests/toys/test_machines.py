"""The rules of doors, belts and switched platforms."""

import cmath
import itertools

import pytest

from hostd.sim import saved
from hostd.sim.toys.machines.door import TELL_TICKS
from hostd.sim.world import World
from protocol.assists import Assists
from protocol.vocabulary import EventKind, Mode
from tests.hostd.rig import (
    LEFT,
    Masher,
    box,
    build,
    crate,
    of_kind,
    place,
    platform,
    play,
    relic,
    room,
    stick,
    torn,
)
from tests.sample_levels import point
from tests.toys.exhibits.machines import button, conveyor, door, lever, relay, trigger
from tests.toys.machine_yard import (
    GROUND,
    HOLD,
    body,
    gate,
    mode,
    resumed,
    switch,
    trace,
    yard,
)


def test_a_door_rattles_in_place_before_it_shuts_and_then_costs_no_bytes():
    world = yard(gate())
    trace(world, 90, open=(0,))
    switch(world, "open", False)
    for _ in range(TELL_TICKS):
        play(world, 1)
        assert (mode(world), body(world).at) == (Mode.WARNING, pytest.approx(-380j))
    play(world, 90)
    assert (world.cast.moved(), world.cast.marks()) == ((), ())


@pytest.mark.parametrize("speed", [100, 10_000])
@pytest.mark.parametrize("crates", [1, 2])
def test_crates_prop_a_door_open_until_they_are_gone(speed, crates):
    stack = [crate(5, -420 - 45 * level, 44, f"crate {level}") for level in range(crates)]
    world = yard(gate(speed=speed), *stack)
    trace(world, 140, open=(0,))
    for level in range(crates):
        body(world, 1 + level).place(saved.Motion(8 - 44j * (level + 1)))
    trace(world, 400, open=())
    assert abs(body(world, 1).at - (8 - 44j)) < 6
    assert body(world).at.imag < -200 - 40 * crates
    for level in range(crates):
        body(world, 1 + level).place(saved.Motion(300 - 44j * (level + 1)))
    play(world, 240)
    assert body(world).at == pytest.approx(-200j)


def test_a_statue_in_a_doorway_neither_dies_nor_keeps_it_open():
    world = yard(gate(), walls=[box(-7100, -6950, 200, 40)])
    trace(world, 70, open=(0,))
    place(world, 30 - 27j)
    world.set_frozen(0, True)
    switch(world, "open", False)
    assert not of_kind(play(world, 200), EventKind.DEATH)
    assert body(world).at == pytest.approx(-200j)
    assert world.party.living[0].head.at.imag < 0


def test_a_door_can_be_ridden_up_and_down():
    world = yard(gate(size=(160, 200)))
    head = place(world, 80 - 227j).head
    trace(world, 80, open=(0,))
    assert head.at.imag == pytest.approx(-406, abs=3)
    trace(world, 120, open=())
    assert head.at.imag == pytest.approx(-226, abs=3)
    assert world.party.living[0].head is head


@pytest.mark.parametrize(
    "machine",
    [door(-100, -140, size=(500, 40), openOffset=point(600, 0)), conveyor(-100, -140, 900)],
)
def test_a_sticky_grip_is_pried_off_before_it_is_dragged_through_a_wall(machine):
    world = yard(machine, walls=[box(100, -100, 16, 100)])
    head = place(world, -27j, (-65j, 30)).head
    world.party.set_assists(0, Assists(sticky_grip=True))
    play(world, 1, HOLD)
    assert world.gripping(0)[0]
    trace(world, 150, HOLD, open=(0,))
    assert not world.gripping(0)[0]
    assert 40 < head.at.real < 100


def test_a_hand_is_pried_off_the_end_of_a_belt_but_can_hold_the_end_itself():
    world = yard(conveyor(0, -400, 300))
    place(world, 200 - 300j, (-50j, 30))
    place(world, 330 - 300j + 60, (-80 - 80j, 30), seat=1)
    play(world, 20, HOLD, HOLD)
    assert world.gripping(0)[0]
    events = play(world, 40, HOLD, HOLD)
    assert [event.seat for event in of_kind(events, EventKind.RELEASE)] == [0]
    assert world.gripping(1)[0]


def test_a_belt_can_deliver_an_item_to_a_button():
    world = yard(conveyor(0, -100, 200), relic(50, -120), button(200, 0, mass=0.1, width=300))
    assert len(trace(world, 150)) == 1


def test_a_sloping_belt_carries_a_hand_along_itself():
    world = yard(conveyor(0, -400, 900, angle=-0.5))
    turn = cmath.rect(1, -0.5)
    hand = place(world, -400j + (100 + 120j) * turn, (-70j * turn, 30)).arms[0].hand
    assert not torn(play(world, 120, HOLD))
    assert (hand.at + 400j) / turn == pytest.approx(420 + 50j, abs=6)


def test_a_signal_reverses_a_belt_after_a_warning_and_wakes_what_it_had_pinned():
    world = yard(conveyor(0, -40, signal="open"), crate(240, -90), walls=[box(300, -200, 40, 160)])
    play(world, 120)
    trace(world, 25, open=(0,))
    assert (mode(world), body(world, 1).at.real) == (Mode.WARNING, pytest.approx(250, abs=3))
    play(world, 70)
    assert (mode(world), body(world, 1).velocity) == (Mode.ON, pytest.approx(-160, abs=2))
    trace(world, 80, open=())
    assert world.cast.marks() == ()


def test_a_belt_on_beats_goes_there_and_back_in_that_many():
    world = build(GROUND, bpm=120, props=[conveyor(0, -40, 900, beats=4), crate(300, -90)])
    play(world, 60)
    assert body(world, 1).at.real > 390
    play(world, 60)
    assert body(world, 1).at.real == pytest.approx(300, abs=8)


def test_a_switched_platform_eases_to_a_stop_and_is_still_there_under_a_new_host():
    world = yard(platform(0, -300, 200, 30, to=(900, -300), speed=200) | {"signal": "open"})
    speeds = []
    for tick in range(200):
        switch(world, "open", 20 <= tick < 140)
        play(world, 1)
        speeds.append(body(world).velocity.real)
    assert (max(speeds[:20]), max(speeds), speeds[-1]) == (0, pytest.approx(200), 0)
    assert max(abs(b - a) for a, b in itertools.pairwise(speeds)) < 20
    assert body(resumed(world)).at == pytest.approx(body(world).at, abs=2)


def test_a_gate_that_was_opened_for_good_stays_open_when_only_a_snapshot_is_left():
    world = yard(
        lever(0, 0, "a", latching=True), relay("and", ["a", "b"], latching=True), door(400, -200)
    )
    place(world, -35j, (-45j, 30))
    trace(world, 120, stick(LEFT, True), b=(0, 60))
    fresh = resumed(world)
    play(fresh, 120)
    assert body(fresh, 2).at == pytest.approx(400 - 380j)
    assert body(fresh).angle == pytest.approx(body(world).angle)


@pytest.mark.parametrize(("number", "length"), [(0, 1), (1e-9, 1), (1e9, 16_000)])
def test_absurd_machines_keep_mashing_players_in_a_closed_room(number, length):
    speed = min(number, 10_000)
    world = build(
        *room(400, 400),
        spawn=[point(0, -30)],
        props=[
            lever(-40, 0, length=length, threshold=min(number, 1000)),
            button(60, -16, number, width=length / 200),
            door(-200, -300, "tick", speed=speed, openOffset=point(0, min(number, 1e6))),
            conveyor(150, -40, 250, number, reverseMs=number, signal="tick"),
            relay("not", ["tick"], "tick", delayMs=number),
            relay("and", [], "none"),
            trigger(0, -50, (length, length)),
            platform(0, -380, 50, 10, to=(0, -380), speed=speed) | {"signal": "tick"},
        ],
    )
    mashers = [Masher(seat) for seat in range(3)]
    for seat in range(3):
        world.join(seat)
    for tick in range(400):
        world.step({seat: masher() for seat, masher in enumerate(mashers)})
        for character in world.party.living.values():
            assert abs(character.head.at.real) < 400
            assert -400 < character.head.at.imag < 0
        if tick % 100 == 99:
            state = saved.decode(saved.encode(saved.save(world)), saved.SavedWorld)
            world = saved.load(World(world.level), state)
