"""`bumsrush packets`, run as a process on real captures and on hex as people paste it."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from client.packets_command import packets
from protocol import wire
from protocol.packets import Event, Events, Handover
from protocol.transport.capture import Capture
from protocol.vocabulary import EventKind
from tests.protocol.packets import random_packet

COMMAND = [sys.executable, "-c", "from client.packets_command import packets; packets()"]
ROOT = Path(__file__).parents[2]
GRAB = wire.encode(Events(3, (Event(EventKind.GRAB, seat=1, x=10.25, y=-4),)))


def run(*arguments, stdin=b""):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=ROOT)
    assert b"Traceback" not in done.stderr
    assert done.stdout.isascii()
    return done.returncode, list(map(json.loads, done.stdout.splitlines())), done.stderr.decode()


@pytest.fixture
def capture_of(tmp_path):
    def make(*frames):
        path = tmp_path / "a c\u00e4pture"
        with Capture(path) as capture:
            for frame in frames:
                is_packet = isinstance(frame, bytes)
                capture.record("Zo\u00eb", "udp" if is_packet else "ws", is_packet, frame)
        return path

    return make


def test_a_capture_is_decoded_in_the_games_units(capture_of):
    path = capture_of('{"type":"hello","key":"k"}', GRAB, wire.encode(Handover(1, 2, 3, b"x" * 99)))
    status, lines, errors = run(path)
    assert (status, errors) == (0, "")
    assert run("-", stdin=b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))[1] == lines
    hello, events, handover = lines
    assert 0 <= hello.pop("time") <= events["time"]
    assert hello == {
        "peer": "Zo\u00eb",
        "lane": "ws",
        "direction": "received",
        "kind": "hello",
        "fields": {"key": "***"},
    }
    assert (events["lane"], events["direction"], events["kind"]) == ("udp", "sent", "events")
    [grab] = events["fields"]["events"]
    assert (grab["kind"], grab["seat"], grab["x"], grab["y"]) == ("grab", 1, 10.25, -4)
    assert handover["fields"]["state"] == {"bytes": 99}


def test_every_kind_of_packet_shows_all_its_fields(capture_of):
    sent = {kind.name.lower(): random_packet(kind, random.Random(kind)) for kind in wire.PACKETS}
    status, lines, _ = run(capture_of(*map(wire.encode, sent.values())))
    assert status == 0
    assert {line["kind"]: tuple(line["fields"]) for line in lines} == {
        kind: packet._fields for kind, packet in sent.items()
    }


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        ([GRAB.hex()], None),
        (GRAB.hex(" ").split(), None),
        ([GRAB.hex(":").upper()], None),
        (["0X" + GRAB.hex()], None),
        ([str([hex(byte) for byte in GRAB])], None),
        (["".join(f"\\x{byte:02x}" for byte in GRAB)], None),
        (["-"], "\ufeff" + GRAB.hex("\n", 8) + "\r\n"),
    ],
)
def test_hex_is_read_however_it_is_written(arguments, stdin):
    result = CliRunner().invoke(packets, arguments, input=stdin)
    assert result.exit_code == 0
    assert json.loads(result.stdout)["fields"]["events"][0]["x"] == 10.25


def test_hex_may_be_longer_than_a_files_name():
    status, [line], _ = run(wire.encode(Handover(1, 2, 3, bytes(5000))).hex())
    assert (status, line["kind"]) == (0, "handover")


def test_a_peers_garbage_is_named_and_the_rest_is_decoded(capture_of):
    deep = '{"type":"x","y":' + "[" * 1000 + "]" * 1000 + "}"
    garbage = [GRAB[:9], b"", "\x1b[2J\u009b", "[]", '{"type":1}', deep]
    status, [cut, *others, good], _ = run(capture_of(*garbage, GRAB))
    assert (status, cut["error"]) == (1, "x at byte 9: the packet ends too soon")
    assert [line["kind"] for line in others] == ["bad"] * 5
    assert good["kind"] == "events"


def test_a_cut_off_last_line_is_no_fault_but_a_damaged_one_is(capture_of):
    whole = capture_of(GRAB, GRAB).read_bytes()
    status, lines, errors = run("-", stdin=whole[:-9])
    assert (status, len(lines)) == (0, 1)
    assert "Line 3, the last, is cut off" in errors
    status, [damage, good], _ = run("-", stdin=whole.replace(b"udp", b"tcp", 1))
    assert (status, good["kind"]) == (2, "events")
    assert damage["error"].startswith("line 2 of the capture")


@pytest.mark.parametrize(
    ("source", "stdin", "cause"),
    [
        ("missing.jsonl", b"", "no such file"),
        ("012", b"", "odd number"),
        (".", b"", "Is a directory"),
        ("/dev/zero", b"", "longer than any packet"),
        ("-", b"", "empty"),
        ("-", b"\x89PNG\r\n", "not a capture"),
        ("-", b'{"tick": 1}\n', "not a capture"),
    ],
)
def test_unreadable_input_gets_one_message(source, stdin, cause):
    status, lines, errors = run(source, stdin=stdin)
    assert (status, lines, errors.count("\n")) == (2, [], 1)
    assert cause in errors


def test_a_closed_pipe_is_quiet(capture_of):
    command, pipe = [*COMMAND, capture_of(*[GRAB] * 3000)], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, cwd=ROOT) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_it_has_help_and_a_version():
    assert "FILE|HEX" in CliRunner().invoke(packets, ["--help"]).stdout
    assert "version 0." in CliRunner().invoke(packets, ["--version"]).stdout
