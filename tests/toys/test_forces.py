"""The rules of fans, winds, magnets and rooms without gravity."""

import cmath
import math

import pytest

from hostd.sim import tuning
from hostd.sim.toys.forces.field import RUN_UP_TICKS
from protocol.vocabulary import TICK_RATE, Button, Cause, EventKind, Mode
from tests.hostd.rig import (
    Masher,
    box,
    build,
    crate,
    of_kind,
    place,
    play,
    relic,
    room,
    rope,
    stick,
    swing,
)
from tests.sample_levels import rect
from tests.toys.exhibits.forces import fan, magnet, wind, zero_g

FLOOR = box(-2000, 26, 4000, 16)  # a head rests on it at y=0
EVERYWHERE = (-3000, -3000, 6000, 6000)
TEMPO = {"bpm": 120, "beatOffsetMs": 250}  # beats fall on ticks 15, 45, 75 and so on
STEP = tuning.GRAVITY / TICK_RATE  # px/s that one gravity adds in a tick


def with_toys(*toys, geometry=(), **changes):
    hazards = [toy for toy in toys if toy["kind"] == "wind"]
    props = [toy for toy in toys if toy not in hazards]
    return build(*geometry, props=props, hazards=hazards, **changes)


def momentum(character):
    return sum(body.velocity * body.rigid.mass for body in character.bodies) / tuning.BODY_MASS


def kick(world, at=0j, clock=0):
    """In gravities, besides gravity, on a player who is still."""
    world.clock = clock
    character = place(world, at)
    play(world, 1)
    gained = momentum(character) / STEP - world.physics.gravity / tuning.GRAVITY
    world.leave(0)
    return gained


def body_of(world, id_):
    return world.cast.toys[world.layout.ids.index(id_)].bodies[-1]


def test_a_fan_of_one_just_floats_a_player():
    world = with_toys(fan(*EVERYWHERE, 1, (0, -7)))
    character = place(world, 0)
    play(world, 120)
    assert abs(character.head.at) < 0.5


def test_a_rider_settles_at_the_top_of_the_stream():
    world = with_toys(fan(-100, -400, 200, 426, 2), geometry=[FLOOR])
    character = place(world, 0)
    play(world, 900)
    assert character.head.at == pytest.approx(-413j, abs=20)


@pytest.mark.parametrize(
    ("toy", "at", "expected"),
    [
        (fan(0, 0, 400, 100, 2, (1, 0), angle=math.pi / 2), -50 + 300j, 2),
        (fan(0, 0, 400, 100, 2, (1, 0), angle=math.pi / 2), 300 + 50j, 0),
        (fan(*EVERYWHERE, -2, (1, 0)), 0, -2),
        (fan(*EVERYWHERE, 2, (0, 0)), 0, 0),
        (fan(*EVERYWHERE, 1e9, (1, 0)), 0, 8),
        (wind({"kind": "circle", "x": 0, "y": 0, "r": 100}, 1), 50, 1),
        (wind({"kind": "circle", "x": 0, "y": 0, "r": 100}, 1), 113, 0.5),
        (wind({"kind": "circle", "x": 0, "y": 0, "r": 100}, 1), 95 + 95j, 0),
        (magnet(0, 0, 400, 2), 200, -2),
        (magnet(0, 0, 400, 2, -1), 200j, 2j),
        (magnet(0, 0, 400, 2), 0, 0),
        (magnet(0, 0, 400, 2), 410, 0),
        (zero_g(*EVERYWHERE, 0.25), 0, -0.75j),
    ],
)
def test_a_force_is_in_gravities(toy, at, expected):
    assert kick(with_toys(toy), at) == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize(
    ("toy", "first"),
    [
        (fan(*EVERYWHERE, 1, pulseMs=1000), 0),
        (fan(*EVERYWHERE, 1, pulseMs=5000, beats=2), 15),
        (wind(rect(*EVERYWHERE), 1, periodMs=1000, phase=0.5), 30),
        (wind(rect(*EVERYWHERE), 1, beats=2, phase=0.25), 30),
    ],
)
def test_gusts_keep_time_by_the_tick(toy, first):
    world, an_hour = with_toys(toy, **TEMPO), 3600 * TICK_RATE
    blowing = [tick for tick in range(60) if abs(kick(world, clock=an_hour + tick)) > 0.01]
    assert blowing == list(range(first + 1, first + 30))


@pytest.mark.parametrize(
    "toy", [fan(*EVERYWHERE, 2, signal="go"), magnet(0, -300, 600, 2, signal="go")]
)
def test_a_signal_lifts_a_sleeping_crate_and_drops_it_again(toy):
    world = with_toys(toy, crate(-25, -24), geometry=[FLOOR, box(-200, -400, 400, 20)])
    box_, signals = body_of(world, "crate"), world.stage.signals
    play(world, 60)
    assert (world.physics.awake, world.stage.marks) == ([], {})
    signals.fire("go", 9, True)
    play(world, RUN_UP_TICKS)
    assert world.stage.marks[0].mode == Mode.ON
    play(world, 300)
    assert box_.at.imag < -250
    assert world.physics.awake == []
    signals.fire("go", 9, False)
    play(world, 90)
    assert box_.at.imag > -30


@pytest.mark.parametrize(
    "toy", [wind(rect(*EVERYWHERE), 0.2), zero_g(*EVERYWHERE), zero_g(*EVERYWHERE, 0.3)]
)
def test_what_is_at_rest_falls_asleep(toy):
    world = with_toys(toy, crate(200, -24), geometry=[FLOOR])
    place(world, 0)
    play(world, 400)
    assert world.physics.awake == []


def test_air_moves_what_dangles_and_hardly_a_heavy_crate():
    loose = crate(0, -24), crate(-300, -24, id_="safe", mass=8), rope(300, -900, 6)
    world = with_toys(wind(rect(*EVERYWHERE), 1), *loose, swing(900, -900, 200), geometry=[FLOOR])
    play(world, 50)
    assert body_of(world, "crate").at.real > 100
    assert body_of(world, "rope").at.real > 350
    assert body_of(world, "swing").angle < -0.4
    assert body_of(world, "safe").at.real == pytest.approx(-300, abs=1)


def test_a_magnet_leaves_hands_alone():
    world = with_toys(magnet(0, 0, 100, 8), zero_g(*EVERYWHERE))
    character = place(world, 130, hands=(-70, -80))
    play(world, 30)
    assert [body.at for body in character.bodies] == pytest.approx([130, 60, 50])


@pytest.mark.parametrize("force", [1, 3, 1e9])
def test_a_magnet_catches_and_never_slings(force):
    world = with_toys(magnet(0, 0, 400, force), zero_g(*EVERYWHERE))
    character, beyond = place(world, -380), 0
    for _ in range(240):
        play(world, 1)
        beyond = max(beyond, character.head.at.real)
    assert beyond < 60
    assert abs(character.head.at) < 5


def test_without_gravity_a_body_drifts_straight_and_a_still_one_stays():
    rooms = zero_g(*EVERYWHERE), zero_g(*EVERYWHERE, id_="twin"), zero_g(*EVERYWHERE, 0.5, "third")
    world = with_toys(*rooms, crate(500, 500))
    world.physics.set_gravity(cmath.rect(tuning.GRAVITY, 1))
    drifter, still = place(world, 0, velocity=60 - 30j), place(world, 300j, seat=1)
    play(world, 300)
    assert drifter.head.at == pytest.approx(300 - 150j, abs=0.01)
    assert still.head.at == pytest.approx(300j, abs=0.01)
    assert body_of(world, "crate").at == pytest.approx(500 + 500j, abs=0.01)


def test_a_sleeping_crate_that_is_bumped_does_not_sag():
    world = with_toys(zero_g(*EVERYWHERE), crate(300, -25))
    play(world, 60)
    assert world.physics.awake == []
    place(world, 0, hands=(-30, -40), velocity=200)
    play(world, 180)
    assert body_of(world, "crate").at.real > 400
    assert body_of(world, "crate").velocity.imag == pytest.approx(0, abs=1)


def test_a_stranded_player_cannot_swim_but_can_give_up():
    world, masher = with_toys(zero_g(*EVERYWHERE)), Masher(1)
    character = place(world, 0)
    for _ in range(1200):
        world.step({0: masher()})
    assert abs(character.head.at) < 5
    (death,) = of_kind(play(world, 1, stick(0j, False, False, Button.RESPAWN)), EventKind.DEATH)
    assert death.detail == Cause.GAVE_UP


def test_no_pile_of_absurd_forces_throws_anything_through_a_wall():
    fans = [fan(*EVERYWHERE, 1e9, (1, 1), f"fan {n}", pulseMs=900) for n in range(40)]
    magnets = [magnet(0, -200, 16_000, -1e9, id_=f"magnet {n}") for n in range(40)]
    world = with_toys(*fans, *magnets, crate(50, -300), geometry=room(300, 400))
    character = place(world, -100 - 200j)
    world.set_frozen(0, True)
    play(world, 120)
    for body in (character.head, body_of(world, "crate")):
        assert abs(body.at.real) < 310
        assert -410 < body.at.imag < 10


def test_a_dropped_item_floats_where_it_was_left():
    world = with_toys(zero_g(*EVERYWHERE), relic(0, 0))
    place(world, 0)
    events = play(world, 5) + play(world, 1, stick(0j, False, False, Button.DROP))
    assert of_kind(events, EventKind.DROP)
    dropped = body_of(world, "relic").at
    world.leave(0)
    play(world, 90)
    assert body_of(world, "relic").rigid.space
    assert body_of(world, "relic").at == pytest.approx(dropped, abs=0.01)
