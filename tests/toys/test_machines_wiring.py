"""A player can see which switch works what, whatever a level or a host says."""

import itertools
import math

import pytest

from client.render.colours import Pens
from client.render.drawings import drawing
from client.render.scene import Scene
from client.render.sketch import MARK
from client.render.toys.gallery import Gallery
from client.render.toys.machines.badges import badge, colour_of
from client.render.toys.machines.wiring import Wiring, firing_in
from levels.parts import Layout
from levels.polygons import Box
from protocol.packets import Mark
from protocol.vocabulary import Mode
from tests.hostd.rig import open_level, platform
from tests.sample_levels import point
from tests.toys.exhibits.machines import button, conveyor, door, lever, prop, relay, trigger

EVERYWHERE = Box(-1e6, -1e6, 1e6, 1e6)


class Tracing(list):
    """A canvas that keeps what is put on it."""

    def put(self, drawing, at=0j, turn=1, opacity=1.0, skew=0j):
        assert math.isfinite(abs(at) + abs(turn) + opacity + abs(skew))
        self.append(drawing)


def scene(layout, *marks):
    return Scene([], layout.poses(0, {}), {mark.toy: mark for mark in marks}, 1.0)


def test_a_switch_lights_its_own_badges_on_every_kind_that_awaits_it():
    magnet = prop("magnet", 600, 0, radius=90, force=1, polarity=1, signal="a")
    props = [lever(0, 0, "a"), button(200, 0, signal="b"), door(400, 0, "a"), magnet]
    layout = Layout(open_level(props=props))
    wiring, wires, badges = Wiring(layout, Pens()), Tracing(), Tracing()
    wiring.paint_wires(wires, firing_in(scene(layout)), 1.0, EVERYWHERE)
    wiring.paint_badges(badges, firing_in(scene(layout, Mark(0, Mode.ON))), EVERYWHERE)
    lit = badge(layout, "a", lit=True)
    assert len(wires) == 2
    assert badges == [lit, badge(layout, "b"), lit, lit]


@pytest.mark.parametrize(("lock", "shown"), [("open", True), ("half", True), ("other", False)])
def test_a_door_has_a_keyhole_if_a_key_has_a_say_in_it(lock, shown):
    props = [door(0, 0), relay("and", ["half", "open"]), prop("key", 0, 0, lockId=lock)]
    layout, canvas = Layout(open_level(props=props)), Tracing()
    Gallery(layout, Pens(), [], 1.0).paint_under(canvas, scene(layout), EVERYWHERE, 0.0)
    keyhole = drawing("machines", "keyhole", Pens(accent=colour_of(layout, "open")))
    assert (keyhole in canvas) == shown


def test_no_two_signals_share_a_badge():
    names = [f"signal {number}" for number in range(20)]
    layout = Layout(open_level(props=[lever(0, 0, name, id_=name) for name in names]))
    assert len({badge(layout, name) for name in names}) == len(names)


@pytest.mark.parametrize(("number", "side"), [(0, 1e-6), (1e9, 6000)])
def test_absurd_machines_are_drawn_in_any_state(number, side):
    size = {"size": point(side, side)}
    props = [
        lever(0, 0, length=max(side, 1), threshold=min(number, 1000)),
        button(0, 0, number, latching=True) | size,
        trigger(0, 0, requires="all") | size,
        relay("and", [], delayMs=number),
        relay("not", [str(name) for name in range(50)] + ["open"]),
        door(0, 0, openOffset=point(min(number, 1e6), 0)) | size,
        conveyor(0, 0, speed=number, reverseMs=number, signal="open") | size,
        platform(0, 0, side, side, (0, 0), 0) | {"signal": "open", "beats": 0.25},
    ]
    layout = Layout(open_level(props=props, bpm=120))
    gallery, canvas = Gallery(layout, Pens(), [], 1.0), Tracing()
    for state in itertools.product(Mode, (0, 255), (0.0, 1.0)):
        marks = [Mark(toy, *state) for toy in range(len(props))]
        gallery.paint_under(canvas, scene(layout, *marks), EVERYWHERE, 0.0)
    for marks in {gallery.fixed, *canvas}:
        assert all(math.isfinite(sum(mark)) for mark in MARK.iter_unpack(marks))
