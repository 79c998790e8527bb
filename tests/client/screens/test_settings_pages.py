"""The Settings page and the remapping cards, on a real data folder."""

import json

import pytest
from arcade import key
from msgspec.structs import replace

from client.input.actions import Action
from client.input.modifiers import Click, Held
from client.profiles import transfer
from client.screens.settings.credits import FONTS, LICENCES
from client.screens.settings.rebinding import LISTEN_S
from client.settings import SettingsFile
from protocol.showdown import Rules
from tests.sample_levels import level, point

TO_REMAP = ("Settings", "Controls", "Change keys and buttons")


def seated(open_game, *folder):
    sofa = open_game(*folder)
    sofa.tap("x")
    return sofa


def press(sofa, symbol):
    sofa.game.controls.on_key_press(symbol, 0)
    sofa.game.controls.on_key_release(symbol, 0)
    sofa.frame()
    return sofa.game.screen.name


def labels(sofa):
    sofa.frame()
    return sofa.game.controls.seats[0].labels


def stored(sofa, place=0):
    return sofa.game.sofa.seated[place].progress.preferences.value.bindings


def test_a_slider_follows_the_pad_and_the_pointer_and_sounds_at_once(open_game, monkeypatch):
    sofa, heard = seated(open_game), []
    settings = sofa.game.settings
    monkeypatch.setattr(
        sofa.game.audio,
        "play",
        lambda name, *_, **__: heard.append((name, settings.effects_volume)),
    )
    sofa.pick("Settings", "Effects")
    sofa.tap("dpright", "dpleft", "dpleft")
    assert [volume for name, volume in heard if name == "grab"] == [0.95, 0.9]
    screen = sofa.game.screen
    music = screen.menu.choices[0].box
    screen.on_press(music.centre + 300, Click.LEFT, Held())
    assert 0.3 < settings.music_volume < 0.6
    screen.on_drag(0j, Click.LEFT, Held())
    kept = SettingsFile().values
    assert (kept.music_volume, kept.effects_volume, kept.menu_volume) == (0, 0.9, 0.8)


def test_the_arrows_go_down_into_the_list_of_actions_and_straight_across_it(open_game):
    sofa = seated(open_game)
    sofa.pick(*TO_REMAP)
    menu = sofa.game.screen.menu
    actions = [it.key for it in menu.choices if isinstance(it.key, Action)]
    sofa.tap("dpdown", "dpdown")
    assert menu.chosen == actions[0]
    sofa.tap("dpright")
    assert menu.chosen == actions[(len(actions) + 1) // 2]


def test_comfort_goes_with_the_profile_and_the_rest_stays_with_the_machine(open_game):
    sofa = seated(open_game)
    game, first = sofa.game, sofa.game.sofa.lead
    sofa.pick("Settings", "Mute", "Comfort", "Reduced motion", "Text size", "Screen shake")
    sofa.tap("dpleft")

    def in_force():
        it = game.settings
        return it.muted, it.reduced_motion, it.text_size, it.shake

    game.sofa.sit(0, game.register.create())
    assert in_force() == (True, False, 1.0, 1.0)
    game.sofa.sit(0, first)
    assert in_force() == (True, True, 1.15, 0.95)


def test_the_highlight_stays_on_the_language_as_it_changes(open_game):
    sofa, seen = seated(open_game), []
    sofa.pick("Settings", "Comfort", "Language")
    for _ in range(4):
        seen.append(sofa.game.settings.language)
        sofa.tap("dpright")
    assert [*seen, sofa.game.settings.language] == ["en", "de", "fr", "es", ""]


def test_a_clash_waits_for_an_answer_and_notes_follow_the_swap(open_game, monkeypatch):
    sofa, notes = seated(open_game), []
    sofa.pick(*TO_REMAP, Action.LEFT_HAND, "Change L2")
    assert sofa.tap("b") == "clash"
    assert "“Use”" in sofa.text()
    assert (sofa.pick("Cancel"), stored(sofa)) == ("remap", "")
    sofa.pick(Action.LEFT_HAND, "Change L2")
    sofa.tap("b")
    sofa.pick("Swap them", Action.USE, "Add another")
    assert sofa.tap("start") == "clash"
    assert list(sofa.routes()) == ["Cancel"]

    sofa = seated(open_game)
    note = {"kind": "note", "at": point(400, 800), "textKey": "{left}, {use}"}
    monkeypatch.setattr(
        "client.render.stationery.sticky_note", lambda text, *_: notes.append(text) or b""
    )
    sofa.game.to_level(level(decorations=[note]))
    sofa.frame()
    assert notes == ["Circle, L2"]
    sofa.tap("start")
    sofa.pick(*TO_REMAP, "Reset this device")
    assert (labels(sofa).left, stored(sofa)) == ("L2", "")


def test_a_friend_remaps_their_own_profile_until_their_pad_is_unplugged(open_game):
    sofa = seated(open_game)
    sofa.pick(*TO_REMAP)
    sofa.seat_friend()
    sofa.pick("Device", Action.USE, "Change B")
    assert sofa.tap("leftstick", pad=1) == "remap"
    assert (stored(sofa, 0), "leftthumb" in stored(sofa, 1)) == ("", True)
    sofa.pick(Action.DROP, "Change X")
    assert sofa.tap("y", pad=1) == "clash"
    sofa.game.controls.unplug(sofa.game.controls.pads[1])
    sofa.frame()
    assert sofa.game.screen.name == "remap"


def test_listening_refuses_a_fixed_key_and_ends_on_esc_a_click_on_cancel_or_the_clock(open_game):
    sofa = seated(open_game)
    game = sofa.game
    sofa.pick(*TO_REMAP, "Device", "Device")
    assert game.screen.shown.device == "alone"
    assert sofa.pick(Action.USE, "Change U") == press(sofa, key.F11) == "listening"
    assert ("F11 has a job" in sofa.text(), game.settings.fullscreen) == (True, False)
    assert press(sofa, key.ESCAPE) == "remap"

    sofa.pick(Action.USE, "Change U")
    game.controls.on_mouse_press(0, 0, 1, 0)
    game.screen.on_press(game.screen.menu.choices[0].box.centre, Click.LEFT, Held())
    sofa.pick(Action.USE, "Change U")
    game.screen.age += LISTEN_S
    assert (sofa.tap("x"), stored(sofa), game.controls.listener) == ("remap", "", None)

    sofa.pick(Action.USE, "Change U")
    assert press(sofa, key.Z) == "remap"
    sofa.pick(Action.USE, "Remove R", "Back", "All controls, and key tester")
    assert game.controls.cheat_sheet()[0][1].use == "Z"
    assert json.loads(stored(sofa))["devices"] == {"alone": {"inputs": {"use": [key.Z]}}}


def test_a_stick_is_tried_without_moving_the_menu_and_its_settings_export(open_game, tmp_path):
    sofa = seated(open_game)
    sofa.pick("Settings", "Controls", "Sticks and button names", "Button names", "Dead zone")
    sofa.pads[0].push(1)
    sofa.pads[0].push(0)
    sofa.tap("dpright")
    transfer.export([sofa.game.sofa.lead], file := tmp_path / "mine.bumsprofiles")

    sofa = seated(open_game, tmp_path / "elsewhere")
    sofa.game.sofa.sit(0, *transfer.import_(sofa.game.register, file))
    assert labels(sofa).device == "Xbox pad"
    assert [it.dead_zone for it in sofa.game.binder.in_force[0].schemes.values()] == [0.23]


@pytest.mark.parametrize(("text", "why"), [('{"version":9}', "newer version"), ("{", "damaged")])
def test_unreadable_bindings_give_the_usual_ones_and_outlast_every_change(open_game, text, why):
    game = open_game().game
    lead = game.sofa.lead
    game.register.prefer(lead, replace(lead.progress.preferences.value, bindings=text))
    sofa = open_game()
    sofa.until_text(why)
    sofa.tap("x")
    sofa.pick(*TO_REMAP, Action.USE, "Change Circle")
    sofa.tap("leftstick")
    sofa.game.toggle("name_tags")
    assert labels(sofa).use == "Click LS"

    sofa = seated(open_game)
    assert (labels(sofa).use, stored(sofa)) == ("Circle", text)
    sofa.pick("Settings", "Controls", "Reset all controls", f"Reset for {lead.name}")
    assert stored(sofa) == ""


def test_the_credits_carry_the_line_and_the_whole_licence_of_every_font(open_game):
    assert sorted(FONTS.values()) == sorted(it.name for it in LICENCES.glob("*.txt"))
    sofa = seated(open_game)
    sofa.pick("Settings", "Credits")
    line = "A physics party game in the tradition of Heave Ho by Le Cartel Studio. Unaffiliated."
    assert line in sofa.text()
    sofa.pick("Font: Caveat")
    assert "The Caveat Project Authors" in sofa.text()
    sofa.pick("Previous")
    assert "DEALINGS IN THE FONT SOFTWARE." in sofa.text()


def test_the_set_up_page_says_when_no_arena_suits(open_game, monkeypatch):
    sofa = seated(open_game)
    monkeypatch.setattr("levels.loader.arena_ids", list)
    sofa.pick("Showdown")
    sofa.game.to_match(Rules(computers="easy"))
    sofa.until_text("No arena suits")
    assert sofa.game.screen.name == "showdown"
