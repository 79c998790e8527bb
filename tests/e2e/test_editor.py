"""The editor in a real window, worked by a real mouse and keyboard."""

import json

import pytest

from client.editor import manuscript
from client.editor.manuscript import Manuscript
from levels import loader, playthroughs
from tests.e2e.driver import PATIENCE_S, RunningGame
from tests.editor.author import Author
from tests.sample_levels import rect, yard

SIZE = "640x360"  # a px of the window is 6 of the level, so a click lands within a grid square


def test_a_level_is_built_wired_saved_played_and_proved(display, home):
    with RunningGame(display, "edit", size=SIZE) as game:
        game.wait_for_screen("editor")
        author = Author(game)
        author.press("ice")
        author.drag(640 + 400j, 1120 + 480j)
        author.press("Props", "lever")
        author.click(800 + 1008j)
        author.press("door")
        author.click(1312 + 904j)
        author.keys("w")
        author.drag(800 + 1008j, 1312 + 904j)
        author.press("crate")
        author.click(1600 + 400j)
        author.keys("ctrl+z", "ctrl+s")
        game.wait_for_screen("typing")
        game.xdotool("type", "First go")
        game.choose("typing Return", "editor")
        game.wait_for_line("Saved as")
        level = loader.load(str(path := home / "levels" / "first-go.json"))
        _staple, lever, door = level.props
        assert (lever.kind, door.kind, door.signal) == ("lever", "door", lever.signal)
        ice = level.geometry[1]
        box = (ice.shape.x, ice.shape.y, ice.shape.w, ice.shape.h)
        assert (ice.material, box) == ("ice", pytest.approx((640, 400, 480, 80), abs=16))
        assert all(side % 16 == 0 for side in box)

        game.xdotool(*author.to(1600 + 900j), "key", "F5")
        game.wait_for_screen("trial")
        assert game.wait_for_state(bool)["seats"][0]["head"][0] == pytest.approx(1600, abs=16)
        game.choose("trial F5", "editor F7")
        game.wait_for_line("Proved!")
        assert playthroughs.stored(level, path)

        author.keys("ctrl+y")  # play lost nothing, not even what had been undone
        game.wait(manuscript.drafts)
        game.process.terminate()
        assert game.process.wait(PATIENCE_S) == 0
    [draft] = manuscript.drafts().values()
    assert draft.document["props"][-1]["kind"] == "crate"


def test_a_draft_is_offered_and_a_clear_from_the_start_is_kept(display, tmp_path):
    (path := tmp_path / "drop.json").write_text(json.dumps(yard()))
    crashed = Manuscript.open(str(path))
    goal = {"shape": rect(100, 900, 200, 100), "requires": "all"}
    crashed.change(crashed.document | {"spawn": [{"x": 200, "y": 700}], "goal": goal})
    with RunningGame(display, "edit", path) as game:
        game.choose("question Return", "editor F6", "question Return")
        game.wait_for_line("Your clear is now")
        level = loader.load(str(path))
        assert level == crashed.level
        assert playthroughs.stored(level, path)
        game.choose("editor Escape", "title")
    assert not manuscript.drafts()


def test_a_level_is_made_an_arena_and_won_alone(display, tmp_path):
    goal = {"shape": rect(100, 900, 200, 100), "requires": "all"}
    (path := tmp_path / "sitter.json").write_text(json.dumps(yard(goal=goal)))
    with RunningGame(display, "edit", path, size=SIZE) as game:
        game.wait_for_screen("editor")
        author = Author(game, Manuscript.open(str(path)))
        author.press("level")
        race = next(it for it in author.panels.popup.buttons() if it.label == "race")
        game.xdotool(*author.to_stage(race.box.centre), "click", 1)
        author.keys("ctrl+s")
        game.wait_for_line("Saved as")
        assert loader.load(str(path)).arena == "race"
        author.keys("F6")
        game.wait_for_line("Won in 0:00")
        game.wait_for_screen("editor")
