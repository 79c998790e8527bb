"""The choice of lane, the measure of a link, and long packets in short datagrams."""

import heapq
import itertools
import random
from functools import partial

import pytest
import trio

from protocol import wire
from protocol.control import Route
from protocol.fragments import MAX_CUT_BYTES, Fragments
from protocol.invites import Address
from protocol.packets import Pong
from protocol.pulse import Pulse
from protocol.rooms import Denial
from protocol.transport.uplink import Uplink
from protocol.vocabulary import Lane

STEP_S = 1 / 60


class Line:
    """A Pulse on a fake clock, and a relay that answers it and streams to it."""

    def __init__(self, rtt_s=0.002, loss=0.0, **route):
        self.pulse, self.rtt_s, self.loss = Pulse(Route(**route)), rtt_s, loss
        self.blocked, self.cookie, self.now, self.sent = False, 7, 0.0, 0
        self.pings, self.lanes = [], []
        self._chance, self._pongs, self._order = random.Random(3), [], itertools.count()

    def run(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.now += STEP_S
            while self._pongs and self._pongs[0][0] <= self.now:
                at, _, lane, pong = heapq.heappop(self._pongs)
                self.pulse.datagrams += lane is Lane.UDP
                self.pulse.answer(pong, lane, at)
            for lane, ping in self.pulse.beat(self.now, anxious=False):
                self._answer(lane, ping)
            if self.pulse.lane is Lane.UDP:
                self.sent += 1
                self.pulse.datagrams += self._passes()
            self.lanes.append(self.pulse.lane)
        return self.pulse.lane

    def _answer(self, lane, ping):
        self.pings.append((lane, ping))
        if lane is Lane.WS or self._passes():
            self.sent += lane is Lane.UDP
            if lane is Lane.WS or self._passes():
                pong = Pong(ping.number, self.cookie, self.sent % 65536)
                heapq.heappush(self._pongs, (self.now + self.rtt_s, next(self._order), lane, pong))

    def _passes(self):
        return not self.blocked and self._chance.random() >= self.loss


def test_udp_is_taken_up_once_its_address_is_proved_and_the_websocket_then_rests():
    line = Line()
    assert line.run(0.1) is Lane.UDP
    line.pings.clear()
    line.run(5)
    assert {(lane, ping.lane, ping.cookie) for lane, ping in line.pings} == {(1, 1, 7)}


def test_it_falls_back_in_mid_game_and_returns_when_udp_does():
    line = Line()
    line.run(2)
    line.blocked = True
    assert line.run(0.7) is Lane.WS
    assert (Lane.WS, Lane.WS) in [(lane, ping.lane) for lane, ping in line.pings[-2:]]
    assert line.run(10) is Lane.WS
    line.blocked = False
    assert line.run(3) is Lane.UDP
    line.run(2)
    assert (line.pulse.loss, line.pulse.every) == (0, 1)


def test_a_route_without_udp_sends_no_datagram():
    line = Line(udp=False)
    assert line.run(5) is Lane.WS
    assert {lane for lane, _ in line.pings} == {Lane.WS}


def test_ordinary_loss_neither_changes_the_lane_nor_thins_snapshots():
    line = Line(rtt_s=0.15, loss=0.02)
    line.run(2)
    line.lanes.clear()
    line.run(600)
    assert set(line.lanes) == {Lane.UDP}
    assert {ping.every for _, ping in line.pings} == {1}
    assert line.pulse.rtt_s == pytest.approx(0.15)


def test_heavy_loss_asks_for_fewer_snapshots():
    line = Line(loss=0.18)
    line.run(30)
    assert max(ping.every for _, ping in line.pings) >= 2


def test_a_new_address_is_proved_at_once():
    line = Line()
    line.run(2)
    line.cookie = 8
    assert line.run(0.3) is Lane.UDP
    assert line.pings[-1][1].cookie == 8


def test_a_stall_of_our_own_is_not_blamed_on_udp():
    line = Line(rtt_s=0.1)
    line.run(2)
    while line.pulse.beat(line.now, anxious=False) == []:
        line.now += STEP_S
    line.now += 5
    line.pulse.excuse()
    assert line.run(0.05) is Lane.UDP


@pytest.mark.parametrize("size", [1, wire.PIECE_BYTES, wire.PIECE_BYTES + 1, MAX_CUT_BYTES])
def test_a_long_packet_comes_whole_from_pieces_in_any_order(size):
    chance, receiver = random.Random(size), Fragments()
    pieces = Fragments().cut(data := chance.randbytes(size))
    chance.shuffle(pieces)
    assert max(map(len, pieces)) <= wire.MAX_PACKET_BYTES
    *early, last = [receiver.add(wire.decode(piece)) for piece in pieces]
    assert (set(early) - {None}, last) == (set(), data)


def test_pieces_of_different_packets_are_never_mixed():
    sender, receiver = Fragments(), Fragments()
    old, new = sender.cut(b"a" * 2000), sender.cut(b"b" * 2000)
    arrivals = [receiver.add(wire.decode(piece)) for piece in (old[0], new[1], old[1], new[0])]
    assert arrivals == [None, None, None, b"b" * 2000]


async def test_a_relay_that_hangs_up_before_its_handshake_is_not_waited_for():
    async with trio.open_nursery() as nursery:
        serve = partial(trio.serve_tcp, lambda stream: stream.receive_some(), 0, host="127.0.0.1")
        [listener] = await nursery.start(serve)
        uplink = Uplink(Address(*listener.socket.getsockname()), Route())
        assert (await uplink.run(print, dial_s=30)).cause is Denial.CLOSED
        nursery.cancel_scope.cancel()
