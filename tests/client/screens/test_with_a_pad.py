"""The real screens, a real hostd and pyglet's real Controller, with only the hardware faked."""

import json
import sys

import pytest

from client.session.child import HOSTD
from client.session.session import Session
from levels import loader
from tests.client.screens.sofa import Sofa
from tests.levels.every_kind import everything
from tests.sample_levels import level, point, rect


@pytest.fixture
def sofa(hidden_window, request):
    with Session(command=getattr(request, "param", HOSTD)) as session:
        yield Sofa(hidden_window, session)


def test_a_pad_works_the_title_the_settings_the_level_choice_and_the_pause(sofa, home):
    sofa.game.to_title()
    assert sofa.tap("dpup", "dpright", "a") == "settings"
    assert sofa.tap("dpright", "dpright", "dpup", "dpup", "dpup", "a", "b") == "title"
    assert json.loads((home / "settings.json").read_text())["settings"]["rumble"] is False
    assert sofa.tap("dpleft", "dpdown", "a") == "levels"
    assert sofa.tap("dpright", "a") == "play"
    sofa.until(lambda: sofa.game.heads)
    assert sofa.tap("start") == "pause"
    assert sofa.tap("start") == "play"
    assert sofa.tap("start", "dpup", "a") == "levels"
    assert sofa.game.screen.menu.chosen == "w1-02"
    assert sofa.tap("b", "dpup", "a") == "title"
    assert sofa.quits


def test_a_clear_leads_to_the_results_and_from_there_to_another_go(sofa):
    sofa.game.to_level(level(goal={"shape": rect(100, 900, 200, 100), "requires": "all"}))
    for _ in range(2):
        sofa.until(lambda: sofa.game.screen.name == "results")
        assert sofa.tap("a") == "play"
        assert sofa.game.session.result is None or sofa.game.session.result.ticks < 5


def test_a_friend_joins_mid_level_and_leaves_from_the_pause_menu(sofa):
    sofa.game.to_level(level())
    sofa.tap("a")
    assert sofa.tap("a", "a", pad=1) == "play"
    sofa.until(lambda: len(sofa.game.heads) == 2)
    assert sofa.tap("start", "dpup", "dpup", "a", pad=1) == "play"
    sofa.until(lambda: list(sofa.game.heads) == [0])


def test_a_grab_and_a_death_shake_the_pad(sofa):
    sofa.game.to_level(level())
    sofa.tap("a")
    sofa.until(lambda: sofa.game.heads)
    pad = sofa.pads[0]
    pad.set(leftshoulder=True)
    sofa.until(lambda: pad.rumbles)
    pad.set(back=True)
    sofa.until(lambda: len(pad.rumbles) == 2)
    grab, death = pad.rumbles
    assert death[0] > grab[0]
    assert death[1] > grab[1]


def test_notes_name_the_buttons_of_whoever_is_playing(sofa, monkeypatch):
    written = []
    monkeypatch.setattr(
        "client.render.stationery.sticky_note", lambda text, *_: written.append(text) or b""
    )
    note = {"kind": "note", "at": point(400, 800), "textKey": "Hold {left}, {friend}"}
    sofa.game.to_level(level(decorations=[note]))
    sofa.frame()
    sofa.tap("a")
    sofa.tap("a", "a", pad=1)
    assert written == ["Hold J, {friend}", "Hold L2, {friend}", "Hold L2/LT, {friend}"]


def test_a_level_with_every_kind_in_it_plays(sofa):
    sofa.game.to_level(loader.from_document(everything(), "everything"))
    sofa.until(lambda: sofa.game.heads)
    assert sofa.game.session.failure is None


@pytest.mark.parametrize("sofa", [[sys.executable, "-c", "raise SystemExit(3)"]], indirect=True)
def test_a_hostd_that_cannot_start_is_explained_and_the_menus_still_work(sofa):
    sofa.game.to_level(level())
    sofa.until(lambda: sofa.game.screen.name == "failure")
    assert sofa.tap("b") == "levels"
