"""./bundle and the folder that it makes, with a tiny game in place of the real one for speed."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from tests.lan.namespaces import Namespace, needs_namespaces

ROOT = Path(__file__).parents[2]
HERE = {"aarch64": "linux-arm", "x86_64": "linux-x86-64"}[platform.machine()]
PYTHON = "{}.{}".format(*sys.version_info)
PROJECT = """
[project]
name = "bumsrush"
version = "1"
dependencies = ["orjson", "colorama; sys_platform == 'win32'"]
scripts = {bumsrush = "bumsrush:main"}

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
"""
GAME = "import orjson, sys\ndef main(): print(orjson.dumps(sys.argv[1:]).decode())"


def bundle(checkout, *words):
    uv = runpy.run_path(str(ROOT / ".ci/checkout.py"))
    path = os.pathsep.join([str(Path(uv["find_uv"]() or uv["fetch_uv"]()).parent), os.defpath])
    command = [sys.executable, checkout / "bundle", *words]
    return subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)


def copy_of_the_scripts(folder, project):
    shutil.copy(ROOT / "bundle", folder)
    shutil.copytree(ROOT / ".ci", folder / ".ci")
    (folder / "pyproject.toml").write_text(project)
    (folder / "bumsrush.py").write_text(GAME)
    return folder


@pytest.fixture(scope="module")
def stick(tmp_path_factory):
    checkout = copy_of_the_scripts(tmp_path_factory.mktemp("checkout"), PROJECT)
    done = bundle(checkout, "--system", HERE, "--system", "windows", "--python", PYTHON)
    assert done.returncode == 0, done.stderr
    carried = tmp_path_factory.mktemp("carried") / "a stíck"
    return (checkout / "dist/bumsrush-offline").rename(carried)


def test_it_has_what_another_system_needs(stick):
    assert any(stick.glob(f"packages/orjson-*-cp{PYTHON.replace('.', '')}-win_amd64.whl"))
    assert any(stick.glob("packages/colorama-*.whl"))
    assert f"{HERE}, windows" in (stick / "README.txt").read_text()


def test_it_holds_only_packages_and_no_word_of_where_it_was_made(stick):
    loose = [file for file in stick.rglob("*") if file.is_file() and file.suffix != ".whl"]
    assert sorted(file.name for file in loose) == ["README.txt", "play.py"]
    for file in loose:
        assert "://" not in file.read_text()
        assert str(stick.parents[1]) not in file.read_text()


@needs_namespaces
def test_it_installs_once_and_starts_with_no_network(stick, tmp_path):
    before = sorted(stick.rglob("*"))
    options = {"env": os.environ | {"HOME": str(tmp_path)}, "capture_output": True, "text": True}
    with closing(Namespace()) as offline:
        play = offline.command([sys.executable, stick / "play.py", "join", "a b"])
        first, second = (subprocess.run(play, **options) for _ in range(2))
    assert first.stdout == second.stdout == '["join","a b"]\n', first.stderr
    assert "Installing" in first.stderr
    assert second.stderr == ""
    assert sorted(stick.rglob("*")) == before


def test_a_python_that_was_not_gathered_for_is_told_so(stick, tmp_path):
    other = shutil.copytree(stick, tmp_path / "other", ignore=shutil.ignore_patterns("orjson-*"))
    environment = os.environ | {"HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, other / "play.py"], env=environment, capture_output=True)
    assert done.returncode == 1
    assert f"nothing for Python {PYTHON}" in done.stderr.decode()
    assert not (tmp_path / ".bumsrush-offline").exists()


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    done = bundle(ROOT, tmp_path)
    assert done.returncode == 2
    assert "is not empty" in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["mine.txt"]


def test_a_library_with_no_wheel_leaves_no_folder(tmp_path):
    checkout = copy_of_the_scripts(tmp_path, PROJECT.replace('"orjson"', '"orjson==3.9.0"'))
    done = bundle(checkout, "--system", "windows", "--python", "3.13")
    assert done.returncode == 1
    assert "orjson" in done.stderr
    assert list((checkout / "dist").iterdir()) == []


def test_it_gathers_for_every_python_that_the_game_supports(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / ".ci")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    supported = SpecifierSet(project["requires-python"]).filter(f"3.{it}" for it in range(40))
    assert runpy.run_path(str(ROOT / ".ci/bundling.py"))["PYTHONS"] == tuple(supported)
