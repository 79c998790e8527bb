"""The screens of a room, worked by a pad alone, with a real relay and real company."""

import json
import socket

import pytest

from client.input.menu import MenuAction
from client.phones.phone import Phone
from client.render import lettering
from client.render.sketch import MARK
from client.screens.kit.writing import fitting, lines_of
from client.session.session import Session
from protocol.control import Player
from protocol.invites import Address
from protocol.rooms import Gesture, Wish
from tests.client.screens.sofa import Sofa
from tests.e2e.company import LOOPBACK, loopback_company
from tests.sample_levels import level


@pytest.fixture
def company():
    with loopback_company() as company:
        yield company


@pytest.fixture
def sofa(hidden_window, company):
    with Session(bind=LOOPBACK) as session:
        sofa = Sofa(hidden_window, session)
        sofa.game.to_title()
        yield sofa


@pytest.fixture
def friend(company):
    with Session(bind=LOOPBACK) as session:
        session.set_players((Player(0),))
        session.online.set_name("{0} %s <b>\u202e山田")
        yield session


@pytest.fixture
def said(monkeypatch):
    said = []
    monkeypatch.setattr("client.render.stage.Stage.say", lambda _, *what: said.append(what[:2]))
    return said


def every_choice_is_in_reach(sofa):
    return len(sofa.routes()) == len(sofa.game.screen.menu.choices)


def test_a_relay_is_typed_on_the_cards_keys_and_its_full_room_makes_three_offers(
    sofa, company, home
):
    game, full = sofa.game, company.open_room("--seats", 4)
    assert sofa.pick("Join", "Remember a relay", ":", "Done") == "typing"
    assert every_choice_is_in_reach(sofa)
    assert sofa.pick("Erase", *str(company.address), "Done") == "join"
    saved = json.loads((home / "settings.json").read_text())["settings"]
    assert saved["relay"] == f"bumsrush://{company.address}"

    def take(offer, screen):
        sofa.pick(full.code, offer)
        sofa.until_screen(screen)
        room = game.room
        sofa.tap(*["start"] * (screen == "play"))
        assert sofa.pick("Leave the room", "Join") == "join"
        return room.state, room.state.person(room.me)

    state, me = take("Just watch", "play")
    assert (state.code, me.watching, me.name) == (full.code, True, game.sofa.lead.name)
    state, me = take("Queue for a seat", "play")
    assert (state.code, state.queue) == (full.code, [me])
    state, me = take("Open another room", "lobby")
    assert (state.code != full.code, state.host) == (True, me.id)


def test_a_host_runs_the_lobby_mutes_a_friend_and_kicks_them(sofa, company, friend, said):
    game = sofa.game
    sofa.tap("x")
    game.host_room(company.address)
    sofa.until_screen("lobby")
    friend.online.join(game.room.invite)
    sofa.until(lambda: len(game.room.state.seats) == 2)
    sofa.tap("a", "a", pad=1)
    sofa.until(lambda: game.session.seats == {0: 0, 1: 2})
    assert every_choice_is_in_reach(sofa)

    sofa.pick("Private: code only", "Choose a level")
    assert sofa.tap("dpright", "a") == "lobby"
    sofa.until(lambda: friend.online.room.chosen.id == "w1-02")
    assert friend.online.room.state.private
    friend.online.set_ready(True)
    sofa.pick("I'm ready")
    sofa.until(lambda: list(game.heads) == [0, 1])

    sofa.tap("dpup", pad=1)
    friend.online.emote(0, Gesture.SORRY)
    sofa.until(lambda: said == [(2, "Grab me!"), (1, "Sorry!")])
    sofa.tap("start")
    sofa.pick("The room", 1, "Mute their shouts")
    friend.online.emote(0, Gesture.WAIT)
    friend.online.set_ready(True)  # which the relay passes on after the shout
    sofa.until(lambda: game.room.state.person(friend.online.room.me).ready)
    sofa.frame()
    assert len(said) == 2

    assert sofa.pick("Kick them out for good", "Everyone to the lobby") in ("room", "lobby")
    sofa.until_screen("lobby")
    assert len(game.room.state.members) == 1


def test_a_guest_in_another_seat_feels_its_own_grabs_and_is_told_of_a_kick(sofa, company, friend):
    game, pad = sofa.game, sofa.pads[0]
    friend.start(level(), (Player(0),))
    friend.online.host(company.address)
    sofa.until(lambda: friend.online.room)
    sofa.tap("x")
    game.join_room(friend.online.room.invite, Wish.SEAT)
    sofa.until(lambda: game.heads)
    assert (game.session.seats, list(game.heads)) == ({0: 1}, [0])
    pad.set(leftshoulder=True)
    sofa.until(lambda: pad.rumbles)
    friend.online.kick(game.room.me)
    sofa.until_screen("setback")
    assert sofa.tap("b") == "title"


def test_a_guest_who_inherits_a_paused_room_in_its_own_menu_resumes_it(sofa, company, friend):
    game = sofa.game
    friend.start(level(), (Player(0),))
    friend.online.host(company.address)
    sofa.until(lambda: friend.online.room)
    game.join_room(friend.online.room.invite)
    sofa.until(lambda: game.heads)
    assert sofa.tap("start") == "pause"
    friend.set_paused(True)
    sofa.until(lambda: game.room.state.run.paused and game.room.state.standby)
    friend.online.pass_host()
    sofa.until(lambda: game.room.hosting)
    assert sofa.tap("start") == "play"
    sofa.until(lambda: not game.room.state.run.paused)


def test_quick_play_is_in_a_level_at_once_and_ends_up_with_company(sofa, company):
    game, invite = sofa.game, company.open_room()
    game.remember_relay(company.url)
    assert sofa.pick("Quick play") == "play"
    sofa.until(lambda: game.room and game.room.invite == invite and game.heads)
    assert game.session.run.id == game.room.state.run.id


def test_quick_play_for_a_level_that_needs_two_keeps_that_level(sofa, company):
    game, elsewhere = sofa.game, company.open_room()
    game.remember_relay(company.url)
    assert sofa.pick("Play", "w1-07", "Quick play") == "play"
    sofa.until(lambda: game.room and game.heads)
    assert (game.room.invite != elsewhere, game.session.run.level.id) == (True, "w1-07")


def test_an_address_with_nothing_at_it_offers_to_type_another(sofa, company):
    invite = company.open_room("--private")
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        sofa.game.join_room(invite._replace(address=Address(*deaf.getsockname())))
        assert sofa.pick("Type an address or code") == "typing"
    sofa.game.controls.copy(f"{company.address}\n")
    sofa.pick("Paste", "Done")
    sofa.until_screen("play")
    assert sofa.game.room.invite == invite


@pytest.mark.parametrize("text", ["W" * 400, "山" * 64, "a " * 200, "a\nb\nc\nd", ""])
def test_anybodys_text_stays_inside_its_box(text):
    marks = MARK.iter_unpack(fitting(text, 40, 200, align=0))
    assert max((left + width for left, _, width, *_ in marks), default=0) < 205
    lines = lines_of(text, 40, 200, 2)
    assert len(lines) <= 2
    assert max(lettering.measure(line, 40) for line in lines) <= 200


def test_a_lobby_tells_a_keyboard_how_to_sit_down_again_after_a_phone(open_game):
    sofa = open_game()
    controls = sofa.game.controls
    sofa.game.host_room()
    sofa.until_screen("lobby")
    assert "keyboard" not in sofa.text()
    controls.plug(phone := Phone("token", controls))
    controls.seat_at_once(phone)
    sofa.until_text("keyboard")
    sofa.game.screen.menu.select(1)
    controls.press(controls.keyboard.first, MenuAction.CONFIRM)
    sofa.until(lambda: [it.kind for it in controls.devices.values()] == ["phone", "keys"])
