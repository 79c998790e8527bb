"""The bytes that a guest receives, with four active players and 20 moving props."""

import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from protocol import peek, wire
from protocol.capture_file import MASK
from protocol.control import Route
from protocol.transport.capture import Capture
from protocol.vocabulary import TICK_RATE
from protocol.wire import PacketKind
from tests.bench import party

PLAY_S = 20.0
TARGETS = {1: 20, 3: 7}  # KB/s, by the ticks between snapshots
HANDOVER_KINDS = (PacketKind.HANDOVER, PacketKind.FRAGMENT)
SECRET_DIGITS = 32  # in a room's state, where a capture has a mask
UDP_HEADER_BYTES = 20 + 8  # with IPv4's
TCP_HEADER_BYTES = 20 + 32  # with IPv4's, and the timestamp option


def measure():
    with tempfile.TemporaryDirectory() as folder:
        guests = {every: Path(folder, f"every {every}") for every in TARGETS}
        relay = Path(folder, "relay")
        _play(guests, relay)
        for every, path in guests.items():
            yield from _figures(every, path)
        yield _standby(relay)


def _play(guests, relay_capture):
    with ExitStack() as stack:
        _, relay = stack.enter_context(party.serving(*party.RELAY, "--capture", str(relay_capture)))
        options = [
            {"route": Route(every=every), "capture": stack.enter_context(Capture(path))}
            for every, path in guests.items()
        ]
        with party.party(relay, party.restless_level(), {}, *options) as sessions:
            party.romp(sessions, party.SETTLE_S + PLAY_S)


def _figures(every, capture):
    rate, target = TICK_RATE // every, TARGETS[every]
    # A client's capture also holds its link to its own hostd, which never leaves the machine.
    records = party.final_play(capture, PLAY_S)
    received = [each for each in records if each.peer.startswith("relay") and not each.sent]
    frames = [each.frame for each in received]
    snapshots = [wire.decode(each) for each in frames if each[peek.KIND] == PacketKind.SNAPSHOT]
    assert len(snapshots) > 0.98 * rate * PLAY_S, "snapshots were lost: the machine is too busy"
    assert statistics.mean(len(each.bodies) for each in snapshots) > 0.98 * party.MOVING_PROPS
    yield f"a guest receives, at {rate} Hz", _kb_a_second(received, _payload), target, "KB/s"
    yield "  with IP, UDP, TCP and WebSocket headers", _kb_a_second(received), target, "KB/s"


def _standby(capture):
    """One guest's hostd is also kept ready to take over, on a connection of its own."""
    records = party.final_play(capture, PLAY_S)
    handovers = [each for each in records if each.sent and each.frame[peek.KIND] in HANDOVER_KINDS]
    return "the standby's handovers besides, with headers", _kb_a_second(handovers), None, "KB/s"


def _payload(record):
    if isinstance(record.frame, bytes):
        return len(record.frame)
    return len(record.frame.replace(MASK, "0" * SECRET_DIGITS).encode())


def _with_headers(record):
    size = _payload(record)
    if record.lane == "udp":
        return UDP_HEADER_BYTES + size
    return TCP_HEADER_BYTES + (2 if size < 126 else 4) + size


def _kb_a_second(records, size=_with_headers):
    return sum(map(size, records)) / PLAY_S / 1000
