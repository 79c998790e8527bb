"""What an arena shows that a level does not."""

import numpy as np
import pytest
from msgspec.structs import replace

from client.render.scene import Scene
from client.render.stage import Stage
from client.trace_file import TracedSeat
from levels import loader
from protocol.packets import Event, Mark
from protocol.vocabulary import EventKind, Mode
from tests.sample_levels import point
from tests.toys.exhibits.showdown import FINISH, ON_FLOOR, SPOTS, ring
from tests.toys.sheet import Projector

LATER = 10.0  # s, when every particle has gone


@pytest.fixture(scope="module")
def draw(hidden_window):
    projector = Projector(hidden_window)

    def draw(level, events=(), figures=(), marks=(), now=LATER):
        stage = Stage(level)
        for event in events:
            stage.show(event, [], 0)
        scene = Scene(list(figures), stage.layout.poses(0, {}), {it.toy: it for it in marks})
        return np.array(projector.draw(stage, scene, now), int)

    return draw


def arena(kind, **changes):
    return loader.from_document(ring(kind, (100, ON_FLOOR), goal=FINISH, **changes), kind)


def changed(one, other):
    return (abs(one - other).max(axis=2) > 40).sum()


def test_only_a_race_has_a_finish(draw):
    race = arena("race")
    assert changed(draw(race), draw(replace(race, arena=None))) == 0
    assert changed(draw(race), draw(replace(race, arena="handle"))) > 1000


def test_a_checkpoint_shows_who_has_passed_it_or_a_later_one(draw):
    race = arena("race", checkpoints=[{"at": point(x, ON_FLOOR)} for x in (250, 750)])

    def passed(*passes):
        return draw(race, [Event(EventKind.CHECKPOINT, *it) for it in passes])

    assert changed(passed((0, 1)), passed((1, 1))) > 200
    assert changed(passed((0, 1)), passed((0, 1), (2, 1))) > 200
    assert changed(passed((0, 2)), passed((0, 1), (0, 2))) == 0


def test_a_shielded_player_is_in_a_bubble(draw):
    plain, shielded = (
        draw(arena("race"), figures=[TracedSeat(0, (300, 300), conditions=it).figure()])
        for it in ((), ("shielded",))
    )
    assert changed(plain, shielded) > 200


def test_a_tinted_flood_is_that_colour(draw):
    tide = {"kind": "tide", "id": "sea", "from": point(0, 200), "to": point(0, 0), "speed": 9}
    sea = draw(arena("survive", hazards=[tide | {"tint": "#2060c0"}]))
    assert np.median(sea[200:], axis=(0, 1)) == pytest.approx((0x20, 0x60, 0xC0), abs=20)


def test_the_handle_shows_on_black_paper_and_never_flashes(draw):
    night = {"paper": "#1b1822", "ink": "#f4f1e4", "accent": "#ff4fa3"}
    level = arena("handle", props=SPOTS, palette=night | {"flashSafe": True, "contrastRatio": 15.5})
    there, appearing = [Mark(0, Mode.WARNING)], [Event(EventKind.SWITCH, detail=0)]
    assert changed(draw(level), draw(level, marks=there)) > 8000
    lights = [draw(level, appearing, marks=there, now=step / 10).mean() for step in range(10, 20)]
    assert max(lights) - min(lights) < 0.01 * 255
