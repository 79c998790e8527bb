"""Showdown at one screen, worked by a pad."""

import msgspec
import pytest

from client import shelf
from client.input.modifiers import Click, Held
from client.screens.showdown.line_up import COMPUTERS
from protocol.showdown import Rules
from tests.sample_levels import rect
from tests.showdown.rig import arena

ONLY_RACES = [("Rounds", "survive"), ("Rounds", "handle")]


def shelve(name="Sprint", **changes):
    """By default, a race that is out of time at once, and goes to the last of the spawns."""
    level = arena(**{"id": name.lower(), "name": name, "parSeconds": 1} | changes)
    shelf.folder().mkdir(parents=True, exist_ok=True)
    (shelf.folder() / f"{level.id}.json").write_bytes(msgspec.json.encode(level))
    return ("arena", f"{level.id}.json")


def every_choice_is_in_reach(sofa):
    return len(sofa.routes()) == len(sofa.game.screen.menu.choices)


def holler_until(sofa, condition):
    sofa.until(lambda: sofa.tap("a") and condition())


def click(sofa, key):
    screen = sofa.game.screen
    [box] = [it.box for it in screen.menu.choices if key in (it.key, it.label)]
    screen.on_press(box.centre, Click.LEFT, Held(False, False, False, False))
    sofa.frame()


def test_the_set_up_page_says_what_stands_in_the_way_and_remembers_the_last_choice(open_game):
    ticks = [shelve(f"Pit{number}") for number in range(5)]
    sofa = open_game()
    assert sofa.pick("Showdown") == "showdown"
    assert COMPUTERS["easy"][3][0] in sofa.text()
    assert sofa.pick("Next", ticks[-1], ("Computers", None), "Start") == "showdown"
    assert "You need a rival" in sofa.text()
    assert every_choice_is_in_reach(sofa)

    friend = sofa.seat_friend()
    assert friend.name in sofa.text()
    assert "You need a rival" not in sofa.text()
    sofa.pick(("Sides", 1), (f"{sofa.game.sofa.lead.name} with", 3))
    assert "needs four players" in sofa.text()
    assert every_choice_is_in_reach(sofa)
    for key in (2, ("Computers", "hard"), ("First to", 3), *ONLY_RACES, ("Rounds", "race")):
        click(sofa, key)
    assert len(sofa.game.controls.players) == 3

    sofa.pick(("Match", True))
    assert "trusts the host" in sofa.text()
    assert sofa.game.showdown.rules == Rules(ranked=True, partner=3, kinds=("race",))
    assert "Start" not in sofa.routes()
    assert sofa.pick(("Match", False), "Back") == "title"
    choices = open_game().game.showdown
    assert choices.rules == Rules(partner=3, computers="hard", wins=3, kinds=("race",))
    assert [it.name for it in choices.own_arenas()] == ["Pit4"]


@pytest.mark.parametrize("stored", [b"\xff{", b'{"casual": {"wins": 99}}', b"[]"])
def test_damaged_choices_give_the_usual_ones(open_game, home, stored):
    home.mkdir()
    (home / "showdown.json").write_bytes(stored)
    assert open_game().game.showdown.rules == Rules(computers="easy")


def test_a_match_goes_from_its_card_to_the_podium_and_a_newcomer_waits_for_the_rematch(open_game):
    tick, sofa = shelve(), open_game()
    game = sofa.game
    sofa.pick("Showdown", tick, *ONLY_RACES, ("First to", 1), ("Fill up to", 2), "Start")
    sofa.until_text("First to the flag wins.")
    assert all(it in sofa.text() for it in ("Round 1", "Sprint", COMPUTERS["easy"][1][0]))

    assert sofa.tap("start") == "pause"
    assert not {"Start again", "Show me", "Choose a level"} & sofa.routes().keys()
    sofa.tap("start")
    friend = sofa.seat_friend()
    sofa.until_text("You are in from the next round")

    sofa.until_text("takes the round")
    sofa.until_text("Time's up: nearest to the flag")
    holler_until(sofa, lambda: game.session.run.referee.detail >> 4)
    sofa.until_screen("podium")
    first, [winner] = game.session.match, game.session.match.winners
    assert f"{(game.sofa.lead.name, COMPUTERS['easy'][1][0])[winner]} wins!" in sofa.text()
    assert game.scorer.match_takings[first.id].gains
    assert "New gloves" in sofa.text()

    sofa.pick("Rematch")
    sofa.until_text(friend.name)
    second = game.session.match
    assert (second.id != first.id, second.rules) == (True, first.rules)
    assert not any(it.computer for it in second.entrants)
    sofa.tap("start")
    assert sofa.pick("Give up the match") == "title"
    assert game.session.run is None


def test_a_dead_heat_scores_for_nobody_and_the_next_round_follows(open_game):
    tick = shelve(goal={"shape": rect(100, 880, 800, 120), "requires": "any"})
    sofa = open_game()
    sofa.pick("Showdown", tick, *ONLY_RACES, "Start")
    sofa.until_text("Dead heat!")
    holler_until(sofa, lambda: "Round 2" in sofa.text())
    assert [sofa.game.session.match.wins(seat) for seat in range(4)] == [0] * 4


def test_an_arena_outside_a_match_is_a_practice_that_ends_even_if_nobody_wins(open_game):
    sofa = open_game()
    sofa.game.to_level(arena(parSeconds=1))
    sofa.until_text("Practice")
    sofa.until_screen("practice")
    assert "Time's up!" in sofa.text()
    assert sofa.pick("Play a Showdown") == "showdown"
