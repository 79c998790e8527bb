"""Reads the few bytes of a packet that the relay needs, at places taken from the layouts."""

import struct
from itertools import takewhile
from typing import Any

from protocol import wire
from protocol.fields import Tail, bare
from protocol.vocabulary import MAX_SEATS
from protocol.wire import PacketKind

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


class Raw:
    """A packet with no tables, as its unscaled integers: several times faster than `wire`."""

    def __init__(self, kind: PacketKind) -> None:
        members = [bare(member) for member in wire.PACKETS[kind][1].subcons]
        fields = [each.length if isinstance(each, Tail) else each for each in members]
        self._envelope = bytes([wire.VERSION, kind])
        self._has_tail = isinstance(members[-1], Tail)
        self._head = struct.Struct(">" + "".join(field.code for field in fields))
        self._limits = [
            (at, field.low, field.high) for at, field in enumerate(fields) if not field.takes_any
        ]
        self.size = _START + self._head.size  # up to its tail, whose length is the last integer

    def read(self, data: bytes) -> tuple[int, ...]:
        """Give it packets of its own kind. It refuses just what `wire.decode` does."""
        if len(data) >= self.size and data.startswith(self._envelope):
            values = self._head.unpack_from(data, _START)
            sound = len(data) == self.size + (values[-1] if self._has_tail else 0)
            for at, low, high in self._limits:
                sound = sound and low <= values[at] <= high
            if sound:
                return values
        wire.decode(data)  # which names the fault
        raise AssertionError("a packet of another kind")

    def write(self, *values: int) -> bytes:
        """Each must fit its field already."""
        return self._envelope + self._head.pack(*values)


PING, PONG, FRAGMENT = map(Raw, (PacketKind.PING, PacketKind.PONG, PacketKind.FRAGMENT))
RTT_UNITS_PER_S = 1000 * bare(wire.PING.rtt_ms).scale
