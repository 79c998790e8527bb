"""Records what a real room of four sends to its relay, as a tape that can be played for ever."""

import itertools
import tempfile
from pathlib import Path
from typing import NamedTuple

from protocol import wire
from protocol.fragments import Fragments
from protocol.packets import Fragment, Handover, Input, Packet, Ping, Snapshot
from protocol.vocabulary import MAX_SEATS, TICK_RATE
from tests.bench import party

TAPE_S = 8
# A room's connections: each seat's client, and then each seat's hostd. Seat 0 hosts.
CLIENTS, HOSTDS = range(MAX_SEATS), range(MAX_SEATS, 2 * MAX_SEATS)
HOSTD = HOSTDS[0]
FIRST_PING = 100  # after those that open the lane
RTT_MS = 1.0  # or the recording machine's hiccups would choose each room's standby


class Cue(NamedTuple):
    time: float  # s
    sender: int
    reliable: bool
    packet: Packet  # a handover is whole


def record():
    with tempfile.TemporaryDirectory() as folder:
        capture = Path(folder, "relay")
        with (
            party.serving(*party.RELAY, "--capture", str(capture)) as (_, relay),
            party.party(relay, party.restless_level(), {}, {}, {}) as sessions,
        ):
            party.romp(sessions, party.SETTLE_S + TAPE_S)
        heard = [each for each in party.final_play(capture, TAPE_S) if not each.sent]
    packets = [wire.decode(each.frame) for each in heard]
    senders, fragments, tape = _senders(heard, packets), Fragments(), []
    for each, packet in zip(heard, packets, strict=True):
        if isinstance(packet, Fragment):
            packet = (whole := fragments.add(packet)) and wire.decode(whole)
        # A ping by WebSocket is one that the recording machine's hiccups called for.
        if packet and not (isinstance(packet, Ping) and each.lane == "ws"):
            sender = senders.get(each.peer, HOSTD)
            tape.append(Cue(each.time - heard[0].time, sender, each.lane == "ws", packet))
    return tape


def _senders(heard, packets):
    """Tells the UDP addresses apart by what they send."""
    senders, pings = {}, {}
    for each, packet in zip(heard, packets, strict=True):
        if each.lane == "ws":
            assert not isinstance(packet, Input | Snapshot), "UDP failed: the machine is too busy"
        elif isinstance(packet, Input):
            senders[each.peer] = CLIENTS[packet.seats[0].seat]
        elif isinstance(packet, Snapshot):
            senders[each.peer] = HOSTD
        elif isinstance(packet, Ping):
            pings[each.peer] = pings.get(each.peer, 0) + 1
    # The host's client hears no snapshots, so it pings more often than an idle hostd does.
    quiet = sorted(pings.keys() - senders.keys(), key=pings.get, reverse=True)
    return senders | dict(zip(quiet, [CLIENTS[0], *HOSTDS[1:]], strict=True))


def looped(tape, seconds):
    """At least so long a stretch of the tape, over and over, with its counters rising."""
    pings = itertools.count(FIRST_PING)
    for lap in range(int(seconds // TAPE_S) + 1):
        ticks = lap * (TAPE_S + 1) * TICK_RATE
        for time, sender, reliable, packet in tape:
            if isinstance(packet, Snapshot | Handover):
                packet = packet._replace(tick=packet.tick + ticks)
            elif isinstance(packet, Ping):
                packet = packet._replace(number=next(pings), rtt_ms=RTT_MS)
            yield Cue(time + lap * TAPE_S, sender, reliable, packet)
