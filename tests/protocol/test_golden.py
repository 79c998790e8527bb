"""Bytes worked out from the documented layout. Changing one of them needs a new version."""

import math

import pytest

from protocol import control, messages, rooms, wire
from protocol.assists import Assists
from protocol.packets import (
    BodyView,
    Event,
    Events,
    Fragment,
    Handover,
    Input,
    LevelFile,
    Mark,
    Ping,
    Pong,
    SeatInput,
    SeatView,
    Snapshot,
)
from protocol.vocabulary import Condition, EventKind, HandPose, Lane, Mode, Phase, SeatState

SEAT = SeatView(
    *(1, SeatState.FROZEN, 1, 0x1234),
    *(200.0, 960.25, -1.5, 100.0),
    *(64.0, 0.0, 1, 0.2, HandPose.FIST),
    *(-192.0, 16_191.75, 125, 1.0, HandPose.REACHING),
    Condition.STRETCHED | Condition.STRANDED,
)
BODY = BodyView(119, 8.0, -92.0, math.pi / 2)
MARK = Mark(258, Mode.WARNING, 9, 0.2)

GOLDEN = [
    (
        Input(
            1, 258, 65_536, (SeatInput(3, 1.0, -1.0, 0.0, 64 / 127, 1.0, 0.4, 1, 2, 3, 4, 5, 255),)
        ),
        "03 00  0001 0102 00010000  01  03 7f 81 00 40 ff 66 01 02 03 04 05 ff",
    ),
    (
        Snapshot(
            2, 0xFFFFFFFF, 7, 600, Phase.PAUSED, 3, 256, 5, 2, -192, -192, (SEAT,), (BODY,), (MARK,)
        ),
        "03 01  0002 ffffffff 07 00000258 01 03 0100 05 02 ffffff40 ffffff40"
        "  01  01 02 01 1234  0620 1201 fff4 0320  0400 0300 01 33 03  0000 ffff 7d ff 01  21"
        "  01  77 0320 0190 4000"
        "  01  0102 02 09 33",
    ),
    (
        Events(65_535, (Event(EventKind.DEATH, 2, 3, -0.25, 1000.0, 900, 513, 60, 1),)),
        "03 02  ffff  01  05 02 0003 ffffffff 00000fa0 0384 0201 0000003c 01",
    ),
    (Handover(1, 2, 3, b"abc"), "03 03  0001 00000002 03  00000003 616263"),
    (LevelFile(b"abc"), "03 04  00000003 616263"),
    (Ping(258, Lane.UDP, 3, 150.5, 7), "03 05  0102 01 03 05e1 00000007"),
    (Pong(258, 7, 9), "03 06  0102 00000007 0009"),
    (Fragment(1, 2, 3, b"ab"), "03 07  0001 02 03  0002 6162"),
]


@pytest.mark.parametrize(("packet", "digits"), GOLDEN, ids=[kind.name for kind in wire.PacketKind])
def test_a_packet_is_these_bytes(packet, digits):
    assert wire.encode(packet).hex(" ") == bytes.fromhex(digits).hex(" ")
    assert wire.decode(bytes.fromhex(digits)) == packet


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (control.Reign(2, 90), '{"type":"reign","epoch":2,"tick":90}'),
        (
            control.Start(1, "é", (control.Player(3, Assists(grab=True)),)),
            '{"type":"start","run":1,"runId":"é","players":[{"seat":3,"assists":{"grab":true},'
            '"frozen":false,"tenancy":0,"name":"","outfit":{"head":"biro","hat":"none",'
            '"gloves":"mitten","ink":"seat"}}],"paused":false,"trustState":true,"bout":null}',
        ),
        (control.SetPlayers(()), '{"type":"setPlayers","players":[]}'),
        (control.SetPaused(True), '{"type":"setPaused","paused":true}'),
        (control.Stop(), '{"type":"stop"}'),
        (
            control.Result("r", "w1-01", 600, 1, ("a",), (0, 2)),
            '{"type":"result","runId":"r","levelId":"w1-01","ticks":600,"deaths":1,'
            '"objectives":["a"],"seats":[0,2],"parcels":[],"assists":[],"levelKey":""}',
        ),
        (control.Refused("no"), '{"type":"refused","reason":"no"}'),
        # Every other version of the game must be able to read this one.
        (
            rooms.Denied(rooms.Denial.VERSION, "9.0"),
            '{"type":"denied","cause":"version","detail":"9.0"}',
        ),
    ],
)
def test_a_control_message_is_this_text(message, text):
    assert messages.encode(message) == text
    assert messages.decode(text) == message
