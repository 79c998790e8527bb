"""What is earned, as the results card, the wardrobe and the Scrapbook show it."""

import sqlite3
from contextlib import closing

from PIL import Image

from client import album
from client.profiles.rewards import Reward
from client.screens.playing import play
from levels import loader
from protocol.outfits import SLOTS, Outfit
from protocol.progress import Counts


def test_the_results_say_saved_only_once_the_clear_is_on_disk(open_game, monkeypatch):
    monkeypatch.setattr(play, "SAVING_S", 0.1)
    sofa = open_game()
    sofa.game.to_level(loader.load("w1-01"))
    sofa.until(lambda: sofa.game.heads)
    with closing(sqlite3.connect(sofa.game.register.path, 60, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        sofa.finish()
        text = sofa.text()
        assert "Saving..." in text or "Not saved yet" in text
        assert "Saved" not in text
    sofa.until_text("Saved")


def test_a_parcels_hat_is_announced_and_only_then_can_be_worn(open_game):
    sofa, hat = open_game(), Reward("hat", "sailor-hat")
    sofa.pick("Wardrobe", "hat", hat)
    assert "Find a parcel in Doodle Docks 0 of 1" in sofa.text()
    assert sofa.game.sofa.lead.outfit == Outfit()
    sofa.game.to_level(loader.load("w1-02"))
    sofa.finish(parcels=("sailor-hat",))
    text = sofa.text()
    assert "New hat Ahoy there" in text
    assert "Achievement Get a Grip" in text
    assert "New best!" not in text
    sofa.pick("Play again")
    sofa.finish(3000)
    assert "New best!" in sofa.text()
    sofa.pick("Choose a level", "Wardrobe", "hat", hat)
    assert open_game().game.sofa.lead.outfit == Outfit(hat="sailor-hat")


def test_each_pad_dresses_its_own_player_and_reaches_everything(open_game):
    sofa = open_game()
    sofa.pick("Wardrobe")
    friend = sofa.seat_friend()
    sofa.tap("dpright", "a", pad=1)
    sofa.tap("dpright", "a")
    assert (sofa.game.sofa.lead.outfit.head, friend.outfit.head) == ("sharpener", "eraser")
    for slot, ids in SLOTS.items():
        sofa.pick(slot)
        sofa.frame()
        assert {Reward(slot, it) for it in ids} | {0, 1, "Back"} <= sofa.routes().keys()


def test_a_reward_that_comes_in_mid_play_is_announced(open_game):
    sofa = open_game()
    game = sofa.game
    game.register.count(game.sofa.lead, Counts(deaths=499))
    game.to_level(loader.load("w1-01"))
    sofa.tap("a")
    sofa.until(lambda: game.heads)
    sofa.pads[0].set(back=True)
    sofa.until(lambda: game.scorer.tally() or game.scorer.gains)
    assert f"Achievement for {game.sofa.lead.name}: Splat Artist" in sofa.text()


def test_the_scrapbook_shows_each_players_own_times_stickers_and_coins(open_game):
    sofa = open_game()
    sofa.game.to_level(loader.load("w1-02"))
    sofa.finish(parcels=("crab",))
    sofa.pick("Choose a level", "Wardrobe")
    sofa.seat_friend()
    sofa.pick("Back", "Scrapbook")
    text = sofa.text()
    assert "Swing and a Fish 1:00.00" in text
    assert "Parcels: 1 of 5 ? Sideways Sid For the wardrobe" in text
    sofa.tap(*["dpright"] * 8)
    assert "10 of 680 coins" in sofa.text()
    sofa.pick("Next player")
    assert " 0 of 680 coins" in sofa.text()


def test_photos_are_paged_and_a_damaged_one_spoils_no_other(open_game):
    for _ in range(9):
        assert album.keep(Image.effect_noise((90, 60), 50).convert("RGB")).result() is None
    whole = album.photos()[0].read_bytes()
    (album.folder() / "torn.png").write_bytes(whole[: len(whole) // 2])
    sofa = open_game()
    sofa.pick("Scrapbook", "Photos")
    page, seen = sofa.game.screen.photos, {}
    for count in (8, 2):
        sofa.until(lambda count=count: len(page.shown) == count)
        seen |= page.shown
        sofa.pick("Next")
    assert len(seen) == 10
    assert [path.name for path, photo in seen.items() if photo is None] == ["torn.png"]
