"""What is kept from one edit to the next looks just as it would if it were sketched again."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from client.render.canvas import SCREEN
from client.render.colours import Pens
from client.render.scene import Scene
from client.render.scenery import Scenery
from client.render.toys.gallery import SELF_CONTAINED
from levels.parts import Layout
from levels.polygons import Box
from tests.toys.jumble import jumble

EDITS = {
    "bare": lambda level: replace(
        level,
        geometry=tuple(it for it in level.geometry if it.material == "crumbly"),
        props=tuple(it for it in level.props if it.kind in SELF_CONTAINED),
        hazards=tuple(it for it in level.hazards if it.kind in SELF_CONTAINED),
    ),
    "reordered": lambda level: replace(level, props=level.props[::-1]),
    "recoloured": lambda level: replace(level, palette=replace(level.palette, accent="#123456")),
}


def toys_as_drawn(level, earlier=None):
    layout, canvas = Layout(level), Mock(frame=SCREEN)
    scenery = Scenery(layout, Pens.of(level.palette), earlier)
    scene = Scene.at_rest(layout)._replace(seconds=0.7)  # every beat agrees at the start
    scenery.gallery.paint_under(canvas, scene, Box(-2e4, -2e4, 2e4, 2e4), 1.0)
    return scenery, (scenery.gallery.fixed, canvas.put.call_args_list)


@pytest.mark.parametrize("edit", EDITS)
def test_toys_that_are_kept_look_as_new_ones_do(edit):
    level = jumble()
    assert {toy.kind for toy in Layout(level).toys} >= SELF_CONTAINED
    earlier, before = toys_as_drawn(level)
    edited = EDITS[edit](level)
    assert toys_as_drawn(edited, earlier)[1] == toys_as_drawn(edited)[1] != before


@pytest.mark.parametrize("change", [{"bpm": 77.0}, {"beat_offset_ms": 300.0}])
def test_toys_that_keep_time_follow_a_new_beat(change):
    level = replace(jumble(), bpm=120.0)
    hazards = (replace(it, beats=4.0) if it.kind == "saw" else it for it in level.hazards)
    level = replace(level, hazards=tuple(hazards))
    earlier, before = toys_as_drawn(level)
    edited = replace(level, **change)
    assert toys_as_drawn(edited, earlier)[1] == toys_as_drawn(edited)[1] != before
