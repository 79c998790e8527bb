"""Terrain of every shape, and each prop that moves."""

import pytest

from hostd.sim import tuning
from hostd.sim.bodies import Motion
from levels import parts
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, Button, Cause, EventKind
from tests.hostd.rig import (
    DOWN,
    HOLD_LEFT,
    RIGHT,
    UP,
    box,
    build,
    crate,
    hazard,
    of_kind,
    place,
    platform,
    play,
    relic,
    rope,
    stick,
    swing,
    torn,
)
from tests.sample_levels import point, rect, solid

FLOOR = box(-1000, 0, 2000, 100)
CUP = [(-99, -99), (-70, -99), (-70, 0), (70, 0), (70, -99), (99, -99), (99, 40), (-99, 40)]
DROP = stick(0j, False, False, Button.DROP)


def first_body(world):
    return world.cast.toys[0].bodies[0]


@pytest.mark.parametrize(
    "level",
    [
        {"geometry": [solid(rect(100, 40, 200, 40, angle=3.141592653589793))]},
        {"geometry": [solid({"kind": "circle", "x": 0, "y": 300, "r": 300})]},
        {"geometry": [solid({"kind": "poly", "x": 0, "y": 0, "points": [point(*p) for p in CUP]})]},
        {
            "geometry": [
                solid({"kind": "chain", "points": [point(-99, 9), point(99, 9)], "thickness": 18})
            ]
        },
        {"assistBeams": [rect(-100, 0, 200, 20)]},
        {
            "props": [
                {
                    "kind": "conveyor",
                    "id": "belt",
                    "at": point(-99, 0),
                    "size": point(200, 20),
                    "speed": 0,
                }
            ]
        },
        {"hazards": [hazard("crumble", -100, 0, 200, 20) | {"delayMs": 500}]},
    ],
    ids=[
        "turned rect",
        "circle",
        "concave poly",
        "chain",
        "beam",
        "still conveyor",
        "plain hazard",
    ],
)
def test_each_kind_of_ground_bears_a_head_and_takes_a_grip(level):
    world = build(**level)
    head = place(world, -200j).head
    play(world, 2 * TICK_RATE)
    assert head.at == pytest.approx(UP * HEAD_RADIUS, abs=1)
    assert of_kind(play(world, 1, HOLD_LEFT), EventKind.GRAB)


def test_a_light_crate_follows_the_stick():
    world = build(FLOOR, props=[crate(40, -40, 40, mass=0.5)])
    place(world, -26j, (30, -30))
    play(world, TICK_RATE, stick(UP, True))
    assert first_body(world).at.imag < -100
    assert [moved.body for moved in world.cast.moved()] == [0]


def test_a_heavy_crate_steers_like_the_world():
    world = build(FLOOR, props=[crate(40, -100, 100, mass=20)])
    head = place(world, -26j, (30, -30)).head
    play(world, TICK_RATE, stick(UP, True))
    assert head.at.imag < -120
    assert first_body(world).at == pytest.approx(40 - 100j, abs=2)


@pytest.mark.parametrize("hazards", [[], [hazard("void", -500, 300, 1000, 200)]])
def test_a_lost_crate_returns_to_its_place_without_the_hand_that_held_it(hazards):
    bounds = {"x": -8000, "y": -8000, "w": 16000, "h": 16000 if hazards else 8300}
    world = build(props=[crate(0, 0)], hazards=hazards, bounds=bounds)
    arm = place(world, 25 - 128j, (UP * -REACH, 0)).arms[0]
    lowest = 0
    while (y := first_body(world).at.imag) >= lowest:
        lowest = y
        play(world, 1, HOLD_LEFT)
    assert 250 < lowest < 450
    assert first_body(world).at == 0
    assert not arm.grip


def test_a_rope_bears_four_players_without_stretching():
    world = build(props=[rope(0, 0, 12)])
    end = 12 * parts.ROPE_LINK
    for seat in range(4):
        place(world, (end + REACH * (2 * seat + 1)) * 1j, (UP * REACH, DOWN * REACH), seat)
    assert not torn(play(world, 10 * TICK_RATE, *[HOLD_LEFT] * 4))
    assert abs(world.cast.toys[0].bodies[-1].at) == pytest.approx(end, abs=2)
    assert len(world.grips.gripping) == 4


def test_a_stiffer_rope_comes_to_rest_sooner():
    def ticks_to_sleep(stiffness):
        world = build(props=[rope(0, 0, 8, angle=0.8, stiffness=stiffness)])
        play(world, 1)
        while world.physics.awake and world.clock < 60 * TICK_RATE:
            play(world, 1)
        return world.clock

    assert ticks_to_sleep(0.5) < ticks_to_sleep(0.3) < 60 * TICK_RATE


def test_a_swing_is_held_anywhere_along_its_bar_and_can_be_pumped():
    world = build(props=[swing(0, 0, 300)])
    arm = place(world, 20 + 330j, (UP * 100, 30)).arms[0]
    assert not torn(play(world, TICK_RATE, HOLD_LEFT))
    assert arm.grip.anchor == pytest.approx(230j)
    widest = 0
    for _ in range(8 * TICK_RATE):
        play(world, 1, stick(RIGHT if arm.head.velocity.real >= 0 else -RIGHT, True))
        widest = max(widest, abs(first_body(world).angle))
        assert abs(first_body(world).at) < 3
    assert widest > 0.4


def test_a_head_passes_through_ropes_and_swings():
    world = build(props=[swing(100, -200, 400), rope(200, -200, 16)])
    head = place(world, 0j, velocity=900).head
    play(world, 20)
    assert head.velocity.real == pytest.approx(900)
    assert world.cast.moved() == ()


def test_a_platform_is_where_its_route_says_and_carries_riders():
    world = build(props=[platform(-100, 0, 200, 20, to=(500, -200), speed=250)])
    lying, hanging = place(world, -26j), place(world, 148j, (UP * REACH, 0), seat=1)
    for _ in range(12 * TICK_RATE):
        assert not torn(play(world, 1, stick(), HOLD_LEFT))
        corner = world.layout.parts[0].route.at(world.clock / TICK_RATE)
        assert first_body(world).at == pytest.approx(corner, abs=1e-6)
        assert abs(lying.head.at - corner - (100 - 26j)) < 60
    assert hanging.arms[0].supported
    assert world.cast.moved() == ()


@pytest.mark.parametrize("speed", [40, 300, 1500])
@pytest.mark.parametrize(
    "press", [(-100, -300, 200, 20, (-100, 200)), (-400, -100, 20, 99, (400, -100))]
)
def test_a_head_between_a_platform_and_a_thin_wall_is_crushed(press, speed):
    walls = box(-500, 0, 1000, 16), box(60, -200, 16, 200)
    world = build(*walls, props=[platform(*press, speed)])
    place(world, -26j)
    [death, *_] = of_kind(play(world, 13 * TICK_RATE), EventKind.DEATH)
    assert death.detail == Cause.CRUSHED
    assert death.x < 76
    assert death.y < 0


def test_a_crate_that_a_platform_rams_into_the_floor_returns_to_its_place():
    press = platform(-100, -200, 200, 20, to=(-100, -10), speed=100)
    world = build(box(-500, 0, 1000, 16), props=[crate(-25, -400), press])
    first_body(world).place(Motion(-25 - 50j))
    play(world, 3 * TICK_RATE)
    assert first_body(world).at.imag < -60


def carrying(**changes):
    world = build(FLOOR, props=[relic(100, -26)], **changes)
    character = place(world, -26j)
    assert play(world, TICK_RATE) == []
    assert world.cast.moved() == ()
    [pickup] = play(world, 30, stick(RIGHT))
    assert (pickup.kind, pickup.seat, pickup.detail) == (EventKind.PICKUP, 0, 0)
    return world, character


def test_a_relic_rides_on_the_head_that_touched_it():
    world, character = carrying()
    play(world, TICK_RATE, stick(UP + RIGHT / 3, False, True))
    above = UP * (HEAD_RADIUS + parts.RELIC_RADIUS)
    assert first_body(world).at == pytest.approx(character.head.at + above)


def test_a_dropped_relic_lies_where_it_falls_until_it_is_touched_afresh():
    world, _ = carrying()
    assert [event.kind for event in play(world, 3 * TICK_RATE, DROP)] == [EventKind.DROP]
    assert first_body(world).at == pytest.approx(UP * parts.RELIC_RADIUS, abs=1)
    place(world, -100 - 26j, seat=1)
    assert of_kind(play(world, 30, stick(), stick(RIGHT)), EventKind.PICKUP)[0].seat == 1


def test_a_relic_goes_home_when_its_carrier_dies_or_leaves():
    world, _ = carrying()
    play(world, 1, stick(0j, False, False, Button.RESPAWN))
    assert first_body(world).at == 100 - 26j
    world, _ = carrying()
    assert [event.kind for event in world.leave(0)] == [EventKind.DROP, EventKind.LEAVE]
    assert first_body(world).at == 100 - 26j


def test_a_relic_that_is_dropped_into_a_void_goes_home():
    world = build(
        box(-50, -40, 100, 30),
        props=[relic(0, 140)],
        hazards=[hazard("void", -500, 400, 1000, 300)],
    )
    place(world, 118j, (UP * REACH, 30))
    play(world, 5, HOLD_LEFT)
    play(world, 30, stick(0j, True, False, Button.DROP))
    assert first_body(world).at.imag > 200
    play(world, tuning.LOST_CHECK_TICKS + 10, stick(UP, True))
    assert first_body(world).at == 140j


def test_a_crate_rammed_while_a_head_is_in_its_place_stays_above_the_floor():
    ram = platform(-60, -300, 180, 80, to=(-60, -10), speed=280)
    world = build(box(-500, 0, 1000, 16), props=[crate(300, -70, 70, mass=8), ram])
    [body] = world.cast.toys[0].bodies
    world.cast.toys[0].restore([Motion(-70j)], 0)
    place(world, 315 - 26j)
    for _ in range(4 * TICK_RATE):
        play(world, 1)
        assert body.to_world(35 + 35j).imag < 8


@pytest.mark.parametrize("ticks", [12, 25, 50])
def test_holding_up_and_swapping_hands_blindly_climbs_a_rope(ticks):
    world = build(box(-500, 0, 1000, 16), props=[rope(10, -800, 31)])
    head, heights = place(world, -26j).head, []
    play(world, 30, stick(UP))
    for swap in range(6 * TICK_RATE // ticks):
        play(world, ticks, stick(UP, swap % 2 == 0, swap % 2 == 1))
        heights.append(-head.at.imag)
    assert max(heights) > 700
