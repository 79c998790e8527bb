"""Showdown's ratings, on the boards' page."""

from tests.db.callers import Caller, office
from tests.db.matches import after, begun, enter, keep


def test_the_showdown_board_shows_ratings_and_no_filter_for_assists(open_game, relay, tmp_path):
    sofa, match = open_game(), begun()
    sofa.game.register.rename(me := sofa.game.sofa.lead, "Ann")
    with office(str(tmp_path / "relay.db")) as desk:
        enter(Caller(desk, "Ann", me.secret), match, 0)
        enter(Caller(desk, "Bob"), match, 1)
        keep(desk, after(match, "11111"))
    sofa.game.remember_relay(relay.url)
    assert sofa.pick("Showdown", "Ratings") == "boards"
    sofa.until_text("Ann's rating: 988")
    assert " ".join(sofa.text().split()).count("1 Bob 1012 2 Ann (you) 988") == 1
    assert "With assists" not in [it.label for it in sofa.game.screen.menu.choices]
