"""`bumsrush-hostd`, run as a process."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import psutil
import pytest
import trio
from trio_websocket import open_websocket_url

from levels import loader
from protocol import wire
from protocol.control import Player, Refused, Reign, Start
from protocol.edges import EdgeWriter
from protocol.messages import decode, encode
from protocol.packets import Input, LevelFile, Snapshot
from protocol.vocabulary import GRIP_WORLD, TICK_RATE
from tests.hostd.rig import HOLD_LEFT, crate
from tests.sample_levels import level, point, yard

HOSTD = [sys.executable, "-P", "-m", "hostd"]
PATIENCE_S = 60  # only so that a hang fails instead of waiting for ever


def run(*arguments, stdin=""):
    command = [*HOSTD, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE_S)


@contextmanager
def spawned(*arguments):
    with subprocess.Popen(
        [*HOSTD, *map(str, arguments)], stdin=PIPE, stdout=PIPE, stderr=PIPE
    ) as p:
        try:
            yield p
        finally:
            p.kill()


def ends_quietly(process):
    return (process.wait(PATIENCE_S), process.stderr.read()) == (0, b"")


@pytest.fixture
def write(tmp_path):
    def write(name="yard.json", **changes):
        (tmp_path / name).write_text(json.dumps(yard(**changes)))
        return tmp_path / name

    return write


@pytest.mark.parametrize("command", [[], ["serve"], ["sim"], ["check"]])
def test_every_command_has_help_and_a_version(command):
    assert "Usage: bumsrush-hostd" in run(*command, "--help").stdout
    assert run(*command, "--version").stdout.startswith("bumsrush-hostd, version ")


def test_sim_answers_each_line_before_it_reads_the_next(write):
    with spawned("sim", write(props=[crate(500, 950)]), "--players", 2) as sim:

        def answer(line):
            sim.stdin.write(line)
            sim.stdin.flush()
            return json.loads(sim.stdout.readline())

        first = answer(b"")
        assert (first["tick"], first["events"]) == (0, [])
        assert [seat["head"] for seat in first["seats"]] == [[200, 960], [260, 960]]
        assert first["props"] == {"crate": [500, 950, 0]}
        assert answer(b"\r\n{}\r\n")["tick"] == 1
        held = answer(b'{"seats": [{"aim": [[0, -1], [0, -1]]}, {"grip": [0, 1]}], "ticks": 59}\n')
        assert (held["tick"], held["seats"][1]["grips"]) == (60, [None, "world"])
        assert held["seats"][0]["hands"][0][1] < 870
        assert [(event["kind"], event["seat"]) for event in held["events"]] == [("grab", 1)]
        sim.stdin.close()
        assert ends_quietly(sim)


@pytest.mark.parametrize(
    "line",
    ["nonsense", '{"ticks": 0}', '{"seats": [{"aim": 1}]}', " " * 70_000 + "{}"],
    ids=range(4),
)
def test_sim_names_a_bad_input_line(line):
    done = run("sim", "w1-01", stdin="{}\n" + line + "\n")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 2)
    [message] = done.stderr.splitlines()
    assert message.startswith("input line 2: ")


def test_sim_refuses_a_bad_level_in_one_line(write):
    two_faults = write(spawn=[point(-5, 0), point(-9, 0)])
    for arguments in ([two_faults], ["w9-99"], [write("solo.json", maxPlayers=1), "--players", 2]):
        done = run("sim", *arguments)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_sim_stops_quietly_when_its_reader_goes():
    with spawned("sim", "w1-01") as sim:
        sim.stdout.readline()
        sim.stdout.close()
        sim.stdin.write(b"{}\n")
        sim.stdin.flush()
        assert ends_quietly(sim)


def test_check_passes_the_shipped_levels_and_a_level_with_only_warnings(write):
    done = run("check", *loader.shipped_ids(), write(music="polka"))
    assert done.returncode == 0
    assert "yard.json: $.music: warning: " in done.stdout


def test_check_reports_every_file_and_exits_with_the_worst(write):
    faulty = write("faulty.json", spawn=[point(-5, 0)])
    done = run("check", faulty, "w1-01")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        f"{faulty}: $.spawn[0]: error: the spawn is out of bounds",
        "w1-01: ok",
    ]
    done = run("check", "absent.json", faulty)
    assert done.returncode == 2
    assert "absent.json" in done.stderr
    assert "faulty.json" in done.stdout


async def test_serve_refuses_bad_frames_plays_on_and_ends_with_the_link():
    writer = EdgeWriter(0)
    writer.note(HOLD_LEFT)
    frames = [
        b"\xff not a packet",
        "not a message",
        encode(Reign(7)),
        encode(LevelFile(loader.pack(level()))),
        encode(Start(1, "run", (Player(0),))),
        wire.encode(Input(7, 1, 0, (writer.row((0j, 0j)),))),
    ]
    with spawned("serve") as hostd, trio.fail_after(PATIENCE_S):
        async with open_websocket_url(json.loads(hostd.stdout.readline())["url"]) as socket:
            for frame in frames:
                await socket.send_message(frame)
            for _ in range(2):
                assert isinstance(decode(await socket.get_message()), Refused)
            while True:
                packet = decode(await socket.get_message())
                assert packet.epoch == 7
                if isinstance(packet, Snapshot) and packet.seats[0].left_grip == GRIP_WORLD:
                    break
        assert ends_quietly(hostd)


async def test_serve_plays_input_that_came_while_it_overslept_in_the_tick_that_was_due():
    async def snapshot():
        while not isinstance(packet := decode(await socket.get_message()), Snapshot):
            pass
        return packet

    row, prompt = EdgeWriter(0).row((0j, 0j)), 0
    with spawned("serve") as hostd, trio.fail_after(PATIENCE_S):
        async with open_websocket_url(json.loads(hostd.stdout.readline())["url"]) as socket:
            for message in (Reign(1), LevelFile(loader.pack(level())), Start(1, "r", (Player(0),))):
                await socket.send_message(encode(message))
            for sequence in range(1, 6):
                for _ in range(4):  # until it has caught up, and sleeps between ticks
                    await snapshot()
                psutil.Process(hostd.pid).suspend()
                with trio.move_on_after(2 / TICK_RATE):
                    while True:
                        await socket.get_message()
                await socket.send_message(encode(Input(1, sequence, 0, (row,))))
                psutil.Process(hostd.pid).resume()
                prompt += (await snapshot()).seats[0].sequence == sequence
    assert prompt >= 3  # not all, as it may have been stopped in the middle of a tick


@pytest.mark.parametrize(
    "end",
    [lambda p: p.stdin.close(), lambda p: p.send_signal(signal.SIGINT)],
    ids=["eof", "ctrl-c"],
)
def test_serve_ends_quietly_with_its_parent_or_an_interrupt(end):
    with spawned("serve") as hostd:
        assert json.loads(hostd.stdout.readline())["url"].startswith("ws://127.0.0.1:")
        end(hostd)
        assert ends_quietly(hostd)
