"""A newcomer at the keyboard is told that the mouse can aim, and nobody else is."""

from levels import loader

OFFER = 'A mouse can aim your right arm. Press Esc, then "Mouse aim"'


def play(sofa, id_="w1-01"):
    """What is written as it opens."""
    sofa.game.to_level(loader.load(id_))
    sofa.until(lambda: sofa.game.heads)
    return sofa.text()


def test_the_first_level_offers_mouse_aim_and_the_pause_card_switches_it_on(open_game):
    sofa = open_game()
    assert OFFER in play(sofa)
    sofa.game.screen.back()
    choices = {it.label: it for it in sofa.game.screen.menu.choices}
    choices["Mouse aim"].act()
    choices["Resume"].act()
    assert OFFER not in sofa.text()
    assert sofa.game.controls.seats[0].labels.aim == "WASD + mouse"


def test_the_offer_fades_and_is_for_the_first_level_until_that_is_cleared(open_game, monkeypatch):
    sofa = open_game()
    assert OFFER not in play(sofa, "w1-02")
    monkeypatch.setattr("client.screens.playing.offers.OFFER_S", 0.5)
    sofa.game.to_level(loader.load("w1-01"))
    assert OFFER in sofa.text()
    sofa.until(lambda: OFFER not in sofa.text())
    sofa.finish()
    monkeypatch.setattr("client.screens.playing.offers.OFFER_S", 60)
    assert OFFER not in play(sofa)


def test_a_player_on_a_pad_is_offered_no_mouse(open_game):
    sofa = open_game()
    sofa.tap("x")
    assert "mouse" not in play(sofa)
    assert sofa.tap("start") == "pause"
    assert "Mouse aim" not in sofa.routes()
