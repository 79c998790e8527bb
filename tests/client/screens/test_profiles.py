"""Who's playing: choosing, moving and linking profiles."""

import shutil

import pytest

from client.profiles import transfer
from client.screens.career.moving import path_meant
from levels import loader
from protocol.ledger import Pass


def names(sofa):
    return [profile.name for _place, profile in sorted(sofa.game.sofa.seated.items())]


def test_each_player_makes_names_and_swaps_a_profile_that_outlasts_the_window(open_game):
    sofa = open_game()
    sofa.pick("Who's playing?", ("Rename", 0))
    sofa.type("Ann")
    sofa.seat_friend()
    sofa.pick(("New profile", 1))
    sofa.type("Bo {0}")
    assert names(sofa) == ["Ann", "Bo {0}"]
    assert len(sofa.routes()) == len(sofa.game.screen.menu.choices)
    sofa.pick(("Switch profile", 0), sofa.game.sofa.seated[1].id)
    assert names(sofa) == ["Bo {0}", "Ann"]
    assert "Bo {0}" in open_game().text()


def test_a_profile_that_is_put_away_comes_back(open_game):
    sofa = open_game()
    first = sofa.game.sofa.lead.id
    sofa.pick("Who's playing?", ("Put away", 0), "Undo")
    assert sofa.game.sofa.lead.id == first
    sofa.pick(("Put away", 0))
    sofa = open_game()
    assert sofa.game.sofa.lead.id != first
    sofa.pick("Who's playing?", ("Switch profile", 0))
    assert "bring back" in sofa.text()
    sofa.pick(first)
    assert open_game().game.sofa.lead.id == first


def test_an_export_is_imported_from_the_list_or_by_a_pasted_path(open_game, home, tmp_path):
    sofa = open_game()
    sofa.game.register.rename(sofa.game.sofa.lead, "Ann")
    sofa.pick("Who's playing?", "Export")
    sofa.until_text("Exported to")
    (file,) = (home / "exports").glob(f"*{transfer.SUFFIX}")
    shutil.copytree(file.parent, tmp_path / "second" / "exports")
    sofa = open_game(tmp_path / "second")
    sofa.pick("Who's playing?", "Import", file.stem)
    sofa.until_text("Switch profile: Ann")

    sofa = open_game(tmp_path / "third")
    (damaged := tmp_path / "half of it").write_bytes(file.read_bytes()[:40])
    sofa.pick("Who's playing?", "Import", "Type or paste a path")
    sofa.type(str(damaged))
    sofa.until_text("is damaged")
    sofa.pick("Import", "Type or paste a path")
    assert sofa.game.screen.field.text == str(damaged)
    sofa.type(f' "{file}" ')
    sofa.tap("b")  # which must not lose it
    sofa.until(lambda: "Ann" in [it.name for it in sofa.game.register.everyone])


@pytest.mark.parametrize(
    "typed",
    ["~/my file", "'~/my file' ", r"~/my\ file", "\u201c{}/my file\u201d", "file://{}/my%20file"],
)
def test_a_path_is_read_as_people_paste_it(typed, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (file := tmp_path / "my file").touch()
    assert path_meant(typed.format(tmp_path)) == file


def test_a_code_links_two_devices_and_the_settings_that_lost_can_be_had_back(
    open_game, relay, tmp_path
):
    there = open_game()
    there.game.to_level(loader.load("w1-01"))
    there.finish()
    there.pick("Choose a level", "Back")
    there.pick("Who's playing?", ("Link another device", 0))
    assert "has none yet" in there.text()
    there.pick("Name a relay")
    there.type(relay.url)
    there.until(lambda: there.game.screen.code)
    halves = f"{there.game.screen.code[:4]} {there.game.screen.code[4:]}"
    assert halves in there.text()

    here = open_game(tmp_path / "laptop")
    here.game.toggle("toggle_grip")
    here.pick("Who's playing?", ("I have a link code", 0), "Name a relay")
    here.type(relay.url)
    here.until_screen("typing")
    here.type("AAAA AAAA")
    here.until_text("That code is wrong")
    here.pick(("I have a link code", 0))
    here.type(halves.lower())
    here.until_text("This device's settings were newer")
    here.until(lambda: here.game.sofa.lead.career.cleared() == 1)
    assert here.game.settings.toggle_grip
    here.pick("Undo")
    here.until(lambda: not here.game.settings.toggle_grip)
    there.until_text("Linked!")


@pytest.mark.parametrize(("presses", "chosen"), [((), "Back to your seat"), (("dpdown",), "Host")])
def test_a_seat_that_is_heard_of_late_takes_only_a_highlight_that_has_not_moved(
    open_game, monkeypatch, presses, chosen
):
    sofa, joined = open_game(), []
    sofa.tap(*presses)
    seat = Pass("K7M2QX", "ab" * 16, ("ws://127.0.0.1:9/",))
    monkeypatch.setattr(sofa.game.session.online, "join", lambda invite, _: joined.append(invite))
    # The courier would forget it, having no relay to have heard it from.
    held = property(lambda _: seat, lambda *_: None)
    monkeypatch.setattr(type(sofa.game.courier), "held_seat", held, raising=False)
    assert "K7M 2QX" in sofa.text()
    assert sofa.game.screen.menu.chosen == chosen
    sofa.pick("Back to your seat")
    assert [(it.code, it.address.port) for it in joined] == [("K7M2QX", 9)]
