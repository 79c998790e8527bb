"""Editing with the pointer, the commands and the inspector, with no window."""

import cmath
import math

import pytest

from client.editor import forms, inspector, stamps, things, tree
from client.editor.handles import Grip
from client.editor.manuscript import Manuscript, RefusedError
from client.editor.pointer import Pointer
from client.editor.workbench import Workbench
from levels import loader
from levels.polygons import unit
from levels.toys import KINDS
from tests.editor.desk import STAMPS, Desk


@pytest.fixture
def desk():
    return Desk(Pointer(Workbench(Manuscript.new())))


def test_a_new_level_passes_every_check(desk):
    assert desk.bench.manuscript.faults == []


def test_the_palette_has_every_toy_that_an_author_can_write():
    unwritten = {"extraCheckpoint", "cat", "referee"}  # which have no entry of their own
    assert set(KINDS) - set(STAMPS) == unwritten


@pytest.mark.parametrize("name", STAMPS)
def test_everything_in_the_palette_starts_playable_and_can_be_reshaped(desk, name):
    bench = desk.bench
    if STAMPS[name].home == stamps.STEPS:
        desk.place("lever", 1200 + 500j)
        desk.enter("objectives.2", "snapshot")
    elif name == "spawn":
        bench.select([("spawn", 3)])
        bench.delete()
    elif name == "handle":
        desk.enter("arena", "handle")
        bench.select([("props", len(desk["props",]) - 1)])
        bench.delete()
    before = bench.document
    if name == "bounds":
        bench.take(STAMPS[name])
        desk.drag(-160 - 160j, 3200 + 1600j)
    else:
        desk.place(name, 1200 + (1300j if name == "tide" else 500j))  # below the spawns
    placed = bench.document
    assert placed != before
    if STAMPS[name].home != stamps.STEPS:  # a step may ask what this lever cannot do
        assert all("nothing fires" in fault.cause for fault in bench.manuscript.faults)
        loader.parse(bench.manuscript.content, name)
    assert inspector.rows(bench)
    bench.take()
    for handle in bench.handles(1.0):
        if handle.grip is not Grip.PLUG:
            outward = unit(handle.at - bench.selected_box.centre)
            desk.drag(handle.at, handle.at + outward * (96 + 64j))
            assert bench.document != placed, handle.grip
            bench.undo()
            assert bench.document == placed


def test_a_drag_keeps_to_the_grid_unless_freed_and_is_one_step_to_undo(desk):
    crate = desk.place("crate", 1008 + 512j)
    desk.drag(1008 + 512j, 1061 + 489j)
    assert desk[crate]["at"] == {"x": 1008, "y": 448}
    desk.pointer.free = True
    desk.drag(1050 + 500j, 1063 + 497j)
    assert desk[crate]["at"] == {"x": 1021, "y": 445}
    desk.bench.undo()
    desk.bench.undo()
    assert desk[crate]["at"] == {"x": 960, "y": 464}
    desk.bench.redo()
    assert desk[crate]["at"] == {"x": 1008, "y": 448}


def test_a_thin_platform_far_away_is_moved_by_its_middle_and_its_path_comes_along(desk):
    desk.pointer.zoom = 0.3
    platform = desk.place("platformMoving", 1008 + 512j)
    before = desk[platform]
    desk.drag(960 + 512j, 960 + 352j)
    assert desk[platform]["size"] == before["size"]
    assert tree.xy(desk[platform]["path"][0]) == tree.xy(before["path"][0]) - 160j


def test_a_turned_box_is_resized_along_its_own_sides(desk):
    piece = desk.place("paper", 1008 + 504j)
    middle = desk.bench.selected_box.centre
    desk.bench.turn(math.pi / 2)
    assert desk.bench.selected_box.centre == pytest.approx(middle, abs=0.1)
    top = desk.bench.selected_box.top
    desk.drag(at := complex(middle.real, desk.bench.selected_box.bottom + 11), at + 64j)
    assert (desk[piece]["shape"]["w"], desk[piece]["shape"]["h"]) == (320, 48)
    assert desk.bench.selected_box.top == pytest.approx(top, abs=0.1)


def test_a_polygon_is_traced_and_its_points_are_added_and_removed(desk):
    desk.bench.take(STAMPS["ice"])
    desk.bench.shape = "poly"
    desk.click(800 + 400j, 1200 + 400j)
    with pytest.raises(RefusedError, match="more points"):
        desk.pointer.finish()
    desk.click(1200 + 640j, 800 + 400j)
    desk.drag(1000 + 400j, 1008 + 240j)
    corners = [800 + 400j, 1008 + 240j, 1200 + 400j, 1200 + 640j]
    assert set(things.corners_of(desk["geometry", 1])) == set(corners)
    desk.right_click(1200 + 400j)
    assert len(desk["geometry", 1]["shape"]["points"]) == 3
    with pytest.raises(RefusedError):
        desk.right_click(1200 + 640j)


def test_a_path_and_a_plan_are_drawn_by_clicks(desk):
    saw = desk.place("saw", 800 + 400j)
    desk.pointer.trace_path()
    desk.click(1200 + 400j, 1200 + 640j)
    desk.right_click(0j)
    assert [tree.xy(stop) for stop in desk[saw]["path"]] == [1200 + 400j, 1200 + 640j]
    desk.place("go", 1600 + 800j)
    desk.place("take", 1856 + 960j)
    steps = [{"kind": "go", "at": {"x": 1600, "y": 800}}, {"kind": "take", "id": "staple"}]
    assert desk["plans", 0, "steps"] == steps


def test_wires_join_either_way_round_go_through_relays_and_are_cut(desk):
    lever, relay, door = (
        desk.place(name, x + 512j)
        for name, x in (("lever", 800), ("signalRelay", 1200), ("door", 1600))
    )
    assert "nothing fires" in desk.bench.manuscript.faults[0].cause
    desk.wire(800 + 512j, 1200 + 512j)
    desk.wire(1600 + 512j, 1200 + 512j)
    assert desk[relay]["inputs"] == [desk[lever]["signal"]]
    assert desk[door]["signal"] == desk[relay]["out"]
    assert desk.bench.manuscript.faults == []
    desk.wire(1200 + 512j, 1600 + 512j)
    assert desk[door]["signal"] != desk[relay]["out"]


def test_several_things_are_lassoed_duplicated_turned_edited_and_deleted(desk):
    bench = desk.bench
    crates = [desk.place("crate", x + 512j) for x in (800, 1200)]
    desk.drag(600 + 300j, 1400 + 700j)
    assert bench.selection == crates
    desk.enter("mass", "2.5")
    bench.duplicate()
    assert [(it.id, it.mass) for it in bench.manuscript.level.props[1:]] == [
        (f"crate-{number}", 2.5) for number in (1, 2, 3, 4)
    ]
    bench.turn(math.pi / 2)
    one, other = (thing.box.centre for thing in bench.selected)
    assert cmath.isclose(other - one, 400j, abs_tol=0.1)
    bench.select_all()
    bench.delete()
    assert (desk["props",], len(desk["spawn",])) == ([], 1)
    bench.select([("goal",)])
    with pytest.raises(RefusedError):
        bench.delete()


def test_a_rope_is_picked_up_by_its_far_end(desk):
    rope = desk.place("rope", 1008 + 208j)
    desk.click(100 + 100j, 1008 + 430j)
    assert desk.bench.selection == [rope]


def test_a_second_click_reaches_what_is_underneath(desk):
    fan, crate = desk.place("fan", 1008 + 512j), desk.place("crate", 1008 + 512j)
    desk.click(100 + 100j, 1020 + 530j)
    assert desk.bench.selection == [crate]
    desk.click(1020 + 530j)
    assert desk.bench.selection == [fan]


def test_the_inspector_edits_the_level_and_its_objectives(desk):
    desk.enter("name", "  Tŷ <b>{0} ")
    desk.enter("palette.ink", "#000")
    desk.enter("bpm", "90")
    desk.enter("objectives.2", "pose")
    level = desk.bench.manuscript.level
    assert (level.name, level.bpm, level.objectives[2].kind) == ("Tŷ <b>{0}", 90, "pose")
    assert [fault.where for fault in desk.bench.manuscript.faults] == ["$.objectives[2]"]
    desk.enter("bpm", "")
    assert "bpm" not in desk.bench.document


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("mass", "-1"),
        ("mass", "nan"),
        ("mass", "heavy"),
        ("size", "3"),
        ("id", ""),
        ("at", "1e9 0"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(desk, field, text):
    desk.place("crate", 1008 + 512j)
    before = desk.bench.document
    with pytest.raises(RefusedError):
        desk.enter(field, text)
    assert desk.bench.document is before


def test_every_kind_in_the_schema_has_a_valid_starter():
    for form in forms.kinds().values():
        assert forms.mended(forms.starter(form), form)[1] == []
