"""A real relay's boards, on the map and on their own page."""

from concurrent.futures import Future
from functools import partial
from types import SimpleNamespace

from client.profiles.line import NoAnswerError
from client.screens.career import board_cache
from client.screens.career.board_cache import BoardCache, Query
from client.screens.career.boards import solo_levels
from db import saves
from levels import loader
from levels.records import record_key
from protocol.control import Result
from protocol.ledger import Page


def post_rivals(sofa, level, count):
    """The first takes a minute, and each of the rest a second more."""
    register = sofa.game.register
    for number in range(count):
        rival, ticks = register.create(f"Rival {number + 1}"), 3600 + 60 * number
        result = Result(f"run{number}", level.id, ticks, 0, (), (0,), level_key=record_key(level))
        register.save(partial(saves.earn, rival.secret, result, 0, saves.Whereabouts(), False))
    sofa.until(lambda: len(sofa.game.courier.verdicts) == count)


def test_a_clear_joins_its_board_which_pages_both_ways_and_is_filtered(open_game, relay):
    sofa = open_game()
    sofa.game.register.rename(sofa.game.sofa.lead, "Ann")
    sofa.game.remember_relay(relay.url)
    post_rivals(sofa, loader.load("w1-01"), 11)
    sofa.pick("Play")
    sofa.until_text("1.  Rival 1 1:00.00 2.  Rival 2")
    sofa.pick("w1-01")
    sofa.finish(3630)
    sofa.until_text("Saved, and sent to the board")
    sofa.pick("Choose a level")
    sofa.until_text("2.  Ann 1:00.50")
    assert sofa.tap("start") == "boards"
    sofa.until_text("2 Ann (you)")
    assert len(sofa.routes()) == len(sofa.game.screen.menu.choices)
    sofa.pick("Next")
    sofa.until_text("12 Rival 11")
    assert "Ann's best: 1:00.50" in sofa.text()
    sofa.pick("Previous")
    sofa.until_text("2 Ann (you)")
    sofa.pick("Only people I've played with")
    sofa.until_text("1 Ann (you)")
    assert "Rival" not in sofa.text()
    for away, back in (("With assists", "No assists"), ("2", "1"), (1, -1)):
        sofa.pick(away)
        sofa.until_text("No time yet")
        sofa.pick(back)
    sofa.pick("Solo Ladder")
    sofa.until_text("Ann (you) 1 of 56 1:00.50")


def test_the_results_say_why_a_clear_is_on_no_board(open_game, relay):
    sofa = open_game()
    sofa.game.remember_relay(relay.url)
    sofa.pick("Play", "w1-01")
    sofa.finish(1)
    sofa.until_text("Saved, but on no board: it is faster than")


def test_the_map_goes_on_working_when_the_relay_is_away(open_game, relay):
    sofa = open_game()
    relay.stop()
    sofa.game.remember_relay(relay.url)
    sofa.pick("Play")
    sofa.until_text("The relay is away")
    assert sofa.pick("w1-02") == "play"


def test_the_ladder_has_a_rung_for_each_level_that_one_can_play():
    assert solo_levels() == sum(loader.load(it).min_players == 1 for it in loader.shipped_ids())


def test_a_board_is_asked_for_only_at_rest_and_again_when_stale_or_after_a_clear():
    asked, clock = [], SimpleNamespace(now=0.0)

    def board(_profile, name, *_rest):
        asked.append((name, reply := Future()))
        return reply

    courier = SimpleNamespace(relay="relay", verdicts={}, board=board)
    cache, page = BoardCache(courier, lambda: clock.now), Page((), None, None)

    def look(name, later=0.1):
        clock.now += later
        return cache.look(Query(None, name))

    for name in "abcddddddd":
        look(name)
    assert [name for name, _ in asked] == ["d"]
    asked[0][1].set_result(page)
    look("d")
    assert look("d", board_cache.FRESH_S - 1).page is page
    assert len(asked) == 1
    look("d", 2)
    asked[1][1].set_exception(NoAnswerError("away"))
    assert look("d")[:2] == (page, "away")
    assert len(asked) == 2
    courier.verdicts = {"run": ""}
    assert look("d").page is page
    assert len(asked) == 3


def test_the_scrapbook_opens_the_boards_at_the_world_that_it_shows(open_game):
    sofa = open_game()
    assert sofa.pick("Scrapbook", 2) == "scrapbook"
    assert sofa.pick("Boards") == "boards"
    assert "2-1" in sofa.text()
    assert sofa.tap("b") == "scrapbook"
