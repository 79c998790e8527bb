"""What a dark room and a tide put on the pixels."""

import itertools

import numpy as np
import pytest

from client.render.scene import Scene
from client.render.stage import Stage
from protocol.packets import Mark
from protocol.vocabulary import Mode
from tests.hostd.rig import hazard
from tests.toys.exhibit import HEIGHT, WIDTH, Take, booth
from tests.toys.exhibits.set_pieces import darkness, lantern, surge, tide, tilt
from tests.toys.sheet import Projector

SHRINK = 4


@pytest.fixture(scope="module")
def draw(hidden_window):
    projector = Projector(hidden_window, (WIDTH // SHRINK, HEIGHT // SHRINK))

    def draw(stage, marks=(), moved=None):
        scene = Scene([], stage.layout.poses(0, moved or {}), {mark.toy: mark for mark in marks})
        return np.asarray(projector.draw(stage, scene, 0.0), float)

    return draw


def stage_of(**changes):
    return Stage(Take(booth((480, 500), **changes)).level)


def colour(picture, x, y):
    row, column = y // SHRINK, x // SHRINK
    return picture[row - 3 : row + 4, column - 3 : column + 4].mean(axis=(0, 1))


def test_each_lantern_lights_its_own_soft_circle_and_what_kills_shows_faintly(draw):
    props = [darkness(), lantern(200, 200, 200), lantern(700, 200, 150)]
    stage = stage_of(props=props, hazards=[hazard("spikes", 400, 500, 200, 60)])
    dark = draw(stage)
    near, rim, far, other = (colour(dark, x, 200).mean() for x in (290, 365, 480, 770))
    assert min(near, other) > 190 > rim > 60 > 30 > far
    assert 80 > colour(dark, 500, 545)[0] > colour(dark, 300, 545)[0] + 15
    assert colour(draw(stage, [Mark(0, Mode.ON, 0, 1.0)]), 480, 200).mean() > 200
    assert colour(draw(stage, moved={0: (480 + 280j, 0.0)}), 480, 200).mean() > 190


def test_each_look_of_tide_covers_all_behind_it_in_its_own_way(draw):
    clean, behind = draw(stage_of()), []
    for look in ("flood", "avalanche", "tear"):
        picture = draw(stage_of(hazards=[tide((400, 0), (900, 0), 1, look=look)]))
        assert (picture[:, 560 // SHRINK :] == clean[:, 560 // SHRINK :]).all()
        behind.append(colour(picture, 60, 600))
    for one, other in itertools.combinations([*behind, colour(clean, 60, 600)], 2):
        assert np.abs(one - other).max() > 40


def test_any_mark_and_pose_can_be_drawn_and_leaves_the_next_picture_alone(draw):
    looks = ("flood", "avalanche", "tear")
    stage = stage_of(
        props=[tilt(1000, 0), surge((0, 0), 0, 0), surge((1, 1), 1e9, 0, "b"), darkness()],
        hazards=[tide((0, 0), (0, 0), 0, look, look=look) for look in looks],
    )
    before = draw(stage_of())
    for mode in Mode:
        moved = dict.fromkeys(range(4), ((mode - 4) * (4000 + 4000j), 3.0))
        draw(stage, [Mark(toy, mode, 255, mode % 3 / 2) for toy in range(7)], moved)
    assert (draw(stage_of()) == before).all()
