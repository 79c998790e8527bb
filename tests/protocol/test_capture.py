"""A capture keeps every frame and no secret, and no fault of its disk reaches the game."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import capture_file
from protocol.capture_file import SECRET_KEYS, CaptureError, Damage, Gap, Record, mask
from protocol.transport import capture as capture_module
from protocol.transport.capture import Capture
from tests.lan.peer import eventually

FRAMES = [
    ("Zo\u00eb", "ws", True, '{"type": "hello"}'),
    ("relay", "udp", False, bytes(range(256))),
    ("relay", "ws", False, "two\nlines\u2028"),
    ("relay", "ws", False, ""),
    ("relay", "udp", True, b""),
]


def entries(data):
    return list(capture_file.read(data.splitlines(keepends=True)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c\u00e4pture.jsonl"


@pytest.fixture
def captured(path):
    with Capture(path) as capture:
        for frame in FRAMES:
            capture.record(*frame)
    capture.record(*FRAMES[0])
    return path.read_bytes()


def test_frames_come_back_in_order_with_their_times(captured):
    records = entries(captured)
    assert [record[1:] for record in records] == FRAMES
    assert sorted(records, key=lambda record: record.time) == records
    assert records[0].time < records[-1].time


def test_a_damaged_or_cut_off_line_spoils_no_other(captured):
    lines = captured.splitlines(keepends=True)
    lines[2] = b'{"time": "noon"}\n'
    first, damaged, *middle, last = entries(b"".join(lines)[:-5])
    assert [record[1:] for record in (first, *middle)] == [FRAMES[0], *FRAMES[2:4]]
    assert [(type(bad), bad.line, bad.cut_off) for bad in (damaged, last)] == [
        (Damage, 3, False),
        (Damage, 6, True),
    ]


def test_another_kind_of_file_or_version_is_refused(captured):
    for data, cause in [
        (b"", "not a capture"),
        (b"\xff[]\n", "not a capture"),
        (captured.replace(b'"version":1', b'"version":2'), "version 2"),
    ]:
        with pytest.raises(CaptureError, match=cause):
            entries(data)


def test_masking_keeps_the_rest_of_a_message():
    message = {"key": "a", "formerKeys": ["b", "c"], "token": None, "in": [{"keeper": 7, "n": 1}]}
    assert json.loads(mask(json.dumps(message))) == {
        "key": "***",
        "formerKeys": ["***", "***"],
        "token": None,
        "in": [{"keeper": "***", "n": 1}],
    }


@pytest.mark.parametrize(
    "text",
    [
        r'{"\u006Bey": "HUSH"}',
        r'{"key": "a\"HUSH", "key": null}',
        '{"a": {"key": "HUSH"}, "a": 1}',
        '{"secret": {"HUSH": ["HUSH"]}}',
        '{"formerKeys": "a", "HUSH"]}',
        '{"token" "HUSH"}',
        "{'keeper': 'HUSH'}",
        "{secret : HUSH}",
        json.dumps({"reason": 'bad message {"key": "HUSH"}'}),
        pytest.param("[" * 600 + '{"key": "HUSH"}' + "]" * 600, id="deep"),
        pytest.param('{"name": "\ud800", "key": "HUSH"}', id="surrogate"),
    ],
)
def test_no_secret_reaches_the_file(path, text):
    with Capture(path) as capture:
        capture.record("peer", "ws", False, text)
    [record] = entries(path.read_bytes())
    assert "HUSH" not in record.frame


@given(st.sampled_from(SECRET_KEYS), st.integers(0, 60), st.text(max_size=3))
def test_a_message_cut_anywhere_shows_no_secret(key, cut, debris):
    text = json.dumps({"type": "hello", key: ["\u00a7", "\u00a7"], "n": 1}, ensure_ascii=False)
    assert "\u00a7" not in mask(text[:cut] + debris.replace("\u00a7", ""))


def test_a_huge_text_is_cut_short_and_says_so():
    line = capture_file.encode(Record(0, "peer", "ws", False, "x" * (capture_file.MAX_TEXT + 7)))
    assert json.loads(line)["text"] == "x" * capture_file.MAX_TEXT + " [7 more characters]"


def test_a_file_that_cannot_be_opened_is_an_error_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        Capture(tmp_path / "missing" / "capture")


def test_a_full_disk_ends_the_capture_with_one_warning(caplog):
    with Capture(Path("/dev/full")) as capture:
        eventually(lambda: capture.record(*FRAMES[0]) or caplog.messages)
        capture.record(*FRAMES[0])
    assert caplog.messages == ["The capture to /dev/full has stopped: No space left on device."]


def test_a_stalled_disk_costs_frames_which_are_counted(path, monkeypatch):
    monkeypatch.setattr(capture_module, "MAX_BACKLOG_BYTES", 1 << 20)
    os.mkfifo(path)
    stalled = ["sh", "-c", 'exec 3<"$0"; read go; cat <&3 >"$0.out"', path]
    with subprocess.Popen(stalled, stdin=subprocess.PIPE) as disk, Capture(path) as capture:
        for _ in range(3000):
            capture.record("peer", "udp", True, bytes(1000))
        disk.stdin.close()
    written = entries(Path(f"{path}.out").read_bytes())
    missed = sum(entry.missed for entry in written if isinstance(entry, Gap))
    assert missed > 1000
    assert missed + sum(isinstance(entry, Record) for entry in written) == 3000


def test_frames_reach_the_file_though_their_process_never_closes_it(path):
    program = (
        "import pathlib, sys; from protocol.transport.capture import Capture;"
        "Capture(pathlib.Path(sys.argv[1])).record('peer', 'ws', True, 'last words'); input()"
    )
    command, root = [sys.executable, "-c", program, path], Path(__file__).parents[2]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=root) as process:
        eventually(lambda: path.exists() and b"last words" in path.read_bytes())
        process.kill()
    assert [record.frame for record in entries(path.read_bytes())] == ["last words"]
