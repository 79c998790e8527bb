"""Fixtures for every test: a private data folder, a virtual screen, and the rule on skips."""

import os
import runpy
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MISSING_PACKAGES = set(
    runpy.run_path(str(Path(__file__).parents[1] / ".ci/debian.py"))["missing"]()
)


def skip_without(*packages):
    if absent := MISSING_PACKAGES.intersection(packages):
        pytest.skip("needs " + ", ".join(sorted(absent)))


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        skip_without(*marker.args)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"{item.nodeid} was skipped, which CI forbids: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "hōme"
    monkeypatch.setenv("BUMSRUSH_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture
def display():
    """The name of a new X display, which no other test shares."""
    skip_without("xvfb", "xdotool", "libgl1", "libglx-mesa0", "libfontconfig1")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        yield ":" + server.stdout.readline().decode().strip()
        server.terminate()
