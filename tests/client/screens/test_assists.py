"""The Assists page and the chips, with real pads' code, a real hostd and a real relay."""

import json

import msgspec
import pytest

from client.input.preferences import FOR_A_PAD
from client.screens.kit import badges
from client.screens.playing import pocket
from client.screens.settings.assists import ROWS
from client.session.session import Session
from client.settings import SettingsFile
from levels.parts import Layout
from protocol.assists import Assists
from protocol.control import Player
from protocol.packets import Mark
from protocol.rooms import Emote, Gesture
from protocol.vocabulary import Mode
from tests.client.screens.sofa import Sofa
from tests.client.session.snapshots import snapshot
from tests.e2e.company import LOOPBACK, loopback_company
from tests.hostd.rig import crate, relic
from tests.sample_levels import level

TO_ASSISTS = ("Settings", "Assists", "Choose assists")


@pytest.fixture
def sofa(hidden_window):
    with Session(bind=LOOPBACK) as session:
        sofa = Sofa(hidden_window, session)
        sofa.game.to_title()
        yield sofa


def test_every_assist_has_a_row_and_a_badge_of_its_own():
    assert set(ROWS) == set(Assists.__struct_fields__)
    names = [field.encode_name for field in msgspec.structs.fields(Assists)]
    assert len(set(map(badges.badge, names))) == len(ROWS)


def test_each_pad_sets_its_own_and_they_are_kept(sofa, home):
    assert sofa.pick(*TO_ASSISTS, ("sticky_grip", 0), ("cat_after", 0)) == "assists"
    sofa.tap("a", "a", pad=1)  # to sit down
    sofa.tap("a", "a", pad=1)
    assert len(sofa.routes()) == len(sofa.game.screen.menu.choices)
    assert json.loads((home / "settings.json").read_text())["settings"]["assists"] == {
        "pad1": {"stickyGrip": True, "aimSmoothing": 0.35, "catAfter": 3},
        "pad2": {"aimSmoothing": 0.35},
    }
    sofa.frame()
    kept = SettingsFile().values.assists
    assert [player.assists for player in sofa.game.controls.players] == [kept["pad1"], kept["pad2"]]


def test_auto_grab_from_the_pause_card_carries_a_player_along_with_the_stick_alone(sofa):
    sofa.game.to_level(level())
    sofa.tap("x")
    sofa.until(lambda: sofa.game.heads)
    sofa.tap("start")
    sofa.pick("Assists", ("auto_grab", 0), "Back", "Resume")
    run = sofa.game.session.run
    start = run.snapshot.seats[0].x
    sofa.pads[0].push(1 + 0.2j)
    sofa.until(lambda: run.snapshot.seats[0].x > start + 350)


def test_a_room_ends_slow_motion_and_shows_everyone_the_rest(sofa, monkeypatch):
    game, worn = sofa.game, set()
    monkeypatch.setattr(
        "client.screens.playing.chips.paint_badges", lambda _, it, *__: worn.add(it)
    )
    sofa.pick(*TO_ASSISTS, ("slow_motion", 0), "Back")
    game.to_level(level())
    sofa.until(lambda: any(it.slow_motion for it in worn))
    with loopback_company() as company, Session(bind=LOOPBACK) as friend:
        game.host_room(company.address)
        sofa.until(lambda: game.room)
        assert game.room.state.seats[0].assists == FOR_A_PAD
        friend.set_players((Player(0, Assists(slow_motion=True, one_handed=True)),))
        friend.online.join(game.room.invite)
        sofa.until(lambda: any(it.one_handed for it in worn))
        assert game.room.state.seats[1].assists.slow_motion is False

        sofa.pads[0].set(a=True)
        heard = []
        sofa.until(lambda: heard.extend(friend.online.take_emotes()) or len(heard) == 3)
        assert heard == [Emote(0, Gesture.HOLLER, swell) for swell in range(3)]
        sofa.pads[0].set(a=False)

        sofa.tap("start")
        sofa.pick("The room", *TO_ASSISTS, ("slow_motion", 0), ("no_fall_damage", 0))
        sofa.until(lambda: friend.online.room.state.seats[0].assists.no_fall_damage)
        assert game.settings.assists["pad1"].slow_motion  # for when they next play alone


def test_a_sofa_shouts_six_times_at_most_and_can_mute_one_seat(sofa, monkeypatch):
    said = []
    monkeypatch.setattr("client.render.stage.Stage.say", lambda _, seat, *__: said.append(seat))
    sofa.game.to_level(level())
    sofa.tap("x")
    sofa.tap("x", "x", pad=1)
    sofa.until(lambda: len(sofa.game.heads) == 2)
    sofa.tap("start")
    sofa.pick("Assists", ("mute", 1), "Back", "Resume")
    for pad in sofa.pads:
        pad.tap(*["dpdown"] * 9)
    sofa.frame()
    assert said == [0] * 6


def test_a_chip_shows_the_items_that_its_seat_carries_and_no_others():
    props = [relic(0, 0), relic(9, 9, "other"), crate(99, 99), relic(50, 50, "egg")]
    marks = (Mark(0, Mode.CARRIED, 0b1110), Mark(1, Mode.DONE, 1), Mark(2, Mode.CARRIED, 3))
    shown = snapshot(0)._replace(marks=(*marks, Mark(3, Mode.CARRIED, 2)))
    piles = pocket.carried(shown, Layout(level(props=props)))
    assert {seat: [it.look for it in pile] for seat, pile in piles.items()} == {
        2: ["staple", "egg"]
    }
    assert all(map(pocket.icon, [*pocket.ITEMS.values(), *piles[2]]))
