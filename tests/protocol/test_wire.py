"""Packets survive the wire exactly, and bad bytes raise one kind of error."""

import math
import random
from pathlib import Path

import pytest
from construct import ConstructError

from levels.values import MAX_SPAN
from protocol import tables, wire
from protocol.errors import ProtocolError
from protocol.packets import BodyView, Event, Events, Handover, Input, SeatInput
from protocol.vocabulary import HAND_RADIUS, REACH, EventKind
from protocol.wire import PacketKind
from tests.protocol.packets import as_dict, random_packet

each_kind = pytest.mark.parametrize("kind", PacketKind, ids=lambda kind: kind.name.lower())


def through_the_wire(packet):
    return wire.decode(wire.encode(packet))


@each_kind
def test_a_packet_comes_back_as_it_went(kind):
    chance = random.Random(kind)
    for _ in range(300):
        packet = random_packet(kind, chance)
        assert through_the_wire(packet) == packet


@each_kind
def test_the_fast_codec_and_construct_build_and_parse_alike(kind):
    chance, (_, structure) = random.Random(kind), wire.PACKETS[kind]
    for _ in range(100):
        packet = random_packet(kind, chance)
        body = wire.encode(packet)[2:]
        assert structure.build(as_dict(packet)) == body
        assert structure.parse(body) == as_dict(packet)


def test_they_round_and_clamp_alike():
    chance = random.Random(5)
    for _ in range(50):
        snapshot = random_packet(PacketKind.SNAPSHOT, chance)._replace(origin_x=0, origin_y=0)
        wild = [BodyView(n, *(chance.uniform(-3e4, 3e4) for _ in range(3))) for n in range(9)]
        snapshot = snapshot._replace(bodies=tuple(wild))
        assert wire.SNAPSHOT.build(as_dict(snapshot)) == wire.encode(snapshot)[2:]


@pytest.mark.parametrize("field", ["epoch", "checkpoint", "deaths", "scored", "origin_x"])
@pytest.mark.parametrize("value", [-1, 2.6, 8, 70_000, 2**40])
def test_they_agree_on_a_count_that_is_no_whole_number_or_out_of_range(field, value):
    snapshot = random_packet(PacketKind.SNAPSHOT, random.Random(8))._replace(**{field: value})
    assert wire.SNAPSHOT.build(as_dict(snapshot)) == wire.encode(snapshot)[2:]


@each_kind
def test_damaged_bytes_are_refused_by_both_or_mean_exactly_themselves(kind):
    chance, (_, structure) = random.Random(kind), wire.PACKETS[kind]
    for _ in range(400):
        data = bytearray(wire.encode(random_packet(kind, chance)))
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(2, len(data))] = chance.randrange(256)
        try:
            again = wire.encode(wire.decode(bytes(data)))
        except ProtocolError:
            again = None
        try:
            reference = data[:2] + structure.build(structure.parse(data[2:]))
        except (ConstructError, ProtocolError):
            reference = None
        assert again == (data if reference == data else None)


@each_kind
def test_a_packet_cut_short_or_run_on_is_refused(kind):
    data = wire.encode(random_packet(kind, random.Random(6), full=True))
    for bad in [*(data[:length] for length in range(len(data))), data + b"\0"]:
        with pytest.raises(ProtocolError):
            wire.decode(bad)


def test_noise_raises_only_protocol_errors():
    chance = random.Random(7)
    for _ in range(3000):
        envelope = chance.choice([b"", b"\1", bytes([1, chance.randrange(4)])])
        with pytest.raises(ProtocolError):
            wire.decode(envelope + chance.randbytes(chance.randrange(6, 200)))


@pytest.mark.parametrize(
    ("digits", "message"),
    [
        ("04 00", "version at byte 0: 4 is outside 3 to 3"),
        ("03 09", "kind at byte 1: 9 is outside 0 to 7"),
        ("03 00 0001 00", "sequence at byte 4: the packet ends too soon"),
        ("03 00 0001 0001 00000000 05", "seats at byte 10: 5 is outside 0 to 4"),
        ("03 04 00000003 6162", "packed at byte 6: the packet ends too soon"),
        ("03 02 0001 00 ff", "byte 5: 1 more after the packet's end"),
    ],
)
def test_a_refusal_names_the_field_and_the_byte(digits, message):
    with pytest.raises(ProtocolError) as caught:
        wire.decode(bytes.fromhex(digits))
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("kind", "size"),
    [(PacketKind.INPUT, 63), (PacketKind.SNAPSHOT, 1182), (PacketKind.EVENTS, 1013)],
)
def test_the_fullest_packet_fits_one_datagram(kind, size):
    data = wire.encode(random_packet(kind, random.Random(8), full=True))
    assert len(data) == size <= wire.MAX_PACKET_BYTES == 1200


def test_too_many_rows_are_not_sent():
    with pytest.raises(ProtocolError, match="49 rows, over 48"):
        wire.encode(Events(1, (Event(EventKind.GRAB),) * 49))


@pytest.mark.parametrize("corner", [-1_000_000, 0, 1_000_000])
def test_a_hand_can_be_anywhere_in_reach_of_the_largest_level(corner):
    origin, arm = corner - wire.ORIGIN_MARGIN, REACH + HAND_RADIUS
    body = BodyView(0, corner - arm + 0.1, corner + MAX_SPAN + arm + 0.1, -1.0)
    snapshot = random_packet(PacketKind.SNAPSHOT, random.Random(9))
    snapshot = snapshot._replace(origin_x=origin, origin_y=origin, bodies=(body,))
    at, angle = through_the_wire(snapshot).moved[0]
    assert at == pytest.approx(complex(body.x, body.y), abs=0.18)
    assert angle == pytest.approx(math.tau - 1, abs=1e-4)


def test_counters_wrap_and_measures_clamp():
    row = SeatInput(0, 9.0, -9.0, 0, 0, 2.0, -1.0, 257, 0, 0, 0, 0, 0)
    sent = Input(2**16 + 1, 2**16 + 2, 2**32 + 3, (row,))
    assert through_the_wire(sent) == (1, 2, 3, ((0, 1, -1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0),))
    assert through_the_wire(Handover(2**16, 2**32 + 5, 258, b"")) == (0, 5, 2, b"")


@each_kind
def test_a_packet_s_fields_are_in_the_order_of_its_layout(kind):
    packet_type, structure = wire.PACKETS[kind]
    assert packet_type._fields == tuple(named.name for named in structure.subcons if named.name)


def test_the_documented_tables_are_current():
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
    assert "`seen_tick`" in page
    assert tables.renewed(page) == page, "run: python -m protocol.tables docs/protocol.md"
