"""Fixtures for every test: a private data folder, a virtual screen, and the rule on skips."""

import os
import runpy
from pathlib import Path

import pytest
from hypothesis import settings

from tests.virtual_screen import virtual_screen

TESTS = Path(__file__).parent
MISSING_PACKAGES = set(runpy.run_path(str(TESTS.parent / ".ci/debian.py"))["missing"]())
OPENGL = ("libgl1", "libglx-mesa0", "libegl1", "libegl-mesa0", "libfontconfig1")
# Without OpenGL these cannot even be imported, so they are skipped a file at a time.
IMPORT_ARCADE = [
    TESTS / "client" / folder for folder in ("feel", "input", "render", "replay", "screens")
]

os.environ["ARCADE_HEADLESS"] = "1"  # for this process; a test that opens a window clears it
os.environ["ARCADE_SOUND_BACKENDS"] = "silent"  # the tests of sound choose their own
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def skip_without(*packages):
    if absent := MISSING_PACKAGES.intersection(packages):
        pytest.skip("needs " + ", ".join(sorted(absent)))


class ArcadeModule(pytest.Module):
    def collect(self):
        skip_without(*OPENGL)
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    if module_path.parent in IMPORT_ARCADE:
        return ArcadeModule.from_parent(parent, path=module_path)
    return None


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        skip_without(*marker.args)


def name_skip_or_fail(report):
    if report.skipped:
        path, line, reason = report.longrepr
        report.longrepr = (path, line, f"{report.nodeid}: {reason.removeprefix('Skipped: ')}")
        if os.environ.get("CI") == "true":
            report.outcome, report.longrepr = "failed", f"CI forbids a skip: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return name_skip_or_fail((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return name_skip_or_fail((yield))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "hōme"
    monkeypatch.setenv("BUMSRUSH_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture
def display():
    """The name of a new X display, which no other test shares."""
    skip_without("xvfb", "xdotool", *OPENGL)
    with virtual_screen() as name:
        yield name


@pytest.fixture(scope="session")
def hidden_window():
    """An OpenGL context in this process, with no display."""
    from client.shot import open_hidden_window

    return open_hidden_window()
