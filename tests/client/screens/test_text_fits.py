"""At the largest size, in each language, all text is legible and keeps to its place."""

import random
import time
from itertools import combinations
from statistics import median

import pytest

from client.editor import buttons, forms, panels
from client.render import lettering, stationery
from client.render.canvas import Canvas
from client.render.lettering import Font
from client.render.level_text import Noticeboard, label_box, label_size
from client.render.sketch import Sketch
from client.screens.kit.menu import box_at
from client.screens.kit.typesetter import set_style
from client.screens.kit.writing import fitting, lines_of, slip, written
from client.settings import LANGUAGES, TEXT_SIZES
from client.words import _
from levels import loader, schema
from levels.polygons import Box
from levels.shapes import Region
from tests.client.screens import proofs
from tests.client.screens.tour import TOUR, take, touring, visit

LARGEST = max(TEXT_SIZES)
SETTLING_S = 4.0  # for a card to slide in, and its figures to count up
KEYS = {"aim": "WASD", "left": "L2", "right": "R2", "use": "Circle", "drop": "Square"}
KEYS["respawn"] = "Backspace"


@pytest.fixture(autouse=True)
def usual_style_afterwards():
    yield
    set_style("", 1.0)


@pytest.fixture
def sofa(hidden_window, monkeypatch):
    monkeypatch.setattr(Canvas, "_render", lambda *_: None)  # no pixel is looked at
    random.seed(0)  # for the player's nickname
    with touring(hidden_window) as sofa:
        sofa.proof = proofs.ProofCanvas(hidden_window.ctx)
        yield sofa


def proofread(sofa):
    for _frame in range(2):
        sofa.game.obey()
        sofa.proof.begin(64, now := time.perf_counter())
        sofa.game.paint(sofa.proof, now, SETTLING_S)
        sofa.proof.finish()
    assert sofa.proof.lines
    return sofa.proof


def lasting_faults(sofa):
    """A round's card slides in and out by the run's own clock, across the edge of the stage."""
    faults = set(proofs.faults(proofread(sofa).contents))
    for _look in range(10):
        if faults:
            time.sleep(0.05)
            faults &= set(proofs.faults(proofread(sofa).contents))
    return faults


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen(sofa, language):
    sofa.game.choose("language", language)
    sofa.game.choose("text_size", LARGEST)
    found = {}
    for name in TOUR:
        visit(sofa, name)
        found |= dict.fromkeys(lasting_faults(sofa), name)
    visit(sofa, "scrapbook")
    take(sofa, "Achievements")
    found |= dict.fromkeys(lasting_faults(sofa), "achievements")
    assert found == {}


def test_a_screen_that_is_up_takes_each_setting_at_once(sofa):
    for name in ("title", "pause", "play", "lobby"):
        sofa.game.choose("language", "en")
        sofa.game.choose("text_size", 1.0)
        visit(sofa, name)
        usual = {it.text: it.size for it in proofread(sofa).lines}
        sofa.game.choose("text_size", LARGEST)
        growth = [it.size / usual[it.text] for it in proofread(sofa).lines if it.text in usual]
        assert min(growth) > 0.99
        assert median(growth) > 1.15
        sofa.game.choose("language", "de")
        german = {it.text for it in proofread(sofa).lines}
        assert [it for it in usual if it in german and _(it) != it] == []
        assert any(_(it) != it and _(it) in german for it in usual)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_field_has_room_in_the_editors_inspector(language):
    set_style(language, LARGEST)
    room = panels.LABEL_WIDTH - panels.INDENT - 2 * buttons.PADDING - 4
    for word in (
        forms.spoken(key) for form in forms.kinds().values() for key in forms.fields(form)
    ):
        assert " ".join(lines_of(word, lettering.LEGIBLE, room, 2)).split() == word.split()


def test_the_proofreader_finds_each_kind_of_fault():
    def faults(*drawings):
        contents = [it for drawing, at in drawings for it in proofs.read(drawing, at)]
        return list(proofs.faults(contents))

    card, hello, at = slip(120 + 60j), written("Hello you", 40), 500 + 500j
    assert faults((slip(200 + 60j), at), (hello, at), (written("Next", 40), at + 60j)) == []
    assert faults((card, at), (hello, at)) == ["'Hello you' crosses an edge"]
    assert faults((hello, 20 + 500j)) == ["'Hello you' crosses an edge"]
    assert faults((hello, at), (card, at + 80)) == ["'Hello you' is partly hidden"]
    assert faults((hello, at), (written("Next", 40), at + 15j)) == [
        "'Hello you' collides with 'Next'"
    ]
    assert faults((written("Hello", 40, width=20), at))[0].startswith("'Hello' is only")
    assert faults((fitting("Hello " * 9, 40, 120), at))[0].endswith("is cut short")


def lettered(label):
    sketch = Sketch()
    sketch.text(
        _(label.text_key), label.at.xy, label_size(label), None, Font.HEADING, angle=label.angle
    )
    return proofs.read(sketch.done())


def faults_in(level):
    """Each by the keys of its text, so that languages can be compared."""
    bounds, solids = level.bounds, [Region(piece.shape) for piece in level.geometry]
    page = Box(bounds.x, bounds.y, bounds.x + bounds.w, bounds.y + bounds.h)
    board, notes = Noticeboard(level, solids, KEYS), {}
    labels = {it: label_box(it) for it in level.decorations if isinstance(it, schema.Label)}
    for note in (it for it in level.decorations if isinstance(it, schema.Note)):
        text, centre, width, size = board.place(note)
        notes[note] = box = box_at(centre, stationery.note_size(text, width, size))
        lines = lettering.wrap(text, size, width - stationery.NOTE_MARGINS.real)
        if " ".join(lines).split() != text.split():
            yield "has a word cut in two", note.text_key
        edges = (complex(x, y) for x in (box.left, box.centre.real, box.right) for y in box[1::2])
        if any(solid.touches(point) for point in edges for solid in solids):
            yield "hides ground", note.text_key
    for entry, box in (notes | labels).items():
        if not (page.holds(box.centre - box.size / 2) and page.holds(box.centre + box.size / 2)):
            yield "leaves the page", entry.text_key
    for (one, box), (other, other_box) in combinations((notes | labels).items(), 2):
        if box.overlaps(other_box) and (
            one in notes
            or any(proofs.collide(a, b) for a in lettered(one) for b in lettered(other))
        ):
            yield "collide", one.text_key, other.text_key


def test_every_levels_notes_and_labels():
    levels = [loader.load(id_) for id_ in (*loader.shipped_ids(), *loader.arena_ids())]
    as_drawn = {fault for level in levels for fault in faults_in(level)}  # and so meant
    found = []
    for language in LANGUAGES:
        set_style(language, LARGEST)
        found += [
            (language, *it) for level in levels for it in faults_in(level) if it not in as_drawn
        ]
    assert found == []


def test_a_note_grows_with_its_text():
    level = loader.load("w1-01")
    solids = [Region(piece.shape) for piece in level.geometry]
    notes = [it for it in level.decorations if isinstance(it, schema.Note)]
    usual = list(map(Noticeboard(level, solids, KEYS).place, notes))
    set_style("en", LARGEST)
    large = list(map(Noticeboard(level, solids, KEYS).place, notes))
    assert median(b.size / a.size for a, b in zip(usual, large, strict=True)) > 1.2
    for text, _centre, width, size in large:
        contents = proofs.read(stationery.sticky_note(text, width, 0, size), 900 + 500j)
        contents = [it for it in contents if isinstance(it, proofs.Line) or it.opaque]
        assert list(proofs.faults(contents)) == []
