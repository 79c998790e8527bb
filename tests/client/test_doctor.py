"""`bumsrush doctor` says what is wrong with a machine, and what to do."""

import json
import os
import socket
import subprocess

import pytest

from client.doctor import network, storage
from client.doctor.finding import Verdict
from client.session import child
from tests.e2e.company import LOOPBACK, loopback_company
from tests.e2e.driver import BUMSRUSH


def doctor(display=None):
    """Its status, and the verdict and text of each check."""
    dropped = ("DISPLAY", "ARCADE_HEADLESS")
    variables = {name: value for name, value in os.environ.items() if name not in dropped}
    variables |= {"DISPLAY": display} if display else {}
    done = subprocess.run([BUMSRUSH, "doctor"], env=variables, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    lines = (line.split(maxsplit=2) for line in done.stdout.splitlines())
    return done.returncode, {name: (verdict, text) for verdict, name, text in lines}


def remember(home, relay):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "settings": {"relay": relay}}))


def test_a_machine_that_can_play_passes_and_the_lan_is_left_alone(display, home):
    with loopback_company() as company:
        remember(home, str(company.address))
        status, found = doctor(display)
    assert status == 0, found
    assert {found[it][0] for it in ("display", "folder", "TCP", "UDP", "hostd", "relay")} == {"ok"}
    assert str(company.address) in found["relay"][1]
    assert " on " in found["OpenGL"][1]
    assert "LAN" not in found


def test_with_no_display_and_damaged_files_each_fault_is_named_and_no_file_is_harmed(home):
    home.mkdir()
    for name in ("settings.json", "saves.db"):
        (home / name).write_text("not what it should be" * 100)
    status, found = doctor()
    assert status == 1
    failed = {name for name, (verdict, _text) in found.items() if verdict == "FAIL"}
    assert failed - {"OpenGL"} == {"display", "settings", "saves"}
    for check, name in (("settings", "settings.json"), ("saves", "saves.db")):
        assert name in found[check][1]
        assert (home / name).read_text() == "not what it should be" * 100


def test_a_data_folder_that_cannot_be_made_fails(home):
    home.write_text("a file is in the way")
    verdict, text = storage.check_folder()
    assert verdict is Verdict.FAIL
    assert str(home) in text
    assert "BUMSRUSH_HOME" in text


def test_a_remembered_relay_that_is_not_running_fails(home):
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        remember(home, address := f"{LOOPBACK}:{deaf.getsockname()[1]}")
        verdict, text = network.check_relay()
    assert verdict is Verdict.FAIL
    assert f"Nothing is listening at {address}" in text


@pytest.mark.parametrize(
    ("command", "cause"),
    [((*child.HOSTD_TOOLS, "--no-such-option"), "status 2"), (("/no/python",), "cannot be")],
)
def test_a_hostd_that_does_not_start_fails(monkeypatch, command, cause):
    monkeypatch.setattr(child, "HOSTD", command)
    verdict, text = network.check_hostd()
    assert verdict is Verdict.FAIL
    assert cause in text
