"""`bumsrush fuzz` as a user runs it, with faults planted in the processes that it starts."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from client.drill.warden import is_alive
from client.fuzz import command
from protocol import messages, rooms

FUZZ = (Path(sys.executable).parent / "bumsrush", "fuzz")
PATIENCE_S = 300


@pytest.fixture
def fuzz(tmp_path):
    def run(*arguments, planted=None):
        """`planted` is a module that is run with -m, and code to run in it first."""
        env = dict(os.environ)
        if planted:
            module, code = planted
            body = textwrap.indent(textwrap.dedent(code), "    ")
            hook = f"import sys\nif {module!r} in sys.orig_argv:\n{body}"
            (tmp_path / "sitecustomize.py").write_text(hook)
            env["PYTHONPATH"] = str(tmp_path)
        return subprocess.run(
            [*FUZZ, *map(str, arguments)],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=env,
            timeout=PATIENCE_S,
        )

    return run


def replay_arguments(result):
    assert result.returncode == 1, result.stdout + result.stderr
    return shlex.split(result.stdout.splitlines()[-1].partition("bumsrush fuzz ")[2])


def test_a_seeded_run_finds_nothing_and_gets_past_every_door(fuzz, tmp_path):
    result = fuzz("--seed", 1, "--cases", 6000)
    assert result.returncode == 0, result.stdout + result.stderr
    lines = result.stdout.splitlines()
    assert (lines[0], lines[-1]) == ("seed 1", "6,000 cases, no finding")
    assert "cases so far" in result.stderr
    sections = dict(re.findall(r"(?m)^(\w[\w ]*):(.*(?:\n  .*)*)", result.stdout))
    for target, answers in {
        "decoders": ["packet taken", "packet refused"],
        "relay": ["ROOM REBUILT", "TAKEOVER", "start", "denied malformed"],
        "standalone": ["ROOM OPENED", "start"],
        "hostd": ["serve", "snapshot", "refused"],
        "client": ["SNAPSHOT SHOWN"],
        "honest room": ["snapshots seen by its guest"],
    }.items():
        for answer in answers:
            assert re.search(f" {answer} [1-9]", sections[target]), (target, answer)
    assert not list(tmp_path.glob("fuzz-*"))


def test_a_fault_in_a_decoder_is_found_saved_and_replayed(fuzz, tmp_path):
    code = """
        from protocol import wire
        decode = wire.decode
        wire.decode = lambda data: decode(data) if len(data) != 5 else data[5]
    """
    planted, arguments = ("client.fuzz.worker", code), ("--seed", 7, "--only", "decoders")
    found = fuzz(*arguments, planted=planted)
    replay = replay_arguments(found)
    assert "the packet decoder let out IndexError" in found.stdout
    [bout] = json.loads((tmp_path / "fuzz-7.json").read_text())["bouts"]
    assert [len(bytes.fromhex(step["hex"])) for step in bout["steps"]] == [5]
    assert fuzz(*arguments, planted=planted).stdout == found.stdout
    assert "let out IndexError" in fuzz(*replay, planted=planted).stdout
    assert fuzz(*replay).returncode == 0


def test_a_fault_deep_in_a_live_relay_is_found_saved_and_replayed(fuzz):
    code = """
        from relay.roster import Roster
        Roster.rotate = lambda self: 1 / 0
    """
    found = fuzz("--seed", 1, "--cases", 600, "--only", "standalone", planted=("relay", code))
    again = fuzz(*replay_arguments(found), planted=("relay", code))
    for result in (found, again):
        assert result.returncode == 1
        assert "the standalone relay logged an exception" in result.stdout
        assert "ZeroDivisionError" in result.stdout


def test_a_change_of_epoch_in_the_honest_room_is_a_finding(fuzz, tmp_path):
    code = """
        from relay.directory import Directory
        def _create(self, peer, create, now, create_honestly=Directory._create):
            for room in self.rooms.values():
                room.succession.move_past(room.succession.epoch, 0)
            create_honestly(self, peer, create, now)
        Directory._create = _create
    """
    create = rooms.Create(rooms.Guest("ab" * 16, "Fuzz", ()))
    step = {"actor": "a", "act": "send", "text": messages.encode(create)}
    (tmp_path / "case.json").write_text(saved("relay", **step))
    result = fuzz("--replay", "case.json", planted=("relay", code))
    assert result.returncode == 1
    assert re.search("the honest room's .* was disturbed: its epoch", result.stdout)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_outlives_it(tmp_path, number, status):
    pipe = subprocess.PIPE
    arguments = [*FUZZ, "--seconds", "600", "--only", "relay"]
    with psutil.Popen(arguments, stdout=pipe, stderr=pipe, cwd=tmp_path, process_group=0) as run:
        give_up_at = time.monotonic() + PATIENCE_S
        # The warden, the relay, and the honest host with its hostd.
        while len(started := run.children(recursive=True)) < 4 and time.monotonic() < give_up_at:
            time.sleep(0.05)
        if number == signal.SIGINT:
            os.killpg(run.pid, number)  # as a terminal does
        else:
            run.kill()
        out, errors = run.communicate(timeout=PATIENCE_S)
    while number == signal.SIGKILL and any(map(is_alive, started)):
        assert time.monotonic() < give_up_at
        time.sleep(0.05)
    assert len(started) >= 4
    assert not any(map(is_alive, started))
    assert run.returncode == status
    assert b"FINDING" not in out
    assert b"Traceback" not in errors


def saved(target="decoders", **step):
    bout = {"target": target, "seed": 1, "number": 0, "cases": 1, "steps": [step]}
    return json.dumps({"format": "bumsrush-fuzz", "what": "", "evidence": [], "bouts": [bout]})


@pytest.mark.parametrize(
    ("content", "more", "cause"),
    [
        ("", [], "not a finding that the fuzzer saved"),
        ('{"format": "bumsrush-capture"}', [], "not a finding that the fuzzer saved"),
        (saved(actor="packet", act="send", hex="0g"), [], "non-hexadecimal"),
        (saved(actor="packet", act="send", text="a"), [], "no decoder 'packet' that takes text"),
        (saved(actor="packet", act="send"), ["--seed", "0"], "takes no other option"),
    ],
)
def test_a_bad_replay_is_refused_plainly(tmp_path, content, more, cause):
    (path := tmp_path / "finding.json").write_text(content)
    result = CliRunner().invoke(command.fuzz, ["--replay", str(path), *more])
    assert result.exit_code == 2
    assert cause in result.stderr
