"""Real windows that play together."""

import json
from itertools import cycle

import numpy as np
import pytest

from client.render.colours import SEATS
from client.settings import Settings, SettingsFile
from tests.e2e.company import LOOPBACK, loopback_company
from tests.e2e.driver import PATIENCE_S, RunningGame
from tests.lan.namespaces import needs_namespaces, private_lan
from tests.sample_levels import point, rect, yard
from tests.virtual_screen import virtual_screen

SWAP_TICKS, MOST_SWAPS = 30, 120
ON_LOOPBACK = ("--bind", LOOPBACK)


@pytest.fixture
def short_walk(tmp_path):
    path = tmp_path / "walk.json"
    goal = {"shape": rect(700, 800, 2000, 200), "requires": "all"}
    path.write_text(json.dumps(yard(spawn=[point(600, 960), point(300, 960)], goal=goal)))
    return path


def walk_right(game, until, most_swaps=MOST_SWAPS):
    game.xdotool("keydown", "d")
    for _, (grab, let_go) in zip(range(most_swaps), cycle(["jk", "kj"])):
        game.xdotool("keydown", grab, "keyup", let_go)
        if until(game.wait_ticks(SWAP_TICKS)):
            game.xdotool("keyup", "d", "keyup", grab)
            return
    pytest.fail(f"never got there: {game.states[-1]}")


def shows_both_players(game):
    """Above the chips, which have the seats' colours too."""
    pixels = np.asarray(game.picture().convert("RGB"), dtype=int)[60:300]
    sleeves = (np.abs(pixels - np.multiply(ink[:3], 255)).sum(axis=2) < 30 for ink in SEATS[:2])
    return all(found.sum() >= 10 for found in sleeves)


@needs_namespaces
def test_two_machines_host_discover_join_and_clear_a_level(display, tmp_path, short_walk):
    with (
        private_lan(2) as lan,
        virtual_screen() as second_display,
        RunningGame(display, "--level", short_walk, size="640x360", on=lan.hosts[0]) as host,
        RunningGame(second_display, size="640x360", on=lan.hosts[1], home=tmp_path) as guest,
    ):
        host.choose("play Escape", "pause Up Return", "levels Escape", "title Down Return", "lobby")
        guest.choose("title Down Down Return", "join")
        guest.wait_for_line("rooms: ")
        guest.choose("join Return", "lobby Return")  # the one press, and then "I'm ready"
        host.choose("lobby Down Return", "play")
        guest.choose("play")
        for name, game in (("host", host), ("guest", guest)):
            game.wait_for_state(lambda state: len(state["seats"]) == 2)
            game.wait(lambda game=game: shows_both_players(game))
            game.picture().save(tmp_path / f"{name}.png")

        walk_right(host, until=lambda state: state["seats"][0]["head"][0] > 1000)
        assert not host.events("clear")
        walk_right(guest, until=lambda state: state["phase"] == "cleared")
        for game in (host, guest):
            game.wait_for_screen("results")
            assert len(game.events("clear")) == 1

        host.choose("results Return", "play")
        guest.choose("play Escape", "pause Up Return", "title")
        host.wait_for_state(lambda state: len(state["seats"]) == 1)


def has_a_spare_relay(home):
    """A seat's ticket lists the room's relay, and then the places that it would move to."""
    return any(len(set(json.loads(f.read_text())["urls"])) > 1 for f in home.glob("seats/*.json"))


def test_a_guest_pastes_an_invite_pauses_only_itself_and_outlives_the_host(display, tmp_path):
    with RunningGame(display, "--level", "w1-01", *ON_LOOPBACK) as host:
        host.choose("play Escape", "pause Up Up Return", f"room Left{' Up' * 7} Return")
        host.choose("room Escape", "pause Escape", "play")
        with RunningGame(display, *ON_LOOPBACK, home=tmp_path, share_with=host) as guest:
            guest.choose("title Down Down Return", "join Return", "typing ctrl+v Return", "play")
            guest.xdotool("keydown", "s", "keydown", "j")
            guest.wait_for_state(
                lambda state: [each["grips"][0] for each in state["seats"]][1:] == ["world"]
            )

            guest.choose("play Escape", "pause")
            guest.xdotool("keyup", "s", "keyup", "j")
            seen = len(host.states)
            host.wait_ticks(60)
            assert {state["phase"] for state in host.states[seen:]} == {"playing"}
            guest.choose("pause Escape", "play")

            host.refocus()
            host.choose("play Escape")
            paused = guest.wait_for_state(lambda state: state["phase"] == "paused")
            guest.wait(lambda: has_a_spare_relay(tmp_path))
            host.process.kill()
            guest.wait_for_line("You are hosting now.")
            guest.refocus()
            guest.choose("pause Return", "play")
            resumed = guest.wait_for_state(lambda state: state["phase"] == "playing")
            assert resumed["epoch"] > paused["epoch"]
            guest.wait_for_state(lambda state: state["seats"][0]["state"] == "frozen")
            guest.xdotool("keydown", "s", "keydown", "k")
            guest.wait_for_state(lambda state: state["seats"][1]["grips"][1])


def test_a_sloppily_typed_code_finds_a_private_room_whose_seat_outlasts_a_crash(display, home):
    with loopback_company() as company:
        invite = company.open_room("--private")
        file = SettingsFile()
        file.values = Settings(relay=company.url)
        file.save()
        with RunningGame(display, *ON_LOOPBACK) as game:
            game.choose("title Down Down Return", "join Return", "typing")
            game.xdotool("type", f" {invite.code[:3]}-{invite.code[3:]}ws".lower())
            game.choose("typing BackSpace BackSpace Return", "play")
            game.wait_for_state(lambda state: len(state["seats"]) == 2)
            game.wait(lambda: any(home.glob("seats/*.json")))
        with RunningGame(display, *ON_LOOPBACK) as game:
            game.choose("title Return", "play")  # "Back to your seat" comes first
            game.wait_for_state(
                lambda state: [each["state"] for each in state["seats"]] == ["alive"] * 2
            )
            game.choose("play Escape", "pause Up Return", "title Up Return")
            assert game.process.wait(PATIENCE_S) == 0
        company.bot(invite, "--seats", 3)  # which a held seat would leave no room for
