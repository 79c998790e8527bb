"""Real keys and clicks, through the real command, as far as hostd's state lines."""

from contextlib import contextmanager

import orjson
import pytest

from client.settings import Settings, SettingsFile
from protocol.vocabulary import TICK_RATE
from tests.e2e.driver import RunningGame
from tests.sample_levels import yard

LEFT_ON_FLOOR, RIGHT_ON_FLOOR, OPEN = ["world", None], [None, "world"], [None, None]


@pytest.fixture
def launch(display, tmp_path):
    @contextmanager
    def launch(**settings):
        file = SettingsFile()
        file.values = Settings(**settings)
        file.save()
        level = tmp_path / "yard.json"
        level.write_bytes(orjson.dumps(yard()))
        with RunningGame(display, "--level", level) as game:
            game.wait_for_screen("play")
            game.wait_for_state(bool)
            yield game

    return launch


def do(game, words, until):
    """Sends xdotool's words, and returns the seats once they are as wanted."""
    game.xdotool(*words.split())
    return game.wait_for_state(lambda state: until(state["seats"]))["seats"]


def gripping(grips):
    return lambda seats: seats[0]["grips"] == grips


def reach(seat, side):
    return complex(*seat["hands"][side]) - complex(*seat["head"])


def test_a_second_player_joins_on_the_same_keyboard_mid_level(launch):
    with launch() as game:
        do(game, "keydown s keydown f", gripping(LEFT_ON_FLOOR))
        do(game, "keyup s key Return Return", lambda seats: len(seats) == 2)
        first, second = do(game, "keydown Down keydown k", lambda seats: seats[1]["grips"][1])
        assert (first["grips"], second["grips"][0]) == (LEFT_ON_FLOOR, None)
        first, second = do(
            game, "keyup k keyup Down keydown Up", lambda seats: reach(seats[1], 0).imag < -80
        )
        assert reach(first, 1).imag > -40


def test_the_mouse_aims_and_grabs_with_the_right_arm_while_keys_work_the_left(launch):
    with launch(mouse_aim=True) as game:
        left, top, width, height = game.area
        do(
            game,
            f"mousemove {left + width - 1} {top} keydown a",
            lambda seats: reach(seats[0], 0).real < -80 and reach(seats[0], 1).real > 60,
        )
        below = f"{left + width // 3} {top + height - 1}"
        do(game, f"keyup a mousemove {below} mousedown 1", gripping(RIGHT_ON_FLOOR))
        do(game, "mouseup 1", gripping(OPEN))


def test_a_toggled_grip_holds_with_no_key_down(launch):
    with launch(toggle_grip=True) as game:
        do(game, "keydown s key j", gripping(LEFT_ON_FLOOR))
        game.xdotool("keyup", "s")
        assert game.wait_ticks(TICK_RATE)["seats"][0]["grips"] == LEFT_ON_FLOOR
        do(game, "key j", gripping(OPEN))


def test_a_grip_let_go_of_in_the_pause_menu_is_there_to_take_over(launch):
    with launch() as game:
        do(game, "keydown s keydown j", gripping(LEFT_ON_FLOOR))
        game.xdotool("keyup", "s", "key", "Escape")
        game.wait_for_screen("pause")
        game.xdotool("keyup", "j", "key", "Escape", "keydown", "j")
        game.wait_for_screen("play")
        assert game.wait_ticks(2 * TICK_RATE)["seats"][0]["grips"] == LEFT_ON_FLOOR
        assert not game.events("release")
        do(game, "keyup j", gripping(OPEN))
