"""The rules of levers, buttons, triggers and relays."""

import itertools
import math

import pytest

from hostd.sim.toys.machines.switch import DWELL_TICKS
from protocol.vocabulary import EventKind
from tests.hostd.rig import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    crate,
    of_kind,
    place,
    play,
    stick,
    torn,
)
from tests.toys.exhibits.machines import button, lever, relay, trigger
from tests.toys.machine_yard import HOLD, body, is_on, resumed, trace, yard


def holding_a_lever(angle=0.0, **more):
    world = yard(lever(0, 0 if angle == 0 else -400, angle=angle, **more))
    knob = body(world).to_world(-80j)
    place(world, knob + 45j, (-45j, 30))
    play(world, 1, HOLD)
    return world


@pytest.mark.parametrize(
    ("angle", "way"),
    [(0, LEFT), (0, RIGHT), (math.pi, LEFT), (math.pi, RIGHT), (1.57, UP), (-1.57, DOWN)],
)
def test_one_stick_throws_a_lever_on_a_floor_wall_or_ceiling_and_it_springs_back(angle, way):
    world = holding_a_lever(angle)
    events = play(world, 30, stick(way, True))
    assert len(of_kind(events, EventKind.SWITCH)) == 1
    assert ((body(world).to_world(-90j) - body(world).at) / way).real > 40
    assert not torn(events)
    play(world, 60, stick())
    assert not is_on(world)
    assert (world.cast.moved(), world.cast.marks()) == ((), ())


def test_one_direction_of_the_stick_sees_a_quarter_turn_through():
    assert len(trace(holding_a_lever(threshold=1.57), 60, stick(RIGHT, True))) == 1


def test_hanging_straight_down_from_a_lever_does_not_throw_it():
    assert trace(holding_a_lever(math.pi), 120, HOLD) == []


def test_a_statue_keeps_its_lever_down_until_its_seat_is_empty():
    world = holding_a_lever()
    play(world, 30, stick(RIGHT, True))
    world.set_frozen(0, True)
    assert trace(world, 120) == []
    world.leave(0)
    assert len(trace(world, 60)) == 1


def test_a_waggled_lever_does_not_flash():
    world, flips = holding_a_lever(threshold=0), []
    for turn in range(40):
        flips += [turn * 5 + it for it in trace(world, 5, stick((LEFT, RIGHT)[turn % 2], True))]
    assert len(flips) > 1
    assert min(b - a for a, b in itertools.pairwise(flips)) >= DWELL_TICKS


@pytest.mark.parametrize(
    ("mass", "heads", "crates", "pressed"),
    [
        (0, 0, 0, False),
        (1.4, 1, 0, True),
        (1.5, 1, 0, False),
        (4.4, 1, 3, True),
        (4.5, 1, 3, False),
    ],
)
def test_a_button_weighs_a_stack_and_not_what_stands_beside_it(mass, heads, crates, pressed):
    stack = [crate(40, -66 - 50 * level, id_=f"crate {level}") for level in range(crates)]
    world = yard(button(0, -16, mass), crate(-50, -50, mass=50), *stack)
    if heads:
        place(world, 65 - (44 + 50 * crates) * 1j)
    assert len(trace(world, 150)) == pressed


def test_a_button_that_is_flush_with_the_floor_feels_a_crawl_and_clicks_once():
    world = yard(button(0, 0, width=200))
    place(world, -100 - 27j)
    events = []
    for stride in range(8):
        events += play(world, 22, stick(RIGHT, stride % 2, not stride % 2))
    assert world.party.living[0].head.at.real > 250
    assert len(of_kind(events, EventKind.SWITCH)) == 1
    assert not is_on(world)


@pytest.mark.parametrize("latching", [False, True])
@pytest.mark.parametrize("sender", [button(0, -16), trigger(0, -100, (100, 100))])
def test_only_a_latching_switch_outlasts_its_player_and_its_host(sender, latching):
    world = yard(sender | {"latching": latching})
    place(world, 60 - 43j)
    assert len(trace(world, 10)) == 1
    assert is_on(resumed(world)) == latching
    world.leave(0)
    play(world, 30)
    assert is_on(world) == latching


def test_a_trigger_for_all_does_not_wait_for_a_statue_and_is_not_fired_by_one():
    world = yard(trigger(0, -100, (100, 100), requires="all", latching=False))
    place(world, 50 - 27j)
    place(world, 500 - 27j, seat=1)
    assert trace(world, 10) == []
    world.set_frozen(1, True)
    assert trace(world, 10) == [0]
    world.set_frozen(0, True)
    assert len(trace(world, 30)) == 1


@pytest.mark.parametrize(
    ("op", "delay", "a", "b", "flips"),
    [
        ("and", 0, (10, 100), (50, 150), [50, 100]),
        ("and", 0, (10, 40), (50, 150), []),
        ("and", 1000, (10, 40), (50, 150), [50, 100]),
        ("and", 1000, (10, 40), (101, 150), []),
        ("or", 0, (10, 60), (50, 150), [10, 150]),
        ("or", 1000, (10, 11), (), [10, 71]),
        ("not", 0, (30, 60), (50, 150), [0, 30, 150]),
        ("not", 500, (30, 60), (), [0, 30, 90]),
        ("delay", 1000, (10, 35, 60, 90), (), [70, 95, 120, 150]),
        ("delay", 0, (10, 11), (), [10, 10 + DWELL_TICKS]),
    ],
)
def test_what_each_relay_makes_of_two_signals(op, delay, a, b, flips):
    assert trace(yard(relay(op, ["a", "b"], delayMs=delay)), 220, a=a, b=b) == flips


def test_relays_in_any_order_settle_in_one_tick_without_a_glitch():
    never = [relay("and", ["a", "z"]), relay("not", ["y"], "z"), relay("or", ["a"], "y")]
    for order in itertools.permutations(never):
        assert trace(yard(*order), 100, a=(30, 70)) == []


def test_a_relay_that_denies_itself_blinks_no_faster_than_the_flash_limit():
    assert trace(yard(relay("not", ["open"])), 100) == list(range(0, 100, DWELL_TICKS))


def test_a_not_and_a_delay_make_a_clock():
    world = yard(relay("not", ["b"]), relay("delay", ["open"], "b", delayMs=2000))
    assert trace(world, 400) == pytest.approx([0, 120, 240, 360], abs=4)


def test_a_ring_of_two_thousand_relays_holds_itself_on():
    world = yard(*(relay("or", [f"s{(at + 1) % 2000}", "go"], f"s{at}") for at in range(2000)))
    trace(world, 30, go=(1, 2))
    assert len(world.stage.signals.senders) == 2000


def test_a_delay_that_is_flooded_ends_in_step_with_its_input():
    world = yard(relay("delay", ["a"], delayMs=3000))
    assert len(trace(world, 1000, a=range(101))) > 20
    assert is_on(world)
