"""`bumsrush soak`: each check against a record with one thing wrong, and then the real command."""

import json
import subprocess

import psutil
import pytest
from msgspec.structs import replace

from client.bot_lines import Details
from client.drill import warden
from client.drill.record import Frame, Happening
from client.soak import checks, report
from client.soak.record import Diary, Record, Score
from protocol.control import Result
from tests.drill.test_drill import finish, its_processes, running, until
from tests.e2e.driver import BUMSRUSH

LAST_TICK = 2**32 - 1
RESULT = Result("run", "chain", 200, 0, (), (0, 1))
CLEAR = (Happening("clear"),)


def frame(tick, run="run", phase="playing", events=()):
    return Frame(0.0, run, 0, tick, 1, phase, {}, events)


def details(result=RESULT, clears=("run",)):
    return Details(False, False, False, 0, (0, 1), (), "run", result, clears)


def sound_record(ticks=(LAST_TICK - 5, 9)):
    room = Diary("room 1")
    room.add_frames("Ada", 1, frame(ticks[0]), [frame(ticks[1])])
    for pid in (1, 2):
        room.add_frames("Ada", pid, None, [frame(24, phase="cleared", events=CLEAR)])
        room.add_details([details()])
    record = Record(1, 60, [room], [("run", Score.of(RESULT))])
    record.memory["relay", "the relay"] = [40, 55, 60, 60, 90, 60, 61, 61]  # it warms up; it spikes
    return record


def heard(record, *frames):
    record.rooms[0].add_frames("Ada", 1, None, frames)


def told(record, **changes):
    record.rooms[0].add_details([details(**changes)])


def leak(record):
    record.memory["hostd", "a hostd"] = [40 + sample / 10 for sample in range(100)]


FAULTS = {
    "results: stored 0 times": lambda it: it.stored.clear(),
    "results: stored 2 times": lambda it: it.stored.extend(it.stored),
    "results: run unreported, and": lambda it: heard(it, frame(40, "unreported", "cleared")),
    "results: no bot saw it": lambda it: it.stored.append(("ghost", Score.of(RESULT))),
    "results: told 2 results": lambda it: told(it, result=replace(RESULT, ticks=201)),
    "results: ticks=7": lambda it: it.stored.__setitem__(0, ("run", Score("chain", 7, 0))),
    "results: twice among its clears": lambda it: told(it, clears=("run", "run")),
    "results: more than once": lambda it: heard(it, frame(40, events=CLEAR)),
    "wrap: from tick 900 of epoch 1 to tick 0": lambda it: heard(it, frame(900), frame(0)),
    "wrap: cleared nothing after": lambda it: setattr(it.rooms[0], "cleared_by_wrap", 1),
    "memory: a hostd grew from 43.7 to 48.7 MB": leak,
    "memory: did not last": lambda it: it.memory["bot", "a bot"].append(50),
    "orphans: process 7": lambda it: it.orphans.append("process 7"),
    "crashes: room 1: Ben exited": lambda it: it.rooms[0].crashes.append("Ben exited"),
    "stuck: room 1: no host": lambda it: setattr(it.rooms[0], "stuck", "no host"),
}


def test_a_sound_record_passes():
    assert report.document(sound_record())["passed"]


@pytest.mark.parametrize("expected", FAULTS)
def test_one_thing_wrong_fails_its_own_check_and_no_other(expected):
    FAULTS[expected](record := sound_record())
    check, words = expected.split(": ", 1)
    found = report.document(record)
    assert not found["passed"]
    assert [name for name, failures in found["failures"].items() if failures] == [check]
    assert f"FAIL  {check}" in report.text(found)
    assert words in report.text(found)


@pytest.mark.parametrize("ticks", [(5, 20), (900, 0)], ids=["far from it", "a reset"])
def test_only_the_real_wrap_counts(ticks):
    assert "room 1 never crossed it" in checks.judge(sound_record(ticks))["wrap"]


def test_a_process_that_stays_is_found(monkeypatch):
    monkeypatch.setattr(warden, "DYING_S", 0.05)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        stays = psutil.Process(child.pid)
        assert warden.lingering([stays]) == [stays]
    assert warden.lingering([stays]) == []


def test_a_room_outlasts_kills_and_the_wrap_with_every_clear_stored(tmp_path):
    scratch, out = tmp_path / "scratch", tmp_path / "out"
    words = ["--rooms", 1, "--seconds", 10, "--kill-every", 5, "--seed", 1, "--json", "--out", out]
    with running(scratch, *words, command="soak") as process:
        done = finish(process, scratch)
    found = json.loads(done.stdout)
    assert (done.returncode, [*found["failures"].values()]) == (0, [[]] * 6)
    (room,) = found["rooms"]
    assert room["kills"] == 2
    assert found["stored"] == room["clears"] >= room["clearsSinceWrap"] > 0
    assert room["wrap"][0] > 2**31 > room["wrap"][1]
    assert [each["kind"] for each in found["memory"]] == ["relay", "bot", "hostd"]
    assert json.loads((out / "report.json").read_text()) == found
    assert "hosts epoch" in (out / "001-relay.log").read_text()


def test_a_relay_that_dies_fails_the_soak(tmp_path):
    scratch = tmp_path / "scratch"
    with running(scratch, "--rooms", 1, command="soak") as process:
        logs = "*/room-1/*.log"
        until(lambda: any(log.read_text().count("cleared") > 1 for log in scratch.glob(logs)))
        warden.kill([it for it in its_processes(scratch) if "relay" in it.cmdline()])
        done = finish(process, scratch)
    assert done.returncode == 1
    assert "the relay exited with status -9" in done.stdout


@pytest.mark.parametrize("words", [["--rooms", "0"], ["--seconds", "1"], ["--out", "/dev/null/x"]])
def test_bad_usage_is_refused(words):
    done = subprocess.run([BUMSRUSH, "soak", *words], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
