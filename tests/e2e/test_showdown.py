"""A whole match over a relay, through the real window."""

import json

from client import shelf
from client.settings import Settings, SettingsFile
from protocol.invites import Invite
from tests.e2e.company import LOOPBACK, loopback_company
from tests.e2e.driver import RunningGame
from tests.showdown.rig import arena

RACE, SURVIVE, OWN_ARENA, HOST_ON_THE_RELAY = (540, 647), (730, 647), (1615, 546), (1580, 752)


def room_code(home):
    return next((json.loads(it.read_text())["code"] for it in home.glob("seats/*.json")), None)


def referee(game):
    return game.states[-1]["marks"]["referee"]


def test_a_window_hosts_a_match_from_its_lobby_to_the_podium(display, home):
    terms = ("--computers", "hard", "--wins", 1, "--seed", 1)
    shelf.keep(arena("handle", parSeconds=8))
    with loopback_company() as company:
        file = SettingsFile()
        file.values = Settings(relay=company.url)
        file.save()
        with RunningGame(display, "showdown", *terms, "--bind", LOOPBACK) as game:
            game.choose("showdown")
            for tick_box in (RACE, SURVIVE, OWN_ARENA):
                game.click(*tick_box)
            game.choose("showdown Escape", "title Down Down Return", "join")
            game.click(*HOST_ON_THE_RELAY)
            game.choose("lobby")
            invite = Invite(company.address, game.wait(lambda: room_code(home)))
            guest, _ = company.bot(invite, "--name", "Guest")
            game.wait_for_line("Guest")
            game.choose("lobby Down Down Down Return", "showdown Down Return")
            game.choose("round")
            assert len(game.wait_for_state(lambda state: state["seats"])["seats"]) == 4
            game.wait(lambda: game.events("clear"))
            game.wait(lambda: game.xdotool("key", "space") or referee(game)["mode"] == "done")
            assert referee(game)["detail"] >> 4 == 0b11  # both have hollered
            game.choose("podium")

            lines = map(json.loads, guest.stdout)
            match = next(line["match"] for line in lines if "match" in line)
            assert [it.get("computer", False) for it in match["entrants"]] == [0, 0, 1, 1]
            assert (match["rounds"][0]["kind"], match["rounds"][0]["levelId"]) == ("handle", "yard")
            assert match["winners"] == [game.events("clear")[-1]["seat"]]
            game.choose("podium Down Down Return", "lobby")
