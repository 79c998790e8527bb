"""A clear made with real keys in the real window, and what becomes of it."""

import json
import subprocess

from protocol import ledger, seals
from tests.db.callers import board, over_the_wire
from tests.db.commands import COMMANDS, Relay, wait_until
from tests.e2e.driver import RunningGame
from tests.e2e.test_rooms import walk_right


def test_a_clear_outlives_a_kill_on_its_card_and_reaches_the_board_at_the_next_launch(
    display, home, tmp_path
):
    with RunningGame(display, "--level", "w1-01", "--bind", "127.0.0.1") as game:
        game.wait_for_screen("play")
        walk_right(game, until=lambda state: state["phase"] == "cleared", most_swaps=360)
        game.wait_for_screen("results")
        game.process.kill()
    listed = subprocess.check_output([COMMANDS / "bumsrush", "profiles"], text=True)
    name, _, tallies = listed.partition(": ")
    assert tallies.startswith("1 levels")

    with Relay("--db", tmp_path / "relay.db") as relay:
        settings = json.loads((path := home / "settings.json").read_text())
        settings["settings"]["relay"] = relay.url
        path.write_text(json.dumps(settings))

        def rows():
            return over_the_wire(relay.url, seals.new_secret(), ledger.AskBoard(board())).rows

        with RunningGame(display, "--bind", "127.0.0.1"):
            wait_until(rows)
        (row,) = rows()
        assert row.name == name
        assert f"cleared w1-01 in {row.score / 60:.2f} s" in "".join(game.log)
