"""Worlds open in turn, by clears that outlast the window."""

import json

import pytest

from client.progress import Clear, Progress
from client.session.session import Session
from levels import loader, worlds
from protocol.control import Result
from tests.client.screens.sofa import Sofa

SOLO = (1, 2, 3, 4, 5, 6, 9)


@pytest.fixture
def open_game(hidden_window):
    with Session() as session:
        yield lambda: Sofa(hidden_window, session)


def clear(id_, ticks=600, objectives=(), **more):
    Progress().credit(id_, Result("run", id_, ticks, 0, objectives, (0,), **more))


def test_the_seven_solo_levels_of_each_world_lead_a_lone_player_to_the_finale():
    cleared = set()
    for world in worlds.WORLDS[:-1]:
        for index in SOLO:
            assert worlds.clears_wanted(world + 1, cleared) > 0
            cleared.add(f"w{world}-{index:02}")
        assert worlds.clears_wanted(world + 1, cleared) == 0


def test_a_shut_world_offers_no_level_until_the_one_before_is_cleared(open_game):
    sofa = open_game()
    sofa.game.to_levels()
    assert sofa.pick(2) == "levels"
    assert "w2-01" not in sofa.routes()
    for index in SOLO:
        clear(f"w1-{index:02}")
    sofa = open_game()
    sofa.game.to_levels()
    assert sofa.game.screen.menu.chosen == "w2-01"
    assert sofa.pick("w2-04") == "play"
    assert sofa.game.screen.level.id == "w2-04"


@pytest.mark.parametrize("way", ["dpleft", "dpup"])
def test_stepping_off_the_cards_stays_on_the_same_worlds_page(open_game, way):
    sofa = open_game()
    sofa.game.to_levels()
    sofa.tap(way)
    assert sofa.game.screen.menu.chosen == 1
    sofa.tap("dpdown")
    assert sofa.game.screen.menu.chosen == 2


@pytest.mark.parametrize(
    ("id_", "following"), [("w1-01", "w1-02"), ("w1-06", "w1-09"), ("w1-09", None)]
)
def test_a_clear_is_saved_and_leads_to_the_next_level_that_can_be_played(open_game, id_, following):
    sofa = open_game()
    sofa.game.to_level(loader.load(id_))
    sofa.until(lambda: sofa.game.heads)
    run = sofa.game.session.run
    run.result = Result(run.id, id_, 900, 0, ("clock",), (0,))
    sofa.until_screen("results")
    assert Progress().clears == {id_: Clear(900, frozenset({"clock"}))}
    assert ("Next level" in sofa.routes()) == bool(following)
    if following:
        sofa.pick("Next level")
        assert sofa.game.screen.level.id == following


def test_two_windows_keep_the_best_of_each_others_clears():
    one, other = Progress(), Progress()
    one.credit("w1-01", Result("a", "w1-01", 900, 0, ("clock",), (0,), assists=("cat",)))
    assert Progress().clears["w1-01"].pawed
    other.credit("w1-01", Result("b", "w1-01", 950, 0, ("flawless",), (0,), parcels=("crab",)))
    assert Progress().clears == {"w1-01": Clear(900, {"clock", "flawless"}, {"crab"})}


@pytest.mark.parametrize(
    ("text", "cause"), [('{"version": 1, "clea', "damaged"), (json.dumps({"version": 2}), "newer")]
)
def test_a_file_that_cannot_be_used_is_left_alone_and_play_goes_on(home, text, cause):
    home.mkdir()
    (path := home / "progress.json").write_text(text)
    progress = Progress()
    progress.credit("w1-01", Result("a", "w1-01", 900, 0, (), (0,)))
    assert "w1-01" in progress.clears
    assert path.read_text() == text
    assert cause in progress.notices[0]
    assert str(path) in progress.notices[0]
