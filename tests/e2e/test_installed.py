"""The game as a newcomer gets it: from a fresh clone, from a wheel, and from a git URL."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from protocol.vocabulary import TICK_RATE
from tests.e2e.driver import RunningGame

ROOT = Path(__file__).parents[2]
CHECKOUT = runpy.run_path(str(ROOT / ".ci/checkout.py"))
SWAP_TICKS = 30
MOST_TICKS = 120 * TICK_RATE

pytestmark = pytest.mark.needs("git", "gcc")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of this working tree would hold."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Test"]):
        run("git", *words, cwd=folder)
    return folder


@pytest.fixture
def elsewhere(tmp_path):
    """A folder whose own modules have the names of the game's packages."""
    folder = tmp_path / "élse where"
    folder.mkdir()
    for name in ("protocol", "levels", "hostd", "client", "assets", "relay", "db"):
        (folder / f"{name}.py").write_text("raise SystemExit('the wrong module was imported')")
    return folder


def uv(*words, **options):
    return run(CHECKOUT["find_uv"]() or CHECKOUT["fetch_uv"](), *map(str, words), **options)


def install(source, folder):
    """Returns the folder of commands."""
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    uv("tool", "install", "--python", sys.executable, source, env=os.environ | places)
    return folder / "bin"


def test_a_wheel_plays_from_the_title_through_the_first_level_to_its_results(
    repository, tmp_path, elsewhere, display
):
    uv("build", "--wheel", "--out-dir", tmp_path, repository)
    commands = install(next(tmp_path.glob("*.whl")), tmp_path)
    with RunningGame(display, size="320x180", command=commands / "bumsrush", cwd=elsewhere) as game:
        for screen in ("title", "levels"):
            game.wait_for_screen(screen)
            game.xdotool("key", "Return")
        game.wait_for_screen("play")
        game.xdotool("keydown", "d")
        for grab, let_go in cycle(["jk", "kj"]):
            game.xdotool("keydown", grab, "keyup", let_go)
            if game.wait_ticks(SWAP_TICKS)["tick"] > MOST_TICKS or game.events("clear"):
                break
        assert len(game.events("clear")) == 1, game.states[-1]
        game.wait_for_screen("results")

        finish = game.states[-1]["seats"][0]["head"]
        game.xdotool("keyup", "d", "keyup", grab, "key", "Return")
        game.wait_for_screen("play")
        following = game.wait_for_state(lambda state: state["phase"] == "playing")
        assert following["seats"][0]["head"][0] < finish[0] - 2000
        assert following["props"].keys() != game.states[0]["props"].keys()


def test_a_git_url_installs_and_runs_a_level_from_any_folder(
    repository, tmp_path, elsewhere, display
):
    commands = install("git+" + repository.as_uri(), tmp_path)
    lines = run(commands / "bumsrush-hostd", "sim", "w1-02", input='{"ticks": 9}', cwd=elsewhere)
    assert [json.loads(line)["tick"] for line in lines.splitlines()] == [0, 9]
    with RunningGame(
        display, "--level", "w1-03", command=commands / "bumsrush", cwd=elsewhere
    ) as game:
        game.wait_for_screen("play")
        game.xdotool("keydown", "s", "keydown", "j")
        game.wait_for_state(lambda state: state["seats"][0]["grips"] == ["world", None])


def test_play_sets_up_a_fresh_clone_with_no_uv_and_leaves_it_clean(repository, tmp_path, elsewhere):
    clone = tmp_path / "a clone"
    run("git", "clone", "-q", repository, clone)
    path = [f for f in os.environ["PATH"].split(os.pathsep) if not shutil.which("uv", path=f)]
    environment = os.environ | {"PATH": os.pathsep.join(path)}
    play = (sys._base_executable, clone / "play", "--version")
    assert run(*play, env=environment, cwd=elsewhere).startswith("bumsrush, version ")
    assert any((clone / ".tools").rglob("uv"))
    assert run("git", "status", "--short", cwd=clone) == ""
    again = subprocess.run(play, env=environment, capture_output=True, check=True)
    assert again.stderr == b""
