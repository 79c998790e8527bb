"""`bumsrush bot`, driven as an outside script would drive it."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.e2e.driver import BUMSRUSH

PATIENCE_S = 60
LOCAL = ("--bind", "127.0.0.1")
ROOM_KEYS = {"room", "invite", "mySeats", "hosting", "epoch", "hostdPid"}


class Bot:
    def __init__(self, *arguments):
        pipe = subprocess.PIPE
        command = [BUMSRUSH, "bot", *LOCAL, *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        self.lines = []
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        with open(self.process.stdout.fileno(), "rb", closefd=False) as lines:
            for line in lines:
                self.lines.append(json.loads(line))

    def having(self, key):
        return [line for line in self.lines if key in line]

    def until(self, key, holds=lambda line: True):
        """The latest line that has this key, once it is as wanted."""
        give_up_at = time.monotonic() + PATIENCE_S
        while not ((lines := self.having(key)) and holds(lines[-1])):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < give_up_at, lines[-1:]
            time.sleep(0.02)
        return lines[-1]

    def say(self, line):
        self.process.stdin.write(
            line if isinstance(line, bytes) else json.dumps(line).encode() + b"\n"
        )

    def end(self):
        status = self.process.wait(PATIENCE_S)
        self._reader.join()
        errors = self.process.stderr.read().decode()
        assert "Traceback" not in errors
        return status, errors

    def close(self):
        with self.process:
            self.process.kill()
            self._reader.join()


@pytest.fixture(scope="module")
def relay():
    command = [
        sys.executable,
        "-m",
        "relay",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--no-discovery",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        yield json.loads(process.stdout.readline())["url"]
        process.kill()


@pytest.fixture
def bot():
    def start(*arguments):
        stack.callback((started := Bot(*arguments)).close)
        return started

    with ExitStack() as stack:
        yield start


def reach(state, seat):
    """Of the left hand, to the right of its head."""
    row = next((row for row in state["seats"] if row["seat"] == seat), None)
    return row["hands"][0][0] - row["head"][0] if row else 0


def aim(x):
    return {"aim": [[x, -0.5], [x, -0.5]]}


def test_room_lines_follow_a_join_and_a_change_of_host(relay, bot):
    host = bot("--create", relay, "--level", "w1-01")
    first = host.until("room", lambda line: line["hostdPid"])
    assert re.fullmatch(r"[A-Z0-9]{6}", first["room"])
    assert first["invite"] == f"{relay.replace('ws:', 'bumsrush:')}/{first['room']}"
    assert (first["mySeats"], first["hosting"], first["epoch"]) == ([0], True, 1)
    assert psutil.Process(first["hostdPid"]).ppid() == host.process.pid

    code = first["room"]
    sloppy = first["invite"].replace(code, f"{code[:3]}-{code[3:]}".lower())
    guest = bot(f" {sloppy} ", "--trace")
    joined = guest.until("room")
    assert (joined["room"], joined["mySeats"], joined["hosting"]) == (code, [1], False)
    before = guest.until("tick", lambda state: len(state["seats"]) == 2)

    host.process.terminate()
    assert host.end()[0] == 0
    assert guest.until("room", lambda line: line["hosting"] and line["epoch"] > 1)["mySeats"] == [1]
    assert guest.until("tick", lambda state: state["epoch"] > 1)["tick"] > before["tick"]
    assert all(line.keys() == ROOM_KEYS for line in host.lines)
    rooms = guest.having("room")
    assert all(map(dict.__ne__, rooms, rooms[1:]))


def test_ctrl_c_reaches_every_process_of_a_host_and_it_still_hands_over(bot):
    host = bot("--lan", "--level", "w1-01")
    guest = bot(host.until("room")["invite"], "--trace", "--details")
    guest.until("details", lambda line: line["details"]["standby"] and line["details"]["heirs"])
    parent = psutil.Process(host.process.pid)
    for process in (*parent.children(), parent):
        process.send_signal(signal.SIGINT)
    status, errors = host.end()
    assert (status, "exited" in errors) == (0, False)
    guest.until("tick", lambda state: [seat["seat"] for seat in state["seats"]] == [1])


def test_input_lines_steer_each_seat_and_hold_until_the_next(relay, bot):
    player = bot("--create", relay, "--level", "w1-01", "--seats", 2, "--play", "stdin", "--trace")
    assert player.until("room")["mySeats"] == [0, 1]
    player.say({"seats": [aim(1), aim(-1)], "ticks": 200_000, "unknown": 1})
    out = player.until("tick", lambda state: reach(state, 0) > 60 and reach(state, 1) < -60)
    later = player.until("tick", lambda state: state["tick"] > out["tick"] + 40)
    assert reach(later, 0) > 60 > -60 > reach(later, 1)

    player.say(b"\r\n\xef\xbb\xbf" + json.dumps({"seats": [aim(-1), aim(1)]}).encode())
    player.process.stdin.close()  # a last line needs no newline, and outlasts the input
    out = player.until("tick", lambda state: reach(state, 0) < -60 and reach(state, 1) > 60)
    assert reach(player.until("tick", lambda state: state["tick"] > out["tick"] + 20), 0) < -60


def test_orders_and_details(relay, bot):
    player = bot("--create", relay, "--play", "stdin", "--on-cue", "--trace", "--details")
    player.say({"order": "enter"})
    assert player.until("details")["details"]["run"] is None
    player.say({"order": "start", "level": "w1-02"})
    player.say({"seats": [aim(1)]})
    player.until("tick", lambda state: reach(state, 0) > 60)
    player.say({"order": "pause"})
    paused = player.until("tick", lambda state: state["phase"] == "paused")
    clock = player.until("arrival")["arrival"]["clock"]
    player.until("tick", lambda state: state["tick"] > paused["tick"] + 5)
    assert player.until("arrival")["arrival"]["clock"] == clock
    player.say({"order": "resume"})
    arrival = player.until("arrival", lambda line: line["arrival"]["clock"] > clock + 30)["arrival"]
    assert 0 < time.perf_counter() - arrival["at"] < PATIENCE_S
    assert reach(player.until("tick"), 0) > 60  # an order is no input line
    player.say({"order": "leave"})
    assert player.end()[0] == 0


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b"{nonsense\n", "input line 1"),
        ({"seats": [{}, {}]}, "2 seats, and this bot has 1"),
        ({"order": "dance"}, "dance"),
        ({"order": "start", "level": "w9-99"}, "w9-99"),
    ],
)
def test_a_bad_input_line_is_named(relay, bot, line, complaint):
    player = bot("--create", relay, "--play", "stdin")
    player.say(line)
    status, errors = player.end()
    assert (status, complaint in errors) == (2, True)


def test_seconds_end_it_and_its_hostd(relay, bot):
    for seconds in (2, PATIENCE_S / 2):  # the second is for a machine too slow to get in sooner
        player = bot("--create", relay, "--seconds", seconds)
        status, errors = player.end()
        if "time ran out" not in errors:
            break
    assert status == 0
    assert not any(psutil.pid_exists(it["hostdPid"]) for it in player.lines if it["hostdPid"])


def test_a_lan_bot_wanders_and_its_capture_can_be_read_back(bot, tmp_path):
    capture = tmp_path / "bōt.capture"
    player = bot("--lan", "--level", "w1-01", "--play", "wander", "--trace", "--capture", capture)
    assert player.until("room")["invite"].startswith("bumsrush://127.0.0.1:")
    player.until("tick", lambda state: abs(reach(state, 0)) > 60)
    children = psutil.Process(player.process.pid).children()
    player.process.terminate()
    assert player.end()[0] == 0
    assert [child.is_running() for child in children] == [False, False]
    decoded = subprocess.run([BUMSRUSH, "packets", capture], capture_output=True, check=True)
    kinds = {json.loads(line)["kind"] for line in decoded.stdout.splitlines()}
    assert kinds >= {"create", "roomState", "input", "snapshot"}


def test_a_wrong_code_and_a_full_room_are_explained(relay, bot):
    room = bot("--create", relay, "--seats", 4).until("room")
    other = "K7M2QX" if room["room"] != "K7M2QX" else "K7M2QY"
    lost, late = bot(room["invite"].replace(room["room"], other)), bot(room["invite"])
    for refused, complaint in ((lost, f"no room {other}"), (late, "four seats")):
        status, errors = refused.end()
        assert (status, refused.lines, errors.count("\n")) == (2, [], 1)
        assert complaint in errors


def test_it_leaves_quietly_when_its_reader_does(relay):
    command = [BUMSRUSH, "bot", *LOCAL, "--create", relay, "--level", "w1-01", "--trace"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE_S) == 0
        assert process.stderr.read() == b""


def test_a_showdown_starts_once_there_is_a_rival_and_its_end_is_printed(relay, bot):
    host = bot("--create", relay, "--showdown", "--ranked", "--details")
    guest = bot(host.until("room")["invite"], "--play", "stdin")
    host.until("details", lambda line: line["details"] and line["details"]["match"])
    guest.say({"order": "leave"})
    match = host.until("match")["match"]
    assert (match["rules"], match["winners"], match["forfeits"]) == ({"ranked": True}, [0], [1])


def test_it_runs_with_no_stdout_at_all(relay):
    command = [BUMSRUSH, "bot", *LOCAL, "--create", relay, "--play", "stdin"]
    done = subprocess.run(
        command, input=b'{"order": "leave"}', stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1)
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "exactly one of"),
        (["--lan", "K7M2QX"], "exactly one of"),
        (["K7M2QX", "--level", "w1-01"], "whoever opens the room"),
        (["bumsrush://127.0.0.1:99999/K7M2QX"], "INVITE"),
        (["--lan", "--level", "w9-99"], "w9-99"),
        (["--lan", "--seats", 5], "--seats"),
        (["--lan", "--loss", 101], "--loss"),
        (["--lan", "--on-cue"], "--play stdin"),
        (["--lan", "--wins", 2], "need --showdown"),
        (["--lan", "--showdown", "--ranked", "--computers", "easy"], "no computers"),
        (["--lan", "--showdown", "--arena", "w1-01"], "w1-01 is not an arena"),
    ],
)
def test_usage_errors(bot, arguments, complaint):
    status, errors = bot(*arguments).end()
    assert (status, complaint in errors) == (2, True)
