"""Worlds open in turn, by clears that outlast the window."""

from contextlib import closing

import pytest

from client.profiles.register import Register
from client.screens.choosing import daily_card
from levels import daily, loader, worlds
from protocol.progress import Clear, Progress

SOLO = (1, 2, 3, 4, 5, 6, 9)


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
    clears = (Clear(f"w1-{it:02}", "key", 1, 600, 600, frozenset(), False, False) for it in SOLO)
    sofa.game.register.absorb(sofa.game.sofa.lead, Progress(clears=tuple(clears)))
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
    sofa.finish(900, ("clock",))
    sofa.until_text("Saved")
    with closing(Register()) as second_window:
        (saved,) = second_window.everyone[0].progress.clears
    assert (saved.level_id, saved.ticks, saved.objectives) == (id_, 900, {"clock"})
    assert ("Next level" in sofa.routes()) == bool(following)
    if following:
        sofa.pick("Next level")
        assert sofa.game.screen.level.id == following


def test_party_mode_opens_every_level_and_saves_nothing(open_game):
    sofa = open_game()
    sofa.pick("Play", "Party mode")
    assert "nothing is saved" in sofa.text()
    assert sofa.pick(8, "w8-01") == "play"
    sofa.finish()
    assert "Party mode: nothing is saved" in sofa.text()
    sofa.pick("Choose a level", "Party mode", 8)
    assert "w8-01" not in sofa.routes()
    assert not open_game().game.sofa.lead.progress.clears


@pytest.mark.parametrize(("switch_off", "suggested"), [((), "w8-01"), (("Party mode",), "w1-01")])
def test_a_lobby_suggests_the_last_level_only_while_it_is_open(open_game, switch_off, suggested):
    sofa = open_game()
    sofa.pick("Play", "Party mode", 8, "w8-01")
    sofa.finish()
    sofa.pick("Choose a level", *switch_off, "Back", "Host")
    sofa.until(lambda: sofa.game.room and sofa.game.room.chosen)
    assert sofa.game.room.chosen.id == suggested


def test_the_map_tallies_the_career_and_keeps_a_time_for_each_size_of_party(open_game):
    sofa = open_game()
    sofa.pick("Play", "w1-01")
    sofa.finish(3600, ("clock",), parcels=("anchor",))
    sofa.pick("Choose a level", "Wardrobe")
    sofa.seat_friend()
    sofa.pick("Back", "w1-01")
    sofa.finish(2700)
    sofa.pick("Choose a level")
    text = sofa.text()
    assert "1/72 levels 1/216 objectives 1/40 parcels" in text
    assert "1:00.00 0:45.00 -" in text
    assert len(sofa.routes()) == len(sofa.game.screen.menu.choices)


def test_a_lone_player_is_offered_a_room_for_a_level_that_needs_two(open_game):
    sofa = open_game()
    assert sofa.pick("Play", "w1-07") == "company"
    sofa.pick("Host a room for it")
    sofa.until(lambda: sofa.game.room and sofa.game.room.chosen)
    assert sofa.game.room.chosen.id == "w1-07"
    assert sofa.pick("Wardrobe") == "wardrobe"
    assert sofa.pick("Back", "Who's playing?") == "profiles"


def test_the_daily_challenge_explains_its_twist_and_is_no_clear_of_the_campaign(
    open_game, monkeypatch
):
    assert daily_card.TWISTS.keys() == daily.TWISTS.keys()
    challenge = daily.challenge(day := daily.today())
    monkeypatch.setattr(daily, "today", lambda: day)
    sofa = open_game()
    sofa.pick("Play", "Daily challenge")
    assert " ".join(daily_card.TWISTS[challenge.twist]) in sofa.text()
    sofa.pick("Play it")
    assert sofa.game.screen.level == challenge.level
    sofa.finish()
    sofa.pick("Choose a level", "Daily challenge")
    assert "1:00.00" in sofa.text()
    assert sofa.game.sofa.lead.career.cleared() == 0
