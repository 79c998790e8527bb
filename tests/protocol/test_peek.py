"""The relay's quick readers and writers agree with the codec, on sound packets and spoilt ones."""

import pytest

from protocol import peek, wire
from protocol.errors import ProtocolError
from protocol.fragments import Fragments
from protocol.packets import Fragment, Ping, Pong
from protocol.vocabulary import Lane

SAMPLES = [
    (peek.PING, Ping(65535, Lane.UDP, 3, 12.5, 0xFEDCBA98)),
    (peek.PONG, Pong(7, 0xFEDCBA98, 65535)),
    (peek.FRAGMENT, Fragment(9, 1, 2, b"piece")),
    (peek.FRAGMENT, Fragment(9, 15, 16, bytes(wire.PIECE_BYTES))),
]


def fault(read, data):
    try:
        read(data)
    except ProtocolError as error:
        return str(error)
    return None


@pytest.mark.parametrize(("raw", "packet"), SAMPLES)
def test_a_raw_packet_is_written_back_as_it_was_read(raw, packet):
    data = wire.encode(packet)
    assert raw.write(*raw.read(data)) + data[raw.size :] == data


@pytest.mark.parametrize(("raw", "packet"), SAMPLES)
def test_a_raw_reader_refuses_just_what_the_codec_does(raw, packet):
    data = wire.encode(packet)
    spoilt = [data[:size] for size in range(raw.size + 1)] + [data[:-1], data + b"\0"]
    for at in set(range(raw.size)) - {peek.KIND}:
        for byte in range(256):
            changed = data[:at] + bytes([byte]) + data[at + 1 :]
            spoilt += [changed, changed + b"\0"]
    faults = [fault(wire.decode, each) for each in spoilt]
    assert [fault(raw.read, each) for each in spoilt] == faults
    assert None in faults
    assert any(faults)


def test_a_raw_ping_gives_its_round_trip_in_known_units():
    *_, rtt, _ = peek.PING.read(wire.encode(Ping(1, Lane.UDP, 1, 150.0, 0)))
    assert rtt / peek.RTT_UNITS_PER_S == pytest.approx(0.15)


def test_fragments_come_whole_undecoded_and_after_their_numbers_wrap():
    sender, receiver = Fragments(), Fragments()
    for _ in range((1 << 16) - 2):
        sender.cut(b"")
    for packet in (b"a" * 2000, b"b" * 2000, b"c" * 2000):
        assert [receiver.add_encoded(each) for each in sender.cut(packet)] == [None, packet]
