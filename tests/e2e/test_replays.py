"""Replays from outside: the real window, its keys and mouse, and the command."""

import subprocess

import pytest
from PIL import Image

from tests.client.replay.rig import FIXTURE
from tests.conftest import OPENGL
from tests.e2e.driver import BUMSRUSH, PATIENCE_S, RunningGame

NEAR_THE_END, GIF_START, SAVE_GIF = (1600, 936), (1221, 996), (1569, 996)


def replay(*words):
    command = [BUMSRUSH, "replay", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)


def test_a_killed_game_leaves_a_replay_that_plays_and_makes_a_gif(display, home):
    with RunningGame(display, "--level", "w1-01") as game:
        game.wait_for_screen("play")
        [path] = game.wait(lambda: [it for it in home.glob("replays/2*") if it.stat().st_size])
    with RunningGame(display, "replay", path) as game:
        game.wait_for_screen("replay")
        for place in (NEAR_THE_END, GIF_START, SAVE_GIF):
            game.click(*place)
        game.wait_for_line("GIF: Saved in")
        game.choose("replay Escape", "title")
    assert len(list(home.glob("gifs/*.gif"))) == 1


@pytest.mark.needs(*OPENGL)
def test_the_command_makes_a_gif_of_a_span(tmp_path):
    done = replay(FIXTURE, "--gif", out := tmp_path / "out.gif", "--from", "0:00.2", "--to", "0.6s")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(out) as gif:
        assert (gif.n_frames, gif.info["duration"]) == (10, 40)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([__file__], "is not a replay"),
        ([FIXTURE, "--gif", "x.gif", "--from", "99"], "the replay is only"),
        ([FIXTURE, "--gif", "x.gif", "--from", "2", "--to", "1"], "later than --from"),
    ],
)
def test_a_bad_file_or_span_is_named(words, cause):
    done = replay(*words)
    assert done.returncode == 2
    assert cause in done.stderr
