"""The real window: its shapes, the mouse, and what happens when a process dies."""

import subprocess

import numpy as np
import psutil
import pytest

from tests.conftest import skip_without
from tests.e2e.driver import PATIENCE_S, RunningGame

PLAY, SETTINGS, QUIT = (690, 515), (1010, 842), (690, 842)
CONTROLS_TAB, ASSISTS_TAB, TOGGLE_GRIP = (1020, 212), (1334, 212), (1074, 636)
THIRD_LEVEL, PAUSE_BUTTON = (1270, 300), (1858, 58)
RESUME, CHOOSE_A_LEVEL = (960, 290), (960, 925)
STICKY_GRIP, LEAVE_ASSISTS = (1350, 295), (1350, 1005)


@pytest.fixture(params=[96, 192], ids="{} dpi".format)
def scaling(display, request):
    skip_without("x11-utils")
    resource = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER"]
    command = ["xprop", "-display", display, "-root", *resource, f"Xft.dpi: {request.param}"]
    subprocess.run(command, check=True)


def stage_of(game):
    """Left, top, width and height of the paper in the window, against the dark desk round it."""
    light = np.asarray(game.picture().convert("L")) > 90
    columns, rows = np.flatnonzero(light.any(axis=0)), np.flatnonzero(light.any(axis=1))
    return (columns[0], rows[0], len(columns), len(rows)) if light.any() else None


def wait_for_stage(game, wanted):
    game.wait(lambda: stage_of(game) == wanted)


def test_every_screen_can_be_worked_by_the_mouse_alone(display, home):
    with RunningGame(display, size="640x480") as game:
        for screen, place in [
            ("title", PLAY),
            ("levels", THIRD_LEVEL),
            ("play", PAUSE_BUTTON),
            ("pause", RESUME),
            ("play", PAUSE_BUTTON),
            ("pause", CHOOSE_A_LEVEL),
            ("levels", (205, 872)),
            ("wardrobe", (475, 1005)),
            ("levels", (205, 926)),
            ("scrapbook", (330, 1030)),
            ("levels", (1685, 837)),
            ("boards", (470, 965)),
            ("levels", (1685, 927)),
            ("daily", (1320, 880)),
            ("levels", (205, 1034)),
            ("title", (350, 726)),
            ("profiles", (410, 1022)),
            ("title", SETTINGS),
            ("settings", ASSISTS_TAB),
            ("settings", (1020, 726)),
            ("assists", STICKY_GRIP),
            ("assists", LEAVE_ASSISTS),
            ("settings", CONTROLS_TAB),
            ("settings", TOGGLE_GRIP),
            ("settings", (1020, 1012)),
        ]:
            game.wait_for_screen(screen)
            game.click(*place)
        game.wait_for_screen("title")
        hostd = game.hostd()
        game.click(*QUIT)
        assert game.process.wait(PATIENCE_S) == 0
        assert not hostd.is_running()
        saved = (home / "settings.json").read_text()
        assert '"toggleGrip": true' in saved
        assert '"stickyGrip": true' in saved


@pytest.mark.usefixtures("scaling")
def test_the_stage_stays_16_by_9_through_resizing_and_full_screen(display):
    with RunningGame(display, "--level", "w1-01") as game:
        game.wait_for_screen("play")
        game.xdotool("windowmove", game.window, 0, 0, "windowsize", game.window, 640, 500)
        wait_for_stage(game, (0, 70, 640, 360))
        game.xdotool("windowsize", game.window, 800, 270)
        wait_for_stage(game, (160, 0, 480, 270))
        for stage in ((0, 40, 1280, 720), (160, 0, 480, 270)):
            replaced = game.window
            game.xdotool("key", "F11")
            game.wait(lambda replaced=replaced: game.windows() not in ([], [replaced]))
            game.focus()
            wait_for_stage(game, stage)
        game.xdotool("keydown", "s", "keydown", "j")
        game.wait_for_state(lambda state: state["seats"][0]["grips"][0])


def test_the_window_has_its_icon_in_full_screen_too(display):
    skip_without("x11-utils")

    def icon_size():
        xprop = ["xprop", "-display", display, "-id", game.window]
        return subprocess.check_output([*xprop, "32c", "=$0x$1", "_NET_WM_ICON"], text=True)

    with RunningGame(display) as game:
        game.wait_for_screen("title")
        assert icon_size().endswith("=128x128")
        replaced = game.window
        game.xdotool("key", "F11")
        game.wait(lambda: game.windows() not in ([], [replaced]))
        game.focus()
        game.wait(lambda: icon_size().endswith("=128x128"))


@pytest.mark.usefixtures("scaling")
def test_a_new_window_fits_a_small_screen_and_uses_every_pixel(display):
    with RunningGame(display, "--level", "w1-01", size=None) as game:
        game.wait_for_screen("play")
        left, top, width, height = game.area
        assert width * 9 == height * 16
        assert 1000 < width <= 1280 - left
        assert height <= 800 - top
        wait_for_stage(game, (0, 0, width, height))
        pixels = np.asarray(game.picture().convert("L"), dtype=int)
        # A stretched picture has no step from ink to paper between neighbouring pixels.
        assert np.abs(np.diff(pixels, axis=0)).max() > 150
        game.click(*PAUSE_BUTTON)
        game.wait_for_screen("pause")


def test_play_goes_on_while_the_window_is_hidden(display):
    with RunningGame(display, "--level", "w1-01") as game:
        game.wait_for_screen("play")
        game.xdotool("windowunmap", "--sync", game.window)
        assert game.wait_ticks(60)["phase"] == "playing"
        game.xdotool("windowmap", "--sync", game.window)
        game.focus()
        game.xdotool("keydown", "s", "keydown", "k")
        game.wait_for_state(lambda state: state["seats"][0]["grips"][1])


def test_a_killed_hostd_is_replaced_with_the_grip_kept_and_dies_with_its_client(display):
    with RunningGame(display, "--level", "w1-01") as game:
        game.wait_for_screen("play")
        game.xdotool("keydown", "j", "keydown", "d")
        game.wait_for_state(lambda state: state["seats"][0]["grips"][0])
        before = game.wait_ticks(90)
        game.hostd().kill()
        after = game.wait_for_state(lambda state: state["epoch"] > before["epoch"])
        assert after["seats"][0]["grips"] == ["world", None]
        assert after["seats"][0]["head"] == pytest.approx(before["seats"][0]["head"], abs=5)
        game.xdotool("keyup", "j")
        game.wait_for_state(lambda state: state["seats"][0]["grips"] == [None, None])
        ticks = [state["tick"] for state in game.states]
        assert ticks == sorted(set(ticks))

        hostd = game.hostd()
        game.process.kill()
        game.wait(lambda: not hostd.is_running() or hostd.status() == psutil.STATUS_ZOMBIE)
