"""Thin walls, long random play, and each fault that stress has found."""

import cmath
import math

import pytest

from hostd.sim import tuning, view
from hostd.sim.world import World
from protocol import wire
from protocol.vocabulary import HEAD_RADIUS, REACH, TICK_RATE, Button, Cause, EventKind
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
    of_kind,
    place,
    play,
    playground,
    room,
    stick,
    torn,
)
from tests.sample_levels import point, rect, solid

THIN_WALLS = {
    "rect": box(0, -2000, 16, 4000),
    "chain": solid({"kind": "chain", "points": [point(8, -2000), point(8, 2000)], "thickness": 16}),
}


@pytest.mark.parametrize("wall", THIN_WALLS)
@pytest.mark.parametrize("speed", [900, 1900, tuning.MAX_SPEED])
def test_no_head_or_hand_passes_through_a_16_px_wall(wall, speed):
    for start in range(200, 240, 3):
        for aim in (0j, RIGHT):
            world = build(THIN_WALLS[wall])
            bodies = place(world, -start, velocity=speed).bodies
            for _ in range(20):
                play(world, 1, stick(aim))
                assert all(body.at.real < 8 for body in bodies)


@pytest.mark.parametrize("size", [6, 20, 60])
def test_no_falling_crate_passes_through_a_16_px_floor(size):
    for height in range(3000, 3040, 5):
        world = build(box(-500, 0, 1000, 16), props=[crate(0, -height, size)])
        play(world, 4 * TICK_RATE)
        assert world.cast.toys[0].bodies[0].at.imag == pytest.approx(-size, abs=2)


def test_100_000_ticks_of_four_random_players_stay_finite_and_inside_the_room():
    world = World(playground())
    mashers = {seat: Masher(seat, buttons=True) for seat in range(4)}
    for seat in mashers:
        world.join(seat)
    kinds = set()
    for tick in range(100_000):
        events = world.step({seat: masher() for seat, masher in mashers.items()})
        kinds.update(event.kind for event in events)
        for character in world.party.living.values():
            head = character.head.at
            assert -500 < head.real < 500
            assert -520 < head.imag < 0
        if tick % 50 == 0:
            for body in world.physics.bodies.values():
                assert cmath.isfinite(body.at + body.velocity + body.angle)
                assert abs(body.at) < 1200
            wire.decode(wire.encode(view.snapshot(world, 1, tick, 1, {}, paused=False)))
    assert kinds >= {EventKind.GRAB, EventKind.TEAR, EventKind.RESPAWN, EventKind.PICKUP}


@pytest.mark.parametrize("span", [200, 225, 232, 236])
def test_resting_on_a_ceiling_with_both_hands_far_apart_does_not_tear(span):
    world = build(box(-500, -100, 1000, 100))
    drop = min(16, math.sqrt(REACH**2 - (span / 2) ** 2))
    character = place(world, 26j, (-span / 2 - drop * 1j, span / 2 - drop * 1j))
    assert not torn(play(world, 20 * TICK_RATE, stick(0j, True, True)))
    assert all(arm.grip for arm in character.arms)


@pytest.mark.parametrize("thickness", [4, 10, 16])
def test_nothing_is_grabbed_through_a_wall(thickness):
    screen = box(0, -300, thickness, 300, "nogrip")
    world = build(box(-500, 0, 1000, 50, "nogrip"), screen, box(thickness, -300, 50, 300))
    place(world, -100 - 26j)
    assert not of_kind(play(world, 2 * TICK_RATE, stick(RIGHT, True, True)), EventKind.GRAB)


def test_a_hand_that_is_cut_off_from_its_head_grabs_nothing_and_is_reeled_in():
    floor, wall = box(-500, 0, 1000, 50, "nogrip"), box(0, -300, 16, 300, "nogrip")
    world = build(floor, wall, box(70, -300, 50, 300))
    hand = place(world, -40 - 26j, (-30, 95)).arms[1].hand
    play(world, 1)
    assert not of_kind(play(world, TICK_RATE, stick(RIGHT, False, True)), EventKind.GRAB)
    assert hand.at.real < 0


@pytest.mark.parametrize("thickness", [16, 50])
@pytest.mark.parametrize("seed", range(3))
def test_players_in_a_sealed_box_never_leave_it_or_link_with_those_outside(seed, thickness):
    world = build(*room(110, 200, thickness), box(-3000, 0, 6000, 50))
    beyond = 110 + thickness + HEAD_RADIUS
    for seat, x in enumerate((-40, 40, -beyond, beyond)):
        place(world, x - 26j, (-10, 10), seat)
    mashers = [Masher(10 * seed + seat) for seat in range(2)]
    for tick in range(40 * TICK_RATE):
        snatching = tick % 10 > 0
        outside = [stick(way + UP * 0.3, snatching, snatching) for way in (RIGHT / 2, LEFT / 2)]
        play(world, 1, *(masher() for masher in mashers), *outside)
        for seat, character in world.party.living.items():
            assert seat > 1 or (abs(character.head.at.real) < 110 and character.head.at.imag > -200)
            for arm in character.arms:
                if arm.grip and arm.grip.piece.startswith("seat"):
                    assert (int(arm.grip.piece[-1]) > 1) == (seat > 1)


@pytest.mark.parametrize("width", [100, 110, 160])
def test_two_players_cannot_wedge_themselves_in_a_nogrip_shaft(width):
    walls = [box(x, -500, 50, 8000, "nogrip") for x in (-50, width)]
    world = build(*walls)
    left = place(world, 26, (width / 2 - 26, 0), seat=0)
    place(world, width - 26 + 20j, (26 - width / 2 - 20j, 0), seat=1)
    play(world, TICK_RATE, stick(RIGHT, True), stick(LEFT, True))
    assert left.arms[0].grip
    assert left.head.at.imag > 600


def test_a_player_who_is_trapped_alive_can_give_up():
    slopes = [solid(rect(0, 0, 600, 30, angle=angle), "nogrip") for angle in (-1.1, -2.04)]
    world = build(*slopes, box(900, 0, 300, 50), spawn=[point(1000, -26)])
    place(world, -200j)
    assert not of_kind(play(world, 3 * TICK_RATE, stick(DOWN, True, True)), EventKind.DEATH)
    events = play(world, 3 * TICK_RATE, stick(0j, False, False, Button.RESPAWN))
    assert [event.detail for event in of_kind(events, EventKind.DEATH)] == [Cause.GAVE_UP]
    assert world.party.living[0].head.at.real == pytest.approx(1000)


def test_a_hand_whose_centre_is_exactly_on_an_edge_grips_it():
    world = build(box(-500, 0, 1000, 100))
    hand = place(world, -26j, (30 + 26j, 0)).arms[0].hand
    play(world, TICK_RATE, HOLD_LEFT)
    assert hand.at == pytest.approx(30 - 10j, abs=1)


def test_tapping_a_grip_pumps_in_no_energy():
    world = build(box(-100, -2000, 100, 4000))
    head = place(world, 26, (-16, 0)).head
    for tick in range(5 * TICK_RATE):
        play(world, 1, HOLD_LEFT if tick % 4 < 2 else stick())
        assert head.at.imag > -1
