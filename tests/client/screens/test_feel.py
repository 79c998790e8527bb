"""What is heard, felt and seen in the real screens."""

import numpy as np
import pytest

from client.render import name_tags
from client.replay import file
from client.screens.viewer import ViewerScreen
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
