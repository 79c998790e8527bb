"""Showdown's screens in a room, with a real relay and a second game."""

import pytest

from protocol.assists import NO_ASSISTS
from protocol.invites import parse_address
from protocol.showdown import Rules
from protocol.vocabulary import Phase


@pytest.fixture
def pair(open_game, relay, tmp_path):
    """Two games on their titles, that know of the relay."""
    sofas = open_game(tmp_path / "guest"), open_game()
    for sofa in sofas:
        sofa.game.remember_relay(relay.url)
        sofa.tap("x")
    return reversed(sofas)


def both_until(sofas, condition):
    sofas[0].until(lambda: sofas[1].frame() or condition())


def showing(sofas, name):
    both_until(sofas, lambda: all(it.game.screen.name == name for it in sofas))


def test_a_lobby_shows_the_rules_and_a_guest_who_inherits_the_match_carries_on(pair, relay):
    host, guest = sofas = list(pair)
    host.game.host_room(parse_address(relay.url))
    host.until_screen("lobby")
    host.pick("Showdown", ("First to", 2), ("Computers", None), "Ask who's ready")
    host.until_text("You need a rival")
    guest.pick("Join")
    guest.until_text("A Showdown is next")
    guest.pick(host.game.room.state.code)
    showing(sofas, "lobby")
    assert guest.game.room.state.rules == Rules(wins=2)
    assert not {"Start now", "Change the rules"} & guest.routes().keys()

    both_until(sofas, lambda: len(host.game.room.state.seats) == 2)
    host.pick("Change the rules", ("Computers", "easy"), "Ask who's ready")
    host.until(lambda: host.game.room.state.rules.computers)
    host.pick("Start now")
    showing(sofas, "round")
    match = guest.game.session.match
    assert match.rules == Rules(wins=2, computers="easy")

    guest.tap("start")
    assert "Change the rules" not in guest.routes()
    guest.tap("start")
    host.tap("start")
    assert host.game.screen.title == "Play goes on"
    host.pick("Leave the room")
    host.until_screen("title")
    guest.until(lambda: guest.game.leading)
    assert guest.tap("start") == "pause"
    assert "Change the rules" in guest.routes()
    assert guest.pick("Resume") == "round"
    assert guest.game.session.match.id == match.id


def test_a_match_that_was_paused_alone_goes_on_when_somebody_joins(pair):
    host, guest = sofas = list(pair)
    host.pick("Showdown", "Quick play")
    host.until(lambda: host.game.room and host.game.heads)
    host.tap("start")
    host.until(lambda: host.game.session.run.snapshot.phase == Phase.PAUSED)
    assert host.game.screen.title == "Paused"
    guest.game.join_room(host.game.room.invite)
    both_until(sofas, lambda: host.game.session.run.snapshot.phase == Phase.PLAYING)
    host.until_text("Play goes on")


def test_a_ranked_match_sets_assists_aside_and_asks_before_a_forfeit(pair):
    host, guest = sofas = list(pair)
    assisted = guest.game.controls.players[0].assists
    assert assisted != NO_ASSISTS
    host.pick("Showdown", ("Match", True), "Open a room")
    host.until(lambda: host.game.room and host.game.room.state.rules)
    guest.game.join_room(host.game.room.invite)
    showing(sofas, "lobby")
    guest.pick("I'm ready")
    host.pick("I'm ready")
    showing(sofas, "round")
    assert guest.game.controls.players[0].assists == NO_ASSISTS

    host.tap("start")
    assert set(host.routes()) == {"Resume", "Settings", "Add a phone", "The room", "Leave the room"}
    assert host.game.screen.title == "Play goes on"
    host.pick("Settings", "Assists")
    assert "Choose assists" not in host.routes()
    host.tap("b")
    host.pick("The room")
    assert not {"Everyone to the lobby", "Just watch", "Assists"} & host.routes().keys()
    assert host.pick("Leave the room") == "forfeit"
    assert host.pick("Stay and play", "Back to the game", "Resume") == "round"

    guest.tap("start")
    guest.pick("Leave the room", "Leave, and forfeit")
    guest.until_screen("title")
    assert guest.game.controls.players[0].assists == assisted
    host.until_screen("podium")
    assert f"{host.game.sofa.lead.name} wins!" in host.text()
    assert "forfeited" in host.text()
    host.until_text("1000 to 1012 (+12)")

    host.pick("Rematch")
    host.until_screen("lobby")
    host.until_text("Wait for friends to join")
    assert host.game.room.state.rules.ranked


def test_two_who_ask_for_a_quick_showdown_play_computers_until_they_meet(pair):
    sofas = list(pair)
    for sofa in sofas:
        sofa.pick("Showdown", ("Computers", None))
    for sofa in sofas:
        assert sofa.pick("Quick play") == "round"
        assert sofa.game.session.match.rules.computers == "easy"
    games = [it.game for it in sofas]
    both_until(sofas, lambda: all(it.room and len(it.room.state.seats) == 2 for it in games))
    showing(sofas, "round")
    assert games[0].session.match.id == games[1].session.match.id
