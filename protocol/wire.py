"""The byte layout of every packet. docs/protocol.md is generated from these structures."""

import math
from enum import IntEnum
from typing import Any

from construct import Int8sb, Int8ub, Int16sb, Int16ub, Int32sb, Int32ub, Struct

from protocol.fields import Codec, Field, Table, Tail
from protocol.packets import (
    BodyView,
    Event,
    Events,
    Fragment,
    Handover,
    Input,
    LevelFile,
    Mark,
    Packet,
    Ping,
    Pong,
    SeatInput,
    SeatView,
    Snapshot,
)
from protocol.vocabulary import (
    GRIP_BODY,
    MAX_BODIES,
    MAX_MARKS,
    MAX_SEATS,
    Button,
    Condition,
    EventKind,
    HandPose,
    Lane,
    Mode,
    Phase,
    SeatState,
)

VERSION = 3
MAX_PACKET_BYTES = 1200  # fits one datagram on any path, tunnels included
PIECE_BYTES = MAX_PACKET_BYTES - 8  # what a fragment's own fields leave
MAX_FRAGMENTS = 16  # with more, too few handovers would come whole through a lossy lane
MAX_STATE_BYTES = 64 << 10  # several times that of four players and the most bodies
MAX_LEVEL_BYTES = 1 << 20  # a level file's own limit, which packing only shrinks
MAX_EVENTS = 48  # in one packet
ORIGIN_MARGIN = 192  # px from a snapshot's origin to the level's corner: a hand may reach outside


class PacketKind(IntEnum):
    INPUT = 0
    SNAPSHOT = 1
    EVENTS = 2
    HANDOVER = 3
    LEVEL_FILE = 4
    PING = 5
    PONG = 6
    FRAGMENT = 7


_SEAT = Field(Int8ub, legal=(0, MAX_SEATS - 1))
_AIM = Field(Int8sb, scale=127, legal=(-127, 127))
_FRACTION = Field(Int8ub, scale=255)
_WRAPPING_8, _WRAPPING_16, _WRAPPING_32 = (
    Field(integer, wraps=True) for integer in (Int8ub, Int16ub, Int32ub)
)
_X = Field(Int16ub, scale=4, origin="origin_x")
_Y = Field(Int16ub, scale=4, origin="origin_y")
_OBJECTIVES = Field(Int8ub, legal=(0, 7))
_EPOCH = "epoch" / _WRAPPING_16 * "One host's reign. Packets of an older one are dropped."
_TICK = "tick" / _WRAPPING_32 * "The host's tick. It rises through pauses and from level to level."
_RUN = "run" / _WRAPPING_8 * "Rises each time a level starts."


def _hand(side: str) -> list[Any]:
    return [
        f"{side}_x" / _X * f"The {side} hand, px.",
        f"{side}_y" / _Y,
        f"{side}_grip"
        / Field(Int8ub, legal=(0, GRIP_BODY + MAX_BODIES - 1))
        * f"0 nothing, 1 the world, 2 plus a seat, or {GRIP_BODY} plus a body's index.",
        f"{side}_load" / _FRACTION * "The fraction of that grip's break force.",
        f"{side}_pose" / Field(Int8ub, choices=HandPose),
    ]


ENVELOPE = Struct(
    "version" / Field(Int8ub, legal=(VERSION, VERSION)) * "The protocol's version.",
    "kind" / Field(Int8ub, choices=PacketKind),
)

INPUT = Struct(
    _EPOCH,
    "sequence" / _WRAPPING_16 * "Rises with each packet, so that a late one is ignored.",
    "seen_tick" / _WRAPPING_32 * "The tick that the player was looking at.",
    "seats"
    / Table(
        SeatInput,
        MAX_SEATS,
        Struct(
            "seat" / _SEAT,
            "left_aim_x" / _AIM * "Where the left arm's loose end should go.",
            "left_aim_y" / _AIM,
            "right_aim_x" / _AIM * "The same for the right arm.",
            "right_aim_y" / _AIM,
            "left_pull" / _FRACTION * "How far the trigger is, or last was, pulled.",
            "right_pull" / _FRACTION,
            "left_edges" / _WRAPPING_8 * "Counts presses and releases, so it is odd while down.",
            "right_edges" / _WRAPPING_8,
            *(f"{button.name.lower()}_edges" / _WRAPPING_8 for button in Button),
        ),
    ),
)

SNAPSHOT = Struct(
    _EPOCH,
    _TICK,
    _RUN,
    "clock" / Field(Int32ub) * "Ticks of play in this run. Paths are a function of it.",
    "phase" / Field(Int8ub, choices=Phase),
    "checkpoint" / Field(Int8ub) * "The party's checkpoint, from 1; 0 is the start.",
    "deaths" / Field(Int16ub) * "Deaths in this run.",
    "scored" / _OBJECTIVES * "A bit for each objective that is won.",
    "forfeited" / _OBJECTIVES * "A bit for each objective that can no longer be won.",
    "origin_x" / Field(Int32sb) * f"{ORIGIN_MARGIN} px left of the level's bounds.",
    "origin_y" / Field(Int32sb) * f"{ORIGIN_MARGIN} px above them.",
    "seats"
    / Table(
        SeatView,
        MAX_SEATS,
        Struct(
            "seat" / _SEAT,
            "state" / Field(Int8ub, choices=SeatState),
            "arrived" / Field(Int8ub, legal=(0, 1)) * "1 once this seat has reached the goal.",
            "sequence" / _WRAPPING_16 * "The newest input packet applied to this seat.",
            "x" / _X * "The head, px.",
            "y" / _Y,
            "vx" / Field(Int16sb, scale=8) * "The head's velocity, px/s.",
            "vy" / Field(Int16sb, scale=8),
            *_hand("left"),
            *_hand("right"),
            "condition"
            / Field(Int8ub, legal=(0, sum(Condition)))
            * f"From the lowest bit: {', '.join(bit.lower() for bit in Condition.__members__)}.",
        ),
    ),
    "bodies"
    / Table(
        BodyView,
        MAX_BODIES,
        Struct(
            "body" / Field(Int8ub, legal=(0, MAX_BODIES - 1)) * "Its index in the level's parts.",
            "x" / _X * "Its anchor, px.",
            "y" / _Y,
            "angle" / Field(Int16ub, scale=65536 / math.tau, wraps=True) * "Radians, clockwise.",
        ),
    ),
    "marks"
    / Table(
        Mark,
        MAX_MARKS,
        Struct(
            "toy" / Field(Int16ub) * "Its number in the level. One at rest is left out.",
            "mode" / Field(Int8ub, choices=Mode),
            "detail" / Field(Int8ub) * "A seat, a bit for each seat or a count, by kind.",
            "amount" / _FRACTION * "How far along it is.",
        ),
    ),
)

EVENTS = Struct(
    _EPOCH,
    "events"
    / Table(
        Event,
        MAX_EVENTS,
        Struct(
            "kind" / Field(Int8ub, choices=EventKind),
            "seat" / Field(Int8ub) * "255 for the whole party.",
            "detail" / Field(Int16ub) * "The hand, cause, checkpoint, objective or toy, by kind.",
            "x" / Field(Int32sb, scale=4) * "Where it happened, px.",
            "y" / Field(Int32sb, scale=4),
            "speed" / Field(Int16ub, scale=1) * "How fast the head was going, px/s.",
            "number" / _WRAPPING_16 * "Rises with each event, so that a repeat is shown once.",
            _TICK,
            _RUN,
        ),
    ),
)

HANDOVER = Struct(
    _EPOCH,
    _TICK,
    _RUN,
    "state" / Tail(Int32ub, MAX_STATE_BYTES) * "The complete state, which only hostd reads.",
)

LEVEL_FILE = Struct(
    "packed" / Tail(Int32ub, MAX_LEVEL_BYTES) * "The level's JSON, compressed with zlib.",
)

PING = Struct(
    "number" / _WRAPPING_16 * "Rises with each ping.",
    "lane" / Field(Int8ub, choices=Lane) * "Where the sender wants its hot packets.",
    "every" / Field(Int8ub, legal=(1, 3)) * "The ticks that it wants between snapshots.",
    "rtt_ms" / Field(Int16ub, scale=10) * "Its round trip to the relay, or 0 until it knows.",
    "cookie" / Field(Int32ub) * "From the last pong by UDP: proof that this address is its own.",
)

PONG = Struct(
    "number" / _WRAPPING_16 * "The ping's.",
    "cookie" / Field(Int32ub) * "For the next ping to repeat.",
    "sent" / _WRAPPING_16 * "Counts datagrams to this peer, which gives it the rate of loss.",
)

FRAGMENT = Struct(
    "number" / _WRAPPING_16 * "Rises with each packet that is cut up.",
    "place" / Field(Int8ub, legal=(0, MAX_FRAGMENTS - 1)),
    "pieces" / Field(Int8ub, legal=(1, MAX_FRAGMENTS)),
    "piece" / Tail(Int16ub, PIECE_BYTES) * "Part of a handover that is too long for a datagram.",
)

PACKETS: dict[PacketKind, tuple[type[Packet], Struct]] = {
    PacketKind.INPUT: (Input, INPUT),
    PacketKind.SNAPSHOT: (Snapshot, SNAPSHOT),
    PacketKind.EVENTS: (Events, EVENTS),
    PacketKind.HANDOVER: (Handover, HANDOVER),
    PacketKind.LEVEL_FILE: (LevelFile, LEVEL_FILE),
    PacketKind.PING: (Ping, PING),
    PacketKind.PONG: (Pong, PONG),
    PacketKind.FRAGMENT: (Fragment, FRAGMENT),
}

_ENVELOPE = Codec(ENVELOPE)
_ENVELOPE_BYTES = ENVELOPE.sizeof()
_WRITERS = {
    type_: (_ENVELOPE.build((VERSION, kind)), Codec(layout))
    for kind, (type_, layout) in PACKETS.items()
}
_READERS = {envelope: (type_, codec) for type_, (envelope, codec) in _WRITERS.items()}


def origin_for(left: float, top: float) -> tuple[int, int]:
    """What a snapshot's places are counted from, in a level whose bounds begin there."""
    return math.floor(left) - ORIGIN_MARGIN, math.floor(top) - ORIGIN_MARGIN


def encode(packet: Packet) -> bytes:
    envelope, codec = _WRITERS[type(packet)]
    return envelope + codec.build(packet)


def decode(data: bytes) -> Packet:
    """Raises ProtocolError, and nothing else, for any bytes that are not one whole packet."""
    envelope = data[:_ENVELOPE_BYTES]
    if envelope not in _READERS:
        _ENVELOPE.parse(envelope, 0)  # which names the fault
    packet_type, codec = _READERS[envelope]
    return packet_type(*codec.parse(data, _ENVELOPE_BYTES))
