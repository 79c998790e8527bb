"""The editor's screen and the page of custom levels, with the real renderer and session."""

import json

import pytest
from arcade import key

from client import shelf
from client.editor import stamps, things, tree
from client.editor.view import CHECKS, PAGE
from client.input.modifiers import Click, Held
from client.session.session import Session
from levels import loader
from protocol.control import Player
from tests.client.screens.sofa import Sofa
from tests.e2e.company import LOOPBACK, loopback_company
from tests.editor.desk import STAMPS, Desk
from tests.sample_levels import level, point, solid, yard

CONTROL = Held(control=True)


@pytest.fixture
def sofa(hidden_window):
    with Session(bind=LOOPBACK) as session:
        sofa = Sofa(hidden_window, session)
        sofa.game.to_title()
        yield sofa
        sofa.game.close()


def shelve(name, text):
    shelf.folder().mkdir(parents=True, exist_ok=True)
    (path := shelf.folder() / name).write_text(text)
    return path


def test_everything_is_drawn_in_every_shape_even_with_errors_and_a_fault_leads_to_its_culprit(sofa):
    sofa.pick("Editor")
    editor = sofa.game.screen
    bench, document = editor.bench, editor.bench.document
    for stamp in STAMPS.values():
        for shape in stamps.SHAPES if stamp.shaped else stamps.SHAPES[:1]:
            if stamp.name not in ("spawn", "bounds"):
                node = things.moved(stamp.in_shape(shape), 1200 + 500j)
                document = stamps.added(document, stamp.home, node)[0]
    bow = {"kind": "poly", "x": 9000, "y": 0}
    bow["points"] = [point(0, 0), point(90, 90), point(90, 0), point(0, 90)]
    flat = bow | {"points": [point(0, 0)] * 3}
    document, culprit = tree.appended(document, ("geometry",), solid(bow))
    document = tree.appended(document, ("geometry",), solid(flat, "crumbly"))[0]
    document["hazards"] = [
        *(it | {"beats": 2} if "phase" in it or "path" in it else it for it in document["hazards"]),
        *(it | {"shape": flat} for it in document["hazards"] if "shape" in it),
    ]
    bench.commit(document)
    sofa.frame()
    editor.on_press(complex(CHECKS.centre.real, CHECKS.top + 70), Click.LEFT, Held())
    assert bench.selection == [culprit]
    assert PAGE.holds(editor.view.to_stage(9045 + 45j))
    editor.on_key("F6", Held())
    sofa.frame()
    assert sofa.game.screen is editor


def test_saving_asks_before_it_touches_a_shipped_level_or_anothers_work(sofa):
    original = (loader.CAMPAIGN / "w1-01.json").read_bytes()
    sofa.game.to_editor("w1-01")
    editor = sofa.game.screen
    Desk(editor.pointer).enter("parSeconds", "36")
    editor.on_key("S", CONTROL)
    assert sofa.pick("Save under another name", "Done") == "editor"
    [mine] = shelf.files()
    assert (loader.CAMPAIGN / "w1-01.json").read_bytes() == original
    assert (loader.load(str(mine)).par_seconds, loader.load(str(mine)).id) == (36, mine.stem)

    mine.write_text(theirs := json.dumps(yard()))
    editor.on_key("S", CONTROL)
    sofa.pick("Cancel")
    assert mine.read_text() == theirs
    editor.on_key("S", CONTROL)
    sofa.pick("Replace it with mine")
    assert loader.load(str(mine)).par_seconds == 36


def test_the_s_of_a_save_does_not_move_its_question_on_to_overwriting(sofa):
    path = shelve("mine.json", json.dumps(yard()))
    sofa.game.to_editor(str(path))
    editor = sofa.game.screen
    path.write_text(json.dumps(yard(name="Theirs")))
    sofa.game.controls.on_key_press(key.S, key.MOD_ACCEL)  # a window tells both, in this order
    editor.on_key("S", CONTROL)
    sofa.frame()
    assert sofa.game.screen.menu.chosen == "Save under another name"


def test_a_shipped_level_is_listed_and_inspected_in_words_and_keeps_its_keys(sofa):
    sofa.pick("Editor")
    editor = sofa.game.screen
    dict(editor.filing.openable())["w1-01  Quay Skills"]()
    sofa.frame()
    field = next(it for it in editor.panels.buttons() if it.label == "Quay Skills")
    editor.on_press(field.box.centre, Click.LEFT, Held())
    assert editor.field.text == "Quay Skills"
    editor.on_key("ENTER", Held())
    assert editor.bench.document["name"] == "bums.level.w1-01.name"


def test_custom_levels_have_a_page_where_a_broken_one_says_why(sofa):
    good = shelve("good.json", json.dumps(yard()))
    broken = shelve("broken.json", json.dumps(yard(spawn=[point(-9, 0)])))
    assert "out of bounds" in shelf.read(broken).trouble
    assert sofa.pick("Play", "Your levels", broken) == "editor"
    assert sofa.tap("b") == "title"
    assert sofa.pick("Play", "Your levels", good) == "play"
    assert sofa.game.session.run.level == level()


def test_a_cleared_level_of_your_own_shows_its_best_time(sofa):
    good = shelve("good.json", json.dumps(yard()))
    sofa.pick("Play", "Your levels")
    assert "best" not in sofa.text()
    sofa.pick(good)
    sofa.finish(900)
    sofa.game.to_levels()
    sofa.pick("Your levels")
    assert "best: 0:15.00" in sofa.text()


def test_a_custom_level_is_hosted_and_a_guest_keeps_it(sofa):
    with loopback_company() as company, Session(bind=LOOPBACK) as host:
        host.set_players((Player(0),))
        host.online.set_name("Host")
        host.online.host(company.address)
        sofa.until(lambda: host.online.room)
        host.online.choose(sent := level(name="Sent"))
        sofa.pick("Join")
        sofa.game.join_room(host.online.room.invite)
        sofa.until_screen("lobby")
        sofa.pick("Keep this level")
        sofa.frame()
        assert "Keep this level" not in sofa.routes()
        [kept] = shelf.files()
        assert loader.load(str(kept)) == sent

        sofa.pick("Leave the room")
        sofa.until_screen("title")
        sofa.game.host_room(company.address)
        sofa.until_screen("lobby")
        assert sofa.pick("Choose a level", "Your levels", kept) == "lobby"
        sofa.until(lambda: sofa.game.room.chosen == sent)
