"""The rules and edge cases of what carries or gives way, and of all rides together."""

import math

import pytest

from hostd.sim import saved, tuning
from hostd.sim.arm import Grip
from hostd.sim.bodies import Motion
from hostd.sim.world import World
from levels import lifts
from protocol.assists import Assists
from protocol.packets import Mark
from protocol.vocabulary import REACH, TICK_RATE, Cause, EventKind, Mode
from tests.hostd.rig import (
    DOWN,
    UP,
    Masher,
    box,
    build,
    crate,
    of_kind,
    peg,
    place,
    platform,
    play,
    room,
    stick,
    torn,
)
from tests.sample_levels import point
from tests.toys.exhibits.rides import (
    HOLD,
    cannon,
    catapult,
    crumble,
    falling,
    ski_lift,
    trampoline,
)

FLOOR = box(-4000, 0, 8000, 100)


def mark(world, toy=0):
    return world.stage.marks.get(toy, Mark(toy))


def until(world, kind, *intents, patience=20 * TICK_RATE):
    """The ticks that pass before such an event."""
    for tick in range(1, patience):
        if of_kind(play(world, 1, *intents), kind):
            return tick
    raise AssertionError(f"no {kind.name}")


def rehosted(world):
    state = saved.decode(saved.encode(saved.save(world)), saved.SavedWorld)
    return saved.load(World(world.level), state)


def chain_below(world, hold, players):
    """The top one reaches for `hold`, and the others already hang on."""
    above = None
    for seat in range(players):
        at = hold + DOWN * REACH * (2 * seat + 1)
        upper, lower = place(world, at, (UP * REACH, DOWN * REACH), seat).arms
        if above:
            world.grips.attach(upper, Grip(above.hand.name, above.head.name, 0j, 1.0, 0))
        above = lower


@pytest.mark.parametrize("bounce", [0, 0.5, 1, 1.5, 1e9])
def test_bounce_is_speed_out_over_speed_in_up_to_a_cap(bounce):
    world = build(props=[trampoline(-500, 0, 1000, 16, bounce=bounce)])
    head = place(world, -30j, velocity=300 + 1000j).head
    assert len(of_kind(play(world, 1), EventKind.BOUNCE)) == 1
    out = min(1000 * bounce, tuning.BOUNCE_MAX_SPEED)
    assert head.velocity == pytest.approx(300 - 1j * out, abs=30)


@pytest.mark.parametrize(("bounce", "drop"), [(0, 3000), (0.7, 3000), (1e9, 5)])
def test_a_trampoline_kills_nobody_and_lets_a_head_fall_asleep(bounce, drop):
    world = build(props=[trampoline(-500, 0, 1000, 16, bounce=bounce)])
    head = place(world, (-26 - drop) * 1j).head
    assert not of_kind(play(world, 15 * TICK_RATE), EventKind.DEATH)
    assert head.at.imag == pytest.approx(-26, abs=1)
    assert not world.physics.awake


def test_a_lone_player_can_start_a_bounce_and_stop_it():
    world = build(props=[trampoline(-1000, 0, 2000)])
    head = place(world, -26j).head
    play(world, 20)
    play(world, 30, stick(UP, True))
    assert of_kind(play(world, 4 * TICK_RATE), EventKind.BOUNCE)[-1].speed > 900
    play(world, 5 * TICK_RATE, stick(DOWN, True, True))
    assert not of_kind(play(world, TICK_RATE, stick(DOWN, True, True)), EventKind.BOUNCE)
    assert head.at.imag == pytest.approx(-26, abs=1)


@pytest.mark.parametrize(("speed", "players"), [(250, 4), (10_000, 2)])
def test_a_chain_rides_a_ski_lift_all_the_way_round(speed, players):
    world = build(props=[ski_lift(0, 0, (400, -100), (700, -500), speed=speed, chairs=1)])
    chain_below(world, DOWN * lifts.CHAIR_DROP, players)
    (chair,), cable = world.cast.toys[0].bodies, lifts.Cable(world.level.props[0])
    for _ in range(math.ceil(cable.seconds * TICK_RATE)):
        assert not torn(play(world, 1, *[HOLD] * players))
        assert chair.at == pytest.approx(cable.at(world.clock / TICK_RATE), abs=1)
    assert world.gripping(0)[0]


def test_a_ski_lift_hauls_no_sticky_hand_through_a_wall():
    world = build(box(200, -500, 16, 1500), props=[ski_lift(0, 0, (900, 0), chairs=1)])
    chain_below(world, DOWN * lifts.CHAIR_DROP, 1)
    world.party.set_assists(0, Assists(sticky_grip=True))
    until(world, EventKind.RELEASE, HOLD)
    assert world.party.living[0].head.at.real < 200


def test_a_falling_platform_sets_its_rider_down_alive_and_comes_back():
    world = build(FLOOR, props=[falling(-100, -1500)])
    head = place(world, -1526j).head
    assert not of_kind(play(world, 7 * TICK_RATE), EventKind.DEATH)
    assert head.at.imag == pytest.approx(-26, abs=1)
    assert (world.stage.marks, world.cast.moved()) == ({}, ())


def test_a_falling_platform_ignores_a_brush_and_crushes_what_is_under_it():
    world = build(FLOOR, props=[falling(-100, -500), falling(26, -60, id="beside")])
    place(world, -26j, (-30, -30))
    place(world, -526j, seat=1)
    (death,) = of_kind(play(world, 2 * TICK_RATE), EventKind.DEATH)
    assert (death.seat, death.detail) == (0, Cause.CRUSHED)
    assert 1 not in world.stage.marks


def test_a_platform_falls_the_way_that_gravity_points():
    world = build(props=[falling(-100, -40, delayMs=0)])
    world.physics.set_gravity(-tuning.GRAVITY + 0j)
    place(world, 60j, (-50j, 30))
    play(world, 30, HOLD)
    (moved,) = world.cast.moved()
    assert moved.x < -200
    assert moved.y == pytest.approx(-40)


CRUMBLY = {
    "geometry": {"geometry": [box(-100, -40, 200, 40, "crumbly")]},
    "falling": {"props": [falling(-100, -40, 200, delayMs=9000, material="crumbly")]},
    "moving": {"props": [platform(-100, -40, 200, 40, (-90, -40), 5) | {"material": "crumbly"}]},
    "crate": {
        "geometry": [peg(-90, 8), peg(90, 8)],
        "props": [crate(-100, -200, 200, mass=20, material="crumbly")],
    },
}


@pytest.mark.parametrize("level", CRUMBLY.values(), ids=CRUMBLY)
def test_crumbly_bears_four_until_it_breaks_and_comes_back_on_nobody(level):
    world = build(**level)
    chain_below(world, 10j, 4)
    assert until(world, EventKind.CRUMBLE, *[HOLD] * 4) == 1.2 * TICK_RATE
    assert not world.gripping(0)[0]
    for seat in range(4):
        world.leave(seat)
    world = rehosted(world)
    head = place(world, -20j).head
    for _ in range(5 * TICK_RATE):
        head.place(Motion(-20j))
        assert not play(world, 1, HOLD)
    assert mark(world).mode is Mode.GONE
    world.leave(0)
    head = place(world, -400j).head
    play(world, 45)
    assert head.at.imag < -60


def test_wear_is_the_same_for_two_hands_adds_up_and_mends():
    world = build(box(-100, 0, 200, 40, "crumbly"))
    place(world, -26j)
    play(world, 30)
    play(world, 40, stick(0j, True, True))
    play(world, 20)
    assert mark(world).detail == 35
    play(world, 1, HOLD)
    world.set_frozen(0, True)
    play(world, 3 * TICK_RATE, HOLD)
    assert world.gripping(0)[0]
    assert not world.stage.marks


def test_a_crumble_goes_on_time_though_let_go_and_drops_a_sleeper():
    world = build(hazards=[crumble(-100, 0, delayMs=2000)])
    head = place(world, -26j).head
    play(world, 60)
    play(world, 1, HOLD)
    assert until(world, EventKind.CRUMBLE) == 2 * TICK_RATE - 1
    play(world, 30)
    assert head.at.imag > 100


def test_thousands_of_crumbly_pieces_sleep():
    world = build(*(box(at % 50 * 40, at // 50 * 40, 40, 40, "crumbly") for at in range(2000)))
    play(world, 5)
    assert len(world.cast.worth_saving()) < 5


def fairground(amount, angle):
    times = {"cooldownMs": amount, "power": amount, "angle": angle}
    props = [
        cannon(-250, -60, arc=angle, **times),
        catapult(330, -80, heading=angle, length=min(max(amount, 1), 16_000), **times),
        trampoline(-100, -30, 120, 30, bounce=amount),
        ski_lift(0, -250, (0, -250), speed=min(amount, 10_000), chairs=2),
        ski_lift(-300, -200, (300, -200), (-300, -200), speed=min(amount, 10_000), id="back"),
        falling(50, -160, 120, delayMs=amount, angle=angle, material="crumbly"),
        crate(200, -50, material="crumbly"),
    ]
    spawns = [point(x, -90) for x in (-230, -40, 250, 330)]
    ledges = [crumble(-400, -140, 100, delayMs=amount)]
    return build(*room(500, 520), props=props, hazards=ledges, spawn=spawns)


@pytest.mark.parametrize(("amount", "angle"), [(0, 0), (300, -1), (1e9, 1000)])
def test_mashing_among_absurd_rides_sends_nobody_out_of_the_room(amount, angle):
    world, mashers = fairground(amount, angle), [Masher(seat, buttons=True) for seat in range(4)]
    for seat in range(4):
        world.join(seat)
    for tick in range(900):
        world = rehosted(world) if tick % 100 == 99 else world
        world.step({seat: masher() for seat, masher in enumerate(mashers)})
        for character in world.party.living.values():
            assert abs(character.head.at.real) < 500
            assert -520 < character.head.at.imag < 0


@pytest.mark.parametrize("mode", Mode)
def test_play_goes_on_from_any_marks_that_a_host_hands_over(mode):
    world = fairground(300, -1)
    world.join(0)
    state = saved.save(world)
    state.marks = [(toy, mode, 255, 1.0) for toy in range(8)]
    world = saved.load(World(world.level), state)
    world.leave(0)
    play(world, 22 * TICK_RATE)
    assert [mark(world, toy).mode for toy in (0, 1, 5, 7)] == [Mode.REST] * 4
    assert mark(world, 6).mode is not Mode.GONE
