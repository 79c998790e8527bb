"""What is heard, felt and seen in the real screens."""

import numpy as np
import pytest

from client.input.modifiers import Click, Held
from client.input.text_field import TextField
from client.render import name_tags
from client.replay import file
from client.screens.films.viewer import ViewerScreen
from client.screens.kit.text_entry import TextEntry
from levels import loader
from tests.client.feel.ears import Ears
from tests.client.replay.rig import death, record, stroll
from tests.toys.exhibit import booth
from tests.toys.exhibits.items import ON_FLOOR, aiming_for, item


@pytest.fixture
def sofa(open_game):
    return open_game()


@pytest.fixture
def ears(sofa):
    return Ears(sofa.game.audio)


def play(sofa, document):
    sofa.pick("Showdown")  # which seats the pad
    sofa.game.to_level(loader.from_document(document, "booth"))
    sofa.until(lambda: sofa.game.heads)


def test_menus_are_heard_and_a_new_page_is_turned_to(sofa, ears):
    sofa.frame()
    sofa.tap("dpdown")
    assert ears.heard == ["menu-move"]
    sofa.pick("Showdown")
    assert ears.heard[-2:] == ["menu-choose", "page-turn"]
    sofa.tap("b")
    assert ears.heard[-2:] == ["menu-back", "page-turn"]


def test_a_slider_clicks_at_each_notch_by_pad_or_mouse_but_not_at_its_end(sofa, ears):
    sofa.pick("Settings")
    sofa.tap("dpdown", *["dpright"] * 6)
    assert (sofa.game.settings.music_volume, ears.heard.count("menu-slide")) == (1, 4)
    screen = sofa.game.screen
    screen.on_press(screen.menu.choices[0].box.centre + 200, Click.LEFT, Held())
    sofa.frame()
    assert ears.heard.count("menu-slide") == 5


def test_typing_and_erasing_are_heard_and_a_fields_first_text_is_not(sofa, ears):
    field = TextField("Ada", 4)
    sofa.game.cover(TextEntry(sofa.game, "Name", "", field, lambda text: lambda: None))
    sofa.frame()
    assert "type" not in ears.heard
    for letter in "Grace":
        sofa.game.controls.on_text(letter)
        sofa.frame()
    sofa.tap("x")
    assert (field.text, ears.heard.count("type")) == ("Gra", 5)


def test_the_editors_buttons_are_heard_unless_they_do_nothing(sofa, ears):
    sofa.pick("Editor")
    editor = sofa.game.screen
    for label, sounds in (("Undo", []), ("Open", ["menu-choose"])):
        ears.heard.clear()
        button = next(it for it in editor.buttons() if it.label == label)
        editor.on_press(button.box.centre, Click.LEFT, Held())
        sofa.frame()
        assert ears.heard == sounds


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_old_page_is_still_there_as_a_turn_begins_unless_motion_is_reduced(
    sofa, hidden_window, reduced_motion
):
    context = hidden_window.ctx
    target = context.framebuffer(color_attachments=[context.texture((64, 36))])

    def picture():
        with target.activate():
            sofa.frame()
            return np.frombuffer(target.read(), np.uint8).astype(int)

    sofa.game.settings.reduced_motion = reduced_motion
    old = picture()
    sofa.game.to_showdown()
    assert ((np.abs(picture() - old) > 30).mean() > 0.03) == reduced_motion
    comfort = sofa.game.senses.comfort
    assert (comfort.boil, bool(comfort.shake)) == (not reduced_motion,) * 2


def test_a_pickup_is_heard_felt_and_counted_when_it_reaches_the_tray(sofa, ears):
    relic = item("relic", 300, ON_FLOOR, relicId="staple")
    sofa.game.settings.rumble_strength = 0.5
    haul = aiming_for("haul", relicIds=["staple"])
    play(sofa, booth((300, 60), props=[relic], objectives=haul))
    sofa.until(lambda: "pickup" in ears.heard)
    while "tally-tick" not in ears.heard:
        text = sofa.text()
        assert ("1/1" in text) == ("tally-tick" in ears.heard)
    assert "1/1" in sofa.text()
    assert ears.whoosh > 0
    assert {strength for strength, _ in sofa.pads[0].rumbles} & {0.125, 0.175, 0.25}


def test_results_count_up_to_the_real_figures(sofa, ears):
    play(sofa, booth((300, ON_FLOOR)))
    sofa.finish(ticks=3600, objectives=(sofa.game.screen.level.objectives[0].id,))
    assert "0:00.00" in sofa.text()
    sofa.until(lambda: "objective" in ears.heard)
    assert "1:00.00" in sofa.text()
    counted = ears.heard[ears.heard.index("tally-tick") :]
    assert counted.count("tally-tick") > 5
    assert counted.index("stamp") < counted.index("objective")


def test_a_replay_is_heard_as_it_plays_and_not_as_it_is_sought(sofa, ears):
    replay = file.read(record([death(20), death(50), *stroll(90)]))
    sofa.game.cover(viewer := ViewerScreen(sofa.game, replay))
    viewer.seek(40)
    sofa.until(lambda: viewer.stopped)
    assert len([name for name in ears.heard if name.startswith("death")]) == 1


def test_name_tags_are_worn_when_asked_for(sofa):
    play(sofa, booth((300, ON_FLOOR)))
    sofa.game.settings.name_tags = True
    name_tags._tag.cache_clear()
    assert sofa.game.sofa.lead.name[:8] in sofa.text()
