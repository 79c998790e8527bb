"""Opening, saving, drafts, the shelf of custom levels, and the key of a level's records."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client import shelf
from client.editor import forms, manuscript, tree
from client.editor.manuscript import Manuscript
from levels import loader
from levels.faults import LevelError
from levels.records import record_key
from tests.e2e.driver import BUMSRUSH
from tests.sample_levels import level, point, rect, solid, yard


def edit(opened, where=("parSeconds",), value=31):
    opened.change(tree.put(opened.document, where, value))


@pytest.mark.parametrize("id_", loader.shipped_ids())
def test_an_untouched_shipped_level_saves_byte_for_byte(id_, tmp_path):
    opened = Manuscript.open(id_)
    assert opened.shipped
    edit(opened, value=1234)
    assert json.loads(opened.content) == opened.document
    opened.undo()
    opened.save(copy := tmp_path / "copy.json")
    assert copy.read_bytes() == (loader.CAMPAIGN / f"{id_}.json").read_bytes()


def test_an_edited_level_has_a_thing_a_line_and_an_edit_changes_one_line():
    opened = Manuscript.open("w1-02")
    edit(opened, value=1234)
    before = opened.content.decode().splitlines()
    edit(opened, ("props", 0, "id"), "renamed")
    after = opened.content.decode().splitlines()
    [changed] = [new for old, new in zip(before, after, strict=True) if old != new]
    assert changed == f"    {json.dumps(opened.document['props'][0])},"


def test_each_edit_leaves_a_draft_until_it_is_saved(tmp_path):
    opened = Manuscript.open(str(path := tmp_path / "new" / "yard.json"))
    assert not manuscript.drafts()
    edit(opened)
    [found] = manuscript.drafts().items()
    recovered = Manuscript.recovered(*found)
    assert (recovered.document, recovered.path, recovered.unsaved) == (opened.document, path, True)
    recovered.save(path)
    assert loader.load(str(path)).par_seconds == 31
    assert not manuscript.drafts()


def test_a_file_that_changed_or_appeared_meanwhile_is_noticed_even_by_a_draft(tmp_path):
    opened = Manuscript.open(str(path := tmp_path / "yard.json"))
    edit(opened)
    assert not opened.would_destroy(path)
    path.write_text(json.dumps(yard()))
    assert opened.would_destroy(path)
    assert Manuscript.recovered(*manuscript.drafts().popitem()).would_destroy(path)
    opened.save(path)
    edit(opened, value=32)
    assert not opened.would_destroy(path)


def test_a_level_with_errors_opens_and_saves(tmp_path):
    (path := tmp_path / "yard.json").write_text(json.dumps(yard(spawn=[point(-50, 0)])), "utf-16")
    opened = Manuscript.open(str(path))
    edit(opened)
    opened.save(path)
    assert [fault.where for fault in Manuscript.open(str(path)).faults] == ["$.spawn[0]"]


def test_a_file_that_breaks_the_schema_opens_mended_and_says_where(tmp_path):
    rope = {"kind": "rope", "id": "r", "at": point(900, 300), "segmens": 4}
    (path := tmp_path / "yard.json").write_text(text := json.dumps(yard(props=[rope])))
    opened = Manuscript.open(str(path))
    assert "$.props[0].segmens" in opened.notices[0]
    assert (opened.level.props[0].at.x, opened.unsaved, path.read_text()) == (900, True, text)


KEYS = st.sampled_from([*forms.fields(forms.LEVEL), "kind", "x", "at", "shape", "points", "id"])
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from([*forms.kinds(), ""]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, JSON))
def test_any_json_is_mended_to_fit_the_schema(damage):
    whole, _places = forms.mended(yard() | damage, forms.LEVEL)
    manuscript.level_of(whole)
    assert forms.mended(whole, forms.LEVEL) == (whole, [])


@pytest.mark.parametrize("text", ["{,}", "[]", '{"version": 2}', '{"name": "a package"}'])
def test_what_is_no_level_is_not_opened(tmp_path, text):
    (path := tmp_path / "other.json").write_text(text)
    with pytest.raises(LevelError):
        Manuscript.open(str(path))


def test_the_command_refuses_a_folder_plainly(tmp_path):
    done = subprocess.run([BUMSRUSH, "edit", tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_a_kept_level_has_a_name_of_ours_and_never_replaces_another():
    sent = level(id="evil", name="../../evil 3.0, x")
    twin = level(id="evil", name="Another, that plays the same")
    paths = [shelf.keep(it) for it in (sent, twin, sent)]
    assert paths[0] == paths[2] != paths[1]
    assert sorted(paths[:2]) == sorted(shelf.files())
    assert not any("evil" in path.name for path in paths)
    assert [shelf.read(path).level for path in paths] == [sent, twin, sent]
    assert shelf.holds(twin)


@pytest.mark.parametrize("name", ["../up", "CON", "w1-01", "山田", "a" * 500, "Crème brûlée!"])
def test_any_name_makes_a_file_on_the_shelf_and_an_id_of_its_own(name):
    path = shelf.free_path(name)
    assert path.parent == shelf.folder()
    assert level(id=path.stem).id not in ("con", *loader.shipped_ids())


def test_records_follow_play_and_ignore_looks():
    floor = rect(0, 1000, 3000, 80)
    dressed = level(name="New", id="new", geometry=[solid(floor, tint="#fff")], maxPlayers=4)
    assert record_key(dressed) == record_key(loader.unpack(loader.pack(level())))
    edits = [{}, {"parSeconds": 31}, {"spawn": [point(201, 960)]}]
    edits.append({"geometry": [solid(floor, "ice")]})
    assert len({record_key(level(**changes)) for changes in edits}) == len(edits)
