"""Real key events from an X server, under several layouts, through a real window."""

import os
import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from client.input import positions

# X11 keycodes, which name places on the keyboard whatever the layout.
W, A, S, D, J, K, COMMA = "25", "38", "39", "40", "44", "45", "59"
ESCAPE, TAB, SHIFT, CAPS_LOCK, KEYPAD_4, F11 = "09", "23", "50", "66", "83", "95"


class Desk:
    def __init__(self, probe, environment):
        self._probe, self._environment = probe, environment

    def run(self, *command):
        subprocess.run(command, env=self._environment, check=True)

    def ask(self, order="look"):
        print(order, file=self._probe.stdin, flush=True)
        return orjson.loads(self._probe.stdout.readline())

    def keys(self, *steps):
        """`+KEY` presses and `-KEY` releases."""
        verbs = {"+": "keydown", "-": "keyup"}
        self.run("xdotool", *(word for step in steps for word in (verbs[step[0]], step[1:])))
        return self.ask()


@pytest.fixture
def desk(display):
    environment = os.environ | {"DISPLAY": display, "ARCADE_HEADLESS": "", "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(
        [sys.executable, "-m", "tests.client.input.key_probe"],
        cwd=Path(__file__).parents[3],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as probe:
        desk = Desk(probe, environment)
        desk.ask("focus")
        # The server copies the layout of xdotool's keyboard over its own at the first event.
        desk.keys(f"+{SHIFT}", f"-{SHIFT}")
        yield desk


@pytest.mark.needs("x11-xkb-utils")
def test_the_same_cluster_works_on_every_layout_with_local_labels(desk):
    layouts = {
        "fr": (["ZQSD", "J", "K"], "z"),
        "de": (["WASD", "J", "K"], "w"),
        "us -variant dvorak": ([",AOE", "H", "T"], ","),
        "ru": (["WASD", "J", "K"], "ц"),
    }
    for layout, (labels, typed) in layouts.items():
        desk.run("setxkbmap", *layout.split())
        seen = desk.keys(f"+{W}")
        assert (seen["aim"], seen["labels"], seen["text"][-1]) == ([0, -1], labels, typed), layout
        seen = desk.keys(f"-{W}", f"+{A}", f"+{S}", f"+{J}", f"+{COMMA}")
        assert (seen["aim"], seen["pulls"]) == ([-1, 1], [1, 0]), layout
        seen = desk.keys(f"-{A}", f"-{S}", f"-{J}", f"-{COMMA}", f"+{D}", f"+{K}")
        assert (seen["aim"], seen["pulls"]) == ([1, 0], [0, 1]), layout
        assert desk.keys(f"-{D}", f"-{K}")["down"] == [], layout


@pytest.mark.needs("x11-xkb-utils")
def test_shift_or_caps_lock_mid_press_sticks_no_key(desk):
    desk.run("setxkbmap", "us", "-variant", "dvorak")  # where Shift turns W's comma into "<"
    held = (W, J, TAB, KEYPAD_4)
    for change in ([f"+{SHIFT}"], [f"-{SHIFT}"], *[[f"+{CAPS_LOCK}", f"-{CAPS_LOCK}"]] * 2):
        seen = desk.keys(*(f"+{key}" for key in held), *change)
        assert (seen["aim"], seen["pulls"]) == ([0, -1], [1, 0])
        seen = desk.keys(*(f"-{key}" for key in held))
        assert (seen["aim"], seen["pulls"]) == ([0, 0], [0, 0])
    assert seen["down"] == []


def test_losing_focus_releases_every_key_and_the_next_press_counts(desk):
    assert desk.keys(f"+{D}", f"+{J}")["pulls"] == [1, 0]
    seen = desk.ask("blur")
    assert (seen["aim"], seen["pulls"], seen["down"]) == ([0, 0], [0, 0], [])
    desk.keys(f"-{D}", f"-{J}")
    desk.ask("focus")
    seen = desk.keys(f"+{D}", f"+{J}")
    assert (seen["aim"], seen["pulls"]) == ([1, 0], [1, 0])


def test_escape_pauses_and_a_release_lost_in_going_full_screen_costs_no_press(desk):
    seen = desk.keys(f"+{ESCAPE}", f"-{ESCAPE}")
    assert (seen["actions"], seen["closed"]) == (["PAUSE"], False)
    for _ in range(2):
        assert desk.keys(f"+{F11}", f"+{J}")["actions"] == ["FULLSCREEN"]
        desk.run("xdotool", "keyup", F11)
        desk.ask("fullscreen")
        assert desk.ask("focus")["pulls"] == [1, 0]
        assert desk.keys(f"-{J}")["down"] == []


def test_windows_key_messages_are_read_by_scancode():
    w_down, w_up, next_track, escape = 0x00110001, 0xC0110001, 0x01190001, 0x00010001
    assert positions.windows_symbol(w_down) == positions.windows_symbol(w_up) == ord("w")
    assert positions.windows_symbol(next_track) is positions.windows_symbol(escape) is None


@pytest.mark.parametrize(
    ("printed", "label"), [("é", "É"), ("ß", "ß"), ("ÿ", "ÿ"), ("ц", "W"), ("\0", "W")]
)
def test_a_label_is_one_character_that_the_font_has(printed, label):
    assert positions.legend(ord("w"), ord(printed)) == label
