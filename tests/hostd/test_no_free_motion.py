"""Without a grip nobody goes anywhere, and what is at rest stays there."""

import cmath

import pytest

from hostd.sim import tuning
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE
from tests.hostd import moves
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    LEFT,
    RIGHT,
    UP,
    Masher,
    box,
    build,
    crate,
    hang,
    place,
    play,
    rope,
    stick,
    swing,
)


def alternating(one, other, ticks):
    return lambda tick: stick(one if tick // ticks % 2 else other)


def windmill(rate):
    return lambda tick: stick(cmath.rect(1, tick * rate))


RHYTHMS = [windmill(rate) for rate in (0.1, 0.2, -0.4)]
RHYTHMS += [alternating(RIGHT, other, t) for other in (LEFT, UP, DOWN, 0j) for t in (5, 18)]


def centre_of_mass(characters):
    bodies = [body for character in characters for body in character.bodies]
    total = sum(body.rigid.mass for body in bodies)
    at = sum(body.at * body.rigid.mass for body in bodies) / total
    return at, sum(body.velocity * body.rigid.mass for body in bodies) / total


def test_no_input_changes_the_path_of_a_player_in_the_air():
    def path(intents):
        world = build()
        character = place(world, 0j, velocity=200 - 1500j)
        for tick in range(2 * TICK_RATE):
            play(world, 1, intents(tick))
        return centre_of_mass([character])

    limp = path(lambda _: stick())
    mashers = [Masher(seed) for seed in range(20)]
    for intents in RHYTHMS + [lambda _, masher=masher: masher() for masher in mashers]:
        assert path(intents) == pytest.approx(limp, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_two_players_who_hold_only_each_other_fall_together(seed):
    world, mashers = build(), [Masher(seed), Masher(seed + 100)]
    pair = [place(world, 70 * seat, seat=seat, velocity=-750j) for seat in range(2)]
    for _ in range(TICK_RATE):
        play(world, 1, *(masher() for masher in mashers))
    assert centre_of_mass(pair)[1] == pytest.approx((tuning.GRAVITY - 750) * 1j, abs=1e-6)


@pytest.mark.parametrize(("material", "most"), [("paper", 0.1), ("nogrip", 0.1), ("ice", 2.0)])
def test_open_hands_cannot_paddle_along_a_floor(material, most):
    mashers = [Masher(seed, grips=material == "nogrip") for seed in range(5)]
    for intents in RHYTHMS + [lambda _, masher=masher: masher() for masher in mashers]:
        assert moves.paddled(material, intents, seconds=5) < most


@pytest.mark.parametrize("seed", range(5))
def test_open_hands_cannot_jump(seed):
    world, masher = build(box(-500, 0, 1000, 100, "nogrip")), Masher(seed)
    head = place(world, UP * HEAD_RADIUS).head
    for _ in range(10 * TICK_RATE):
        play(world, 1, masher())
        assert head.at.imag > -HEAD_RADIUS - 1


def test_holding_the_crate_that_you_lie_on_is_no_way_to_fly():
    world = build(box(-4000, 0, 8000, 100, "nogrip"), props=[crate(-40, -80, 80)])
    character, masher = place(world, -106j, (-30 + 15j, 30 + 15j)), Masher(1, grips=False)
    for _ in range(10 * TICK_RATE):
        play(world, 1, masher()._replace(pulls=(1.0, 1.0)))
        assert character.head.at.imag > -500


def test_rest_stays_rest():
    props = [
        crate(300, -50),
        crate(305, -100, id_="top"),
        rope(600, -500, 10),
        swing(900, -500, 200),
    ]
    world = hang(build(box(-200, 0, 2000, 100), props=props), 2, anchor=-600j)
    place(world, 150 - 26j, seat=2)
    play(world, 3 * TICK_RATE, HOLD_LEFT, HOLD_LEFT)
    before = {name: body.at for name, body in world.physics.bodies.items()}
    assert play(world, 60 * TICK_RATE, HOLD_LEFT, HOLD_LEFT) == []
    after = {name: body.at for name, body in world.physics.bodies.items()}
    assert after == pytest.approx(before, abs=0.05)
    assert world.cast.moved() == ()
    assert world.physics.awake == []


def test_a_sleeping_player_wakes_to_the_stick():
    world = build(box(-500, 0, 1000, 100))
    hand = place(world, UP * HEAD_RADIUS).arms[0].hand
    play(world, 3 * TICK_RATE)
    resting = hand.at
    play(world, 2, stick(UP))
    assert hand.at.imag < resting.imag - 1
