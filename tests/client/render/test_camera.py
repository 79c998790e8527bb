"""The camera follows without overshooting, and nobody is ever out of view with no cue."""

import cmath
import math

import pytest
from msgspec.structs import replace

from client.render.camera import EDGE, Camera, edge_indicator, on_stage
from client.render.scene import Scene
from client.session.moment import Figure
from protocol.packets import Mark
from protocol.vocabulary import Mode, SeatState
from tests.sample_levels import level
from tests.toys.exhibits.set_pieces import tide, tilt

BOUNDS = {"x": 0, "y": -2000, "w": 12_000, "h": 5000}
WIDE = level(bounds=BOUNDS)


def at(seat, head, state=SeatState.ALIVE):
    return Figure(seat, state, False, head, 0j, ())


def follow(camera, figures, seconds, rate=60):
    return [camera.follow(figures, 1 / rate) for _ in range(round(seconds * rate))]


def test_it_pans_without_overshoot_and_the_same_at_any_frame_rate():
    reached = []
    for rate in (30, 60, 75, 144):
        camera = Camera(WIDE)
        camera.follow([at(0, 2000)], 0)
        xs = [frame.centre.real for frame in follow(camera, [at(0, 3000)], 1 / 3, rate)]
        reached.append(xs[-1])
        xs += [frame.centre.real for frame in follow(camera, [at(0, 3000)], 2, rate)]
        assert xs == sorted(xs)
        assert 2999 < xs[-1] <= 3000
    assert reached == pytest.approx([reached[0]] * 4)


def test_the_dead_are_framed_for_a_moment_and_then_left():
    camera, party = Camera(WIDE), [at(0, 3000), at(1, 5000, SeatState.DEAD)]
    assert follow(camera, party, 0.35)[-1].centre.real == pytest.approx(4000)
    assert follow(camera, party, 3)[-1].centre.real == pytest.approx(3000, abs=1)


def test_a_statue_is_left_behind_unless_only_statues_remain():
    camera, statue = Camera(WIDE), at(1, 5000, SeatState.FROZEN)
    alone = follow(Camera(WIDE), [at(0, 3000)], 1)[-1]
    assert follow(camera, [at(0, 3000), statue], 1)[-1] == alone
    assert follow(camera, [at(0, 3000, SeatState.DEAD), statue], 1)[-1] == alone
    assert follow(camera, [statue], 3)[-1].box.holds(statue.head)


def test_whoever_does_not_fit_gets_an_indicator_at_their_edge():
    party = [at(0, 6000), at(1, 1000), at(2, 11_000)]
    frame = follow(Camera(WIDE), party, 3)[-1]
    middle, left, right = (edge_indicator(frame, figure.head) for figure in party)
    assert middle is None
    assert (left[0].real, right[0].real) == (EDGE.left, EDGE.right)
    assert left[1] == pytest.approx(frame.box.left - 1000)


@pytest.mark.parametrize("arrived", [False, True])
def test_of_two_players_far_apart_one_stays_in_view_and_it_is_one_still_playing(arrived):
    camera = Camera(WIDE)
    for tick in range(300):
        party = [replace(at(0, 2000 + 3.7 * tick), arrived=arrived), at(1, 7000 + 4.1 * tick)]
        assert camera.follow(party, 1 / 60).box.holds(party[arrived].head)


def scene_of(pose, marks=()):
    return Scene([], [pose], {mark.toy: mark for mark in marks})


def test_down_stays_down_on_a_turned_page_and_a_jump_in_the_turn_is_swung_through():
    turning = level(bounds=BOUNDS, props=[tilt(math.pi / 2, 9)])
    camera, party = Camera(turning), [at(0, 6000)]
    frame = camera.follow(party, 1 / 60, scene_of((0j, math.pi / 2)))
    assert on_stage(frame, 6100) - on_stage(frame, 6000) == pytest.approx(100j * frame.zoom)
    assert edge_indicator(frame, 6000 + 700j) is None
    assert edge_indicator(frame, 6700)[0].imag == EDGE.bottom
    back = [camera.follow(party, 1 / 60, scene_of((0j, 0))).turn for _ in range(54)]
    assert cmath.phase(back[0]) > 1.3
    assert back[-1] == 1


@pytest.mark.parametrize(
    ("scroll", "mode", "forced"),
    [(True, Mode.BUSY, True), (True, Mode.REST, False), (False, Mode.BUSY, False)],
)
def test_only_a_scrolling_tide_on_the_move_forces_the_view(scroll, mode, forced):
    chase = level(bounds=BOUNDS, hazards=[tide((0, 0), (9000, 0), 90, scroll=scroll)])
    frame = Camera(chase).follow([at(0, 6000)], 0, scene_of((5800, 0), [Mark(0, mode)]))
    assert (frame.centre.real > 6300) == forced


def arena(kind, **changes):
    spawns = [{"x": 200 + 60 * seat, "y": 960} for seat in range(4)]
    return level(arena=kind, objectives=[], spawn=spawns, **changes)


def test_an_arena_that_fits_is_shown_whole_and_still():
    camera = Camera(arena("survive", bounds={"x": 0, "y": 0, "w": 3200, "h": 1800}))
    frames = {camera.frame, *follow(camera, [at(0, 100 + 100j)], 1)}
    frames |= set(follow(camera, [at(0, 3000 + 900j), at(1, 2900 + 900j)], 1))
    [frame] = frames
    assert frame.box == pytest.approx((0, 0, 3200, 1800))


@pytest.mark.parametrize("state", [SeatState.ALIVE, SeatState.DEAD])
@pytest.mark.parametrize("gap", [500, 2500, 3200, 6000, -3200, 1500j, 2400j])
def test_a_race_keeps_this_screens_player_in_view_and_the_rivals_if_they_fit(gap, state):
    camera, head = Camera(arena("race", bounds=BOUNDS)), 4000 + 0j
    figures = [*(at(seat, head + gap + 30 * seat) for seat in range(3)), at(3, head, state)]
    for _ in range(240):
        frame = camera.follow(figures, 1 / 60, ours=[3])
    assert frame.box.grown(-300).holds(head)
    if state is SeatState.ALIVE and gap in (500, 2500):
        assert all(frame.box.holds(it.head) for it in figures)
