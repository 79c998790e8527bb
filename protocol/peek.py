"""Reads the few bytes of a packet that the relay needs, at places taken from the layouts."""

import struct
from itertools import takewhile
from typing import Any

from protocol import wire
from protocol.fields import bare
from protocol.vocabulary import MAX_SEATS

_START = wire.ENVELOPE.sizeof()
KIND = _START - 1  # the index of a packet's kind


def _head(layout: Any, *names: str) -> struct.Struct:
    members = layout.subcons[: len(names)]
    assert names == tuple(member.name for member in members)
    return struct.Struct(f">{_START}x" + "".join(bare(member).code for member in members))


EPOCH = _head(wire.EVENTS, "epoch")
MOMENT = _head(wire.SNAPSHOT, "epoch", "tick", "run")
assert MOMENT.format == _head(wire.HANDOVER, "epoch", "tick", "run").format

_BEFORE_ROWS = takewhile(lambda member: member.name != "seats", wire.INPUT.subcons)
_TABLE = bare(wire.INPUT.subcons[-1])
_FIRST_ROW = _START + sum(member.sizeof() for member in _BEFORE_ROWS) + _TABLE.count.sizeof()
INPUT_SEATS = slice(_FIRST_ROW, None, _TABLE.row.sizeof())  # each row starts with its seat
MAX_INPUT_BYTES = _FIRST_ROW + MAX_SEATS * _TABLE.row.sizeof()
