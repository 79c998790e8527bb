"""The schema is the list: no kind can be added without a behaviour, a drawing and an exhibit."""

import math
import random
from typing import get_args

import numpy as np
import pytest

from client.render.scene import Scene
from client.render.stage import Stage
from client.render.toys import gallery
from client.render.toys.picture import Picture
from hostd.sim.toys.cast import BEHAVIOURS
from levels.schema import Objective
from levels.toys import KINDS
from levels.values import Material
from protocol.packets import Event, Mark
from protocol.vocabulary import NO_SEAT, TOY_EVENTS, Mode
from tests.toys.exhibit import exhibits
from tests.toys.jumble import arena_jumble, jumble
from tests.toys.sheet import Projector

EXHIBITS = {exhibit.kind: exhibit for exhibit in reversed(exhibits())}


@pytest.fixture(scope="module")
def projector(hidden_window):
    return Projector(hidden_window)


def test_every_kind_has_a_behaviour_and_a_drawing():
    assert set(BEHAVIOURS) == set(gallery.PICTURES) == set(KINDS)


def test_every_kind_material_and_objective_has_an_exhibit():
    """test_exhibits.py then holds each to its effect, as a guest sees it and across a handover."""
    materials = {f"material:{name}" for name in get_args(Material)}
    objectives = {f"objective:{kind.__struct_config__.tag}" for kind in get_args(Objective)}
    assert {*KINDS, *materials, *objectives} - EXHIBITS.keys() == set()


@pytest.mark.parametrize("kind", KINDS)
def test_its_exhibit_has_one_and_it_shows_on_the_page(kind, projector, monkeypatch):
    exhibit = EXHIBITS[kind]
    take = exhibit.play()
    assert kind in {toy.kind for toy in take.layout.toys}
    drawn = np.array(projector.picture(take, exhibit.busiest), int)
    monkeypatch.setitem(gallery.PICTURES, kind, lambda toy, easel: Picture())
    blank = np.array(projector.picture(take, exhibit.busiest), int)
    assert (abs(drawn - blank).max(axis=2) > 40).sum() > 60


@pytest.mark.parametrize("make", [jumble, arena_jumble])
def test_any_mark_pose_or_event_that_a_host_could_send_is_drawn(projector, make):
    stage, dice = Stage(make()), random.Random(0)
    numbers, page = range(len(stage.layout.toys)), stage.page
    for frame in range(3 * len(Mode)):
        mode = Mode(frame % len(Mode))
        marks = {
            it: Mark(it, mode, dice.choice((0, 3, 255)), dice.choice((0, 0.5, 1))) for it in numbers
        }
        poses = [
            (
                dice.choice((part.rest[0], page.centre, 16_000 + 16_000j)),
                dice.uniform(-math.pi, math.pi),
            )
            for part in stage.layout.parts
        ]
        for number in numbers:
            kind, seat = dice.choice(sorted(TOY_EVENTS)), dice.choice((0, 3, NO_SEAT))
            stage.show(Event(kind, seat, number, speed=dice.choice((0, 65_535))), [], frame / 10)
        scene = Scene([], poses, marks, dice.choice((0, 1.5, 2**32 / 60)))
        assert projector.draw(stage, scene, frame / 10).getcolors(1) is None
