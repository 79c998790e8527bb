"""Control messages and script lines: what they mean, and one kind of error for the rest."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import control, messages
from protocol.errors import ProtocolError
from protocol.packets import Event, Mark, SeatView, Snapshot
from protocol.script import MAX_LINE_BYTES, Names, read_input_line, state_line
from protocol.vocabulary import (
    GRIP_BODY,
    GRIP_SEAT,
    Button,
    Cause,
    Condition,
    EventKind,
    Intent,
    Mode,
    Phase,
    SeatState,
)

LINE = b'{"seats": [{"aim": [[1, 0], [0, -3]], "grip": [1, 0], "buttons": ["use"]}], "ticks": 4}'
START = messages.encode(control.Start(1, "r", (control.Player(0),)))
KEYS = st.sampled_from(["type", "seats", "aim", "grip", "buttons", "ticks", "players", "epoch"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["reign", "use", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "\ud800",
        "[" * 100_000,
        '{"type": "dance"}',
        '{"type": []}',
        '{"type": "stop", "now": true}',
        '{"type": "reign", "epoch": -1}',
        '{"type": "reign", "epoch": 1e400}',
        '{"type": "setPlayers", "players": [{"seat": 4}]}',
        '{"type": "setPlayers", "players": [{"seat": 1}, {"seat": 1}]}',
        START.replace('"r"', json.dumps("r" * 101)),
        '{"type": "stop"}' + " " * messages.MAX_TEXT,
    ],
    ids=lambda text: ascii(text)[:40],
)
def test_a_bad_control_message_is_refused(text):
    with pytest.raises(ProtocolError):
        messages.decode(text)


@given(JSON)
def test_no_json_raises_any_other_error(value):
    with suppress(ProtocolError):
        messages.decode(json.dumps(value))
    with suppress(ProtocolError):
        read_input_line(json.dumps(value).encode())


def test_no_damage_raises_any_other_error():
    chance = random.Random(10)
    for _ in range(3000):
        line, start = bytearray(LINE), bytearray(START.encode())
        for data in (line, start):
            data[chance.randrange(len(data))] = chance.choice(b'09-e."[]{},\\\xff\0')
        with suppress(ProtocolError):
            read_input_line(bytes(line))
        with suppress(ProtocolError):
            messages.decode(start.decode(errors="surrogateescape"))


@pytest.mark.parametrize("line", [LINE, LINE + b"\r\n", b"\xef\xbb\xbf" + LINE])
def test_an_input_line_gives_intents_and_ticks(line):
    assert read_input_line(line) == ([Intent((1, -1j), (1, 0), frozenset({Button.USE}))], 4)


def test_a_missing_key_is_neutral_and_an_unknown_one_is_ignored():
    assert read_input_line(b'{"note": 1}') == ([], 1)
    line = b'{"seats": [null, {"hat": 1}, {"aim": [null, [0, 1]], "grip": [true, 0.5]}]}'
    assert read_input_line(line)[0] == [Intent(), Intent(), Intent((0j, 1j), (1, 0.5))]


@pytest.mark.parametrize(
    "line",
    [
        b'{"ticks": 0}',
        b'{"seats": [{}, {}, {}, {}, {}]}',
        b'{"seats": [{"aim": [1, 0]}]}',
        b'{"seats": [{"grip": [2, 0]}]}',
        b'{"seats": [{"buttons": ["jump"]}]}',
        b"{}".ljust(MAX_LINE_BYTES + 1),
    ],
    ids=lambda line: line[:40].decode().strip(),
)
def test_a_bad_input_line_is_refused(line):
    with pytest.raises(ProtocolError):
        read_input_line(line)


def test_a_state_line_uses_the_level_s_own_names():
    left, right = (1, 2, GRIP_BODY + 1, 0.18, 3), (3, 4, GRIP_SEAT + 2, 0, 3)
    seat = SeatView(0, SeatState.ALIVE, 0, 0, 200, 960, 5, 0, *left, *right, Condition.STRETCHED)
    snapshot = Snapshot(
        1, 120, 1, 0, Phase.PLAYING, 0, 0, 0, 0, 0, 0, (seat,), (), (Mark(1, Mode.ON, 2, 0.5),)
    )
    events = [
        Event(EventKind.GRAB, 0, 1),
        Event(EventKind.DEATH, 0, Cause.VOID),
        Event(EventKind.OBJECTIVE, detail=0),
        Event(EventKind.SWITCH, 0, 1),
    ]
    props = {"box": [(9 + 8j, 0.5)], "line": [(1j, 0), (2j, 0)]}
    line = state_line(
        snapshot, events, props, Names(["box", "line", "line"], ["quick"], ["box", "gate"])
    )
    assert line.count(b"\n") == 1
    assert json.loads(line) == {
        "tick": 120,
        "epoch": 1,
        "clock": 0,
        "phase": "playing",
        "seats": [
            {
                "seat": 0,
                "state": "alive",
                "head": [200, 960],
                "velocity": [5, 0],
                "hands": [[1, 2], [3, 4]],
                "grips": ["prop:line", "seat:2"],
                "load": [0.18, 0],
                "conditions": ["stretched"],
            }
        ],
        "props": {"box": [9, 8, 0.5], "line": [0, 2, 0]},
        "links": {"line": [[0, 1], [0, 2]]},
        "marks": {"gate": {"mode": "on", "detail": 2, "amount": 0.5}},
        "events": [
            {"kind": "grab", "seat": 0, "hand": 1},
            {"kind": "death", "seat": 0, "cause": "void"},
            {"kind": "objective", "id": "quick"},
            {"kind": "switch", "seat": 0, "id": "gate"},
        ],
    }
