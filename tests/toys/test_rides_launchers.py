"""The rules and edge cases of cannons and catapults."""

import cmath
import itertools

import pytest

from hostd.sim.arm import Grip
from levels import rides
from protocol.vocabulary import TICK_RATE, Button, EventKind, Mode
from tests.hostd.rig import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    box,
    build,
    of_kind,
    place,
    play,
    stick,
    torn,
)
from tests.toys.exhibits.rides import (
    HOLD,
    LIMP,
    cannon,
    catapult,
)
from tests.toys.test_rides import FLOOR, mark, rehosted, until


def loaded(*geometry, **more):
    world = build(FLOOR, *geometry, props=[cannon(0, -60, **more)])
    rider = place(world, 40 - 100j)
    play(world, 40)
    assert not rider.tangible
    return world, rider


def with_gunner(world):
    gunner = place(world, -130 - 26j, (38 - 34j, -30), seat=1)
    play(world, 5, LIMP, HOLD)
    assert mark(world).mode is Mode.BUSY
    return gunner


def test_a_crawl_loads_a_cannon_without_firing_it():
    world = build(FLOOR, props=[cannon(0, -60)])
    rider = place(world, 150 - 26j)
    play(world, 20, stick(LEFT + 0.3j))
    assert not of_kind(play(world, 90, stick(LEFT, True)) + play(world, 30), EventKind.LAUNCH)
    assert not rider.tangible


@pytest.mark.parametrize(("aim", "angle"), [(UP, -1.2), (RIGHT, -0.2), (0j, -0.7)])
def test_a_gunner_aims_within_the_arc_and_stays_put(aim, angle):
    world, rider = loaded()
    gunner = with_gunner(world)
    play(world, 60, stick(RIGHT), stick(aim, True))
    assert gunner.head.at == pytest.approx(-130 - 26j, abs=10)
    play(world, 1)
    assert rider.head.velocity == pytest.approx(cmath.rect(900, angle))


def test_a_shot_from_inside_is_weaker():
    world, rider = loaded()
    play(world, 25, HOLD)
    play(world, 1)
    assert abs(rider.head.velocity) == pytest.approx(900 * rides.OWN_SHOT)


@pytest.mark.parametrize("how", ["leaves", "freezes", "dies"])
def test_a_gunner_who_goes_fires_nothing_and_leaves_the_trigger_free(how):
    world, _ = loaded()
    with_gunner(world)
    if how == "leaves":
        world.leave(1)
    world.set_frozen(1, how == "freezes")
    last = stick(0j, True, False, Button.RESPAWN)
    assert not of_kind(play(world, 10, LIMP, last), EventKind.LAUNCH)
    assert of_kind(play(world, 25, HOLD) + play(world, 1), EventKind.LAUNCH)


@pytest.mark.parametrize("way_out", [stick(-1 + 1j), stick(0j, False, False, Button.DROP)])
def test_one_who_climbs_out_is_not_swallowed_again(way_out):
    world, rider = loaded()
    until(world, EventKind.DROP, way_out)
    play(world, 90)
    assert rider.tangible
    assert not world.stage.marks


def test_a_statue_in_the_barrel_makes_way():
    world, statue = loaded()
    world.set_frozen(0, True)
    rider = place(world, -26j, seat=1)
    play(world, 30)
    assert (statue.tangible, rider.tangible) == (True, False)


def test_a_cannon_takes_nobody_until_it_has_cooled():
    world, _ = loaded()
    play(world, 25, HOLD)
    play(world, 1)
    place(world, -26j, seat=1)
    assert until(world, EventKind.USE) == pytest.approx(0.9 * TICK_RATE, abs=2)


def test_a_cannon_fires_nobody_through_the_wall_at_its_mouth():
    world = build(FLOOR, box(50, -3000, 16, 3000), props=[cannon(0, -60, angle=0, power=1e9)])
    rider = place(world, -26j)
    play(world, 40)
    assert of_kind(play(world, 25, HOLD) + play(world, 20), EventKind.LAUNCH)
    assert rider.head.at.real < 50


def siege(players, **more):
    world = build(FLOOR, props=[catapult(0, -80, power=1500, **more)])
    return world, [place(world, -320 + 60 * seat - 26j, (20, -20), seat) for seat in range(players)]


def ranges(world, party, *intents):
    until(world, EventKind.LAUNCH, *intents)
    starts, flights, events = [it.head.at.real for it in party], [0.0] * len(party), []
    for _ in range(110):
        events += play(world, 1, *intents)
        for seat, it in enumerate(party):
            if it.head.at.imag < -60:
                flights[seat] = it.head.at.real - starts[seat]
    assert not torn(events)
    return flights


def test_a_chain_goes_as_far_as_one_alone_and_a_loose_fourth_falls_short():
    (full,) = ranges(*siege(1), stick(DOWN, True, True))
    world, party = siege(4)
    for one, other in itertools.pairwise(party[:3]):
        world.grips.attach(one.arms[0], Grip(other.head.name, other.head.name, -36 + 0j, 1.0, 0))
    flights = ranges(world, party, HOLD, HOLD)
    assert flights[:3] == pytest.approx([full] * 3, rel=0.03)
    assert flights[3] < 0.55 * full
    assert [world.gripping(seat)[0] for seat in range(3)] == [True, True, False]


@pytest.mark.parametrize(
    ("friend", "frozen", "waits"), [(-900, False, True), (-900, True, False), (900, False, False)]
)
def test_a_catapult_waits_a_while_for_whoever_needs_it(friend, frozen, waits):
    world, _ = siege(1)
    place(world, friend - 26j, seat=1)
    world.set_frozen(1, frozen)
    assert until(world, EventKind.LAUNCH) / TICK_RATE == pytest.approx(14 if waits else 2, abs=0.2)


def test_a_catapult_comes_back_for_a_straggler():
    world, (first,) = siege(1)
    until(world, EventKind.LAUNCH)
    last = place(world, -260 - 26j, seat=1)
    assert ranges(world, [first, last])[1] > 1300


def test_a_catapult_waits_for_its_signal_and_remembers_a_pulse():
    world, _ = siege(1, signal="go")
    assert not of_kind(play(world, 15 * TICK_RATE), EventKind.LAUNCH)
    world.leave(0)
    for on in (True, False):
        world.stage.signals.fire("go", 0, on)
        play(world, 10)
    world = rehosted(world)
    place(world, -260 - 26j)
    assert until(world, EventKind.LAUNCH) < 3 * TICK_RATE


def test_a_signal_does_not_wait_for_whoever_gave_it():
    world, _ = siege(1, signal="go")
    place(world, -900 - 26j, seat=1)
    world.stage.signals.fire("go", 0, True)
    assert until(world, EventKind.LAUNCH) < 3 * TICK_RATE
