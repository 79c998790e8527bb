"""What the stage does with real play: at any frame rate, within its limits, and to no player."""

from itertools import combinations

import numpy as np
import pytest

from client.feel.comfort import Comfort
from client.feel.responses import RESPONSES, Occasion
from client.render import shake
from client.render.camera import Camera
from client.render.name_tags import paint_name_tags
from client.render.puppet import Puppet
from client.render.reflexes import CATCH_UP_S, SQUASH_S, Reflex, Reflexes
from client.render.scene import Scene
from client.render.stage import Stage
from client.session.moment import Figure
from levels.framing import Frame
from protocol.packets import Event, Hand
from protocol.vocabulary import GRIP_WORLD, TICK_RATE, EventKind, HandPose, SeatState
from tests.client.feel.blank_page import BlankPage
from tests.client.feel.strips import SAMPLES, Screening, film_of
from tests.hostd.rig import hazard, open_level
from tests.sample_levels import point
from tests.toys.exhibit import IDLE, Take, booth

RATES = (30, 60, 144)


def figure(seat=0, head=0j, velocity=0j, load=0.0):
    left = Hand(head - 65j, GRIP_WORLD, load, HandPose.FIST)
    hands = (left, Hand(head + 60, 0, 0, HandPose.OPEN))
    return Figure(seat, SeatState.ALIVE, False, head, velocity, hands)


def differing(one, other):
    return int((np.abs(np.asarray(one, int) - np.asarray(other, int)) > 40).sum())


@pytest.mark.parametrize("name", SAMPLES)
def test_effects_are_the_same_at_30_60_and_144_frames_a_second(hidden_window, name):
    sample = SAMPLES[name]
    film, event = sample.play()
    struck, frame = event.tick / TICK_RATE, Frame(event.at + sample.lift, sample.zoom / 2)
    screenings = [Screening(hidden_window, film, frame, rate, (116, 98)) for rate in RATES]
    for age in (0.06, 0.15, 0.4):
        pictures = [it.at(struck + age).convert("L") for it in screenings]
        assert max(differing(*pair) for pair in combinations(pictures, 2)) < 25
        births = [[round(it.born, 5) for it in each.stage.effects.particles] for each in screenings]
        assert births[0] == births[1] == births[2]
        assert births[0] or age > 0.1


def test_hit_stop_holds_the_drawing_and_then_catches_up():
    reflexes = Reflexes()
    reflexes.answer(Reflex(hold=0.07), 1.0, 100, 100, 0)
    reflexes.answer(Reflex(hold=0.07), 1.05, 150, 150, 0)
    assert reflexes.head(160, 1.06) == 100
    assert 100 < reflexes.head(200, 1.1).real < 200
    assert reflexes.head(300, 1.071 + CATCH_UP_S) == 300


def test_squashes_do_not_add_up_and_end_at_the_heads_own_size():
    reflexes = Reflexes()
    for _ in range(5):
        reflexes.answer(Reflex(squash=0.75), 1.0, 0j, 26j, 0)
    sizes = [reflexes.stretch(0j, 1 + SQUASH_S * step / 10)[1] for step in range(12)]
    assert (sizes[0], sizes[-1]) == (0.75, 1)
    assert 1 < max(sizes) < 1.15
    assert reflexes.stretch(9000j, 5) == (1j, 1.35)


@pytest.mark.parametrize(("share", "most"), [(1.0, shake.MOST), (0.5, shake.MOST / 2), (0, 0)])
def test_shake_is_capped_scaled_and_soon_over(share, most):
    stage, frame = Stage(open_level()), Frame(0j, 0.5)
    stage.comfort = Comfort(shake=share)
    for number in range(50):
        stage.show(Event(EventKind.DEATH, number % 4), [], 1.0)
    shifts = [abs(stage.shaken(frame, 1 + ms / 1000).centre) * frame.zoom for ms in range(400)]
    assert 0.7 * most <= max(shifts) <= most
    assert stage.shaken(frame, 1.4) == frame


def test_the_particle_pool_can_be_halved():
    stage = Stage(open_level())
    stage.comfort = Comfort(particles=60)
    for _ in range(3):
        stage.show(Event(EventKind.CLEAR), [], 0)
    assert len(stage.effects.particles) == 60


@pytest.mark.parametrize(("gap", "escapes"), [(40, 1), (120, 0), (-10, 0)])
def test_only_a_close_shave_is_a_near_miss(gap, escapes):
    spikes = hazard("spikes", 480 + gap, 200, 60, 40)
    film = film_of(Take(booth((480, 60), hazards=[spikes])).play(IDLE, 60))
    for rate in RATES:
        stage = Stage(film.level)
        for frame in range(rate):
            stage.watch(Scene.of(film.moment(frame * TICK_RATE / rate)), frame / rate)
        assert [it.response for it in stage.shown] == [RESPONSES[Occasion.NEAR_MISS]] * escapes


def test_reduced_motion_halves_the_look_ahead():
    def lead(calm):
        camera = Camera(open_level(spawn=[point(0, 0)]))
        camera.calm = calm
        for _ in range(5):
            camera.follow([figure(velocity=1500 + 0j)], 2)
        return camera.frame.centre.real

    assert (lead(False), lead(True)) == pytest.approx((180, 90), abs=1)


def test_a_player_is_sketched_in_and_a_strained_arm_shows_it(hidden_window):
    page = BlankPage(hidden_window)

    def picture(now, load=0.0):
        puppet, posed = Puppet(figure(), born=0), figure(load=load)
        return page.painted(lambda it: (puppet.paint(it, posed, now, 1), puppet.paint_fists(it)))

    gaps = [differing(picture(now), picture(0.31)) for now in (0.05, 0.25, 0.32)]
    assert gaps[0] > gaps[1] > gaps[2]
    arm = np.s_[115:]
    assert differing(picture(1, 0.6)[arm], picture(1, 0.95)[arm]) > 100


def test_name_tags_do_not_cover_each_other(hidden_window):
    page = BlankPage(hidden_window)

    def rows(names):
        pair = [figure(0, 60j), figure(1, 8 + 60j)]
        inked = page.painted(lambda canvas: paint_name_tags(canvas, pair, names, {})) < 130
        return inked.any(axis=1).sum()

    assert rows({}) == 0
    assert rows({0: "Bill", 1: "Bill"}) > 1.8 * rows({0: "Bill"}) > 0
