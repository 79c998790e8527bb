"""`bumsrush` with no window: its errors, and `shot`."""

import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.conftest import OPENGL
from tests.e2e.driver import BUMSRUSH
from tests.sample_levels import yard

needs_opengl = pytest.mark.needs(*OPENGL)


def bumsrush(*arguments, **environment):
    inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    command = [BUMSRUSH, *map(str, arguments)]
    done = subprocess.run(command, env=inherited | environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def yard_file(tmp_path):
    path = tmp_path / "yärd.json"
    path.write_text(json.dumps(yard()))
    return path


@pytest.mark.parametrize("command", [[], ["shot"]])
def test_every_command_has_help_and_a_version(command):
    assert "Usage: bumsrush" in bumsrush(*command, "--help").stdout
    assert "version 0." in bumsrush(*command, "--version").stdout


@pytest.mark.parametrize("environment", [{}, pytest.param({"DISPLAY": ":"}, marks=needs_opengl)])
def test_with_no_display_it_names_the_commands_that_need_none(environment):
    done = bumsrush(**environment)
    assert (done.returncode, done.stdout) == (2, "")
    for words in ("needs a display", "bumsrush-hostd sim", "bumsrush-hostd check", "bumsrush shot"):
        assert words in done.stderr


def test_with_old_opengl_it_names_the_commands_that_need_none(display):
    done = bumsrush(DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 2
    assert "OpenGL 3.3" in done.stderr
    assert "bumsrush-hostd sim" in done.stderr
    assert "bumsrush shot" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--level", "w9-99"], "w1-01"),
        (["--size", "big"], "1280x720"),
        (["--size", "9x9"], "from 64"),
        (["shot", "w1-01", "out.png", "--trace", "no-such-file"], "no-such-file: No such file"),
        (["shot", "w1-01", "out.png", "--at", "here"], "1200,800"),
        pytest.param(["shot", "w1-01", "no/such/out.png"], "cannot write", marks=needs_opengl),
    ],
)
def test_a_mistake_gets_its_cause(arguments, cause):
    done = bumsrush(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_bad_level_gets_its_name_path_and_cause(yard_file):
    yard_file.write_text(json.dumps(yard(parSeconds="soon")))
    done = bumsrush("--level", yard_file)
    assert done.returncode == 2
    assert done.stderr == f"{yard_file}: $.parSeconds: error: expected a number, got text\n"


@needs_opengl
def test_shot_draws_the_whole_level_and_a_runs_path_with_no_display(yard_file, tmp_path):
    plain, traced, trace = (tmp_path / name for name in ("plain.png", "traced.png", "run.jsonl"))
    lines = [json.dumps({"seats": [{"seat": 1, "head": [x, 500]}]}) for x in range(1000, 2000, 20)]
    trace.write_bytes(("\ufeff" + "\r\n".join([*lines, "", '{"seats": [{"se'])).encode())
    assert bumsrush("shot", yard_file, plain).returncode == 0
    assert bumsrush("shot", yard_file, traced, "--trace", trace).returncode == 0

    before, after = (np.asarray(Image.open(path), dtype=int) for path in (plain, traced))
    assert before.shape == (1400, 3000, 3)
    assert before[996:1004, 1500].min() < 70  # the floor's ink
    assert before[500, 1500, 0] > 200
    red, _, blue = after[500, 1500]
    assert blue > red + 80  # the second seat's pen


def test_a_bad_trace_line_is_named(yard_file, tmp_path):
    trace = tmp_path / "run.jsonl"
    trace.write_text('{"seats": []}\n{"seats": [{"seat": 7, "head": [0, 0]}]}\n')
    done = bumsrush("shot", yard_file, tmp_path / "out.png", "--trace", trace)
    assert done.returncode == 2
    assert "run.jsonl: line 2: " in done.stderr
    assert "$.seats[0].seat" in done.stderr
