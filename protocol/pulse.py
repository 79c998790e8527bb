"""A peer's pings to its relay: when to send them, and what the answers say about the lanes."""

import math
import statistics
from collections import deque

from protocol.control import Route
from protocol.counters import DATAGRAMS, SEQUENCE
from protocol.packets import Ping, Pong
from protocol.vocabulary import Lane

PING_S = 0.25
DOUBT_PING_S = 0.05
DOUBT_S = 0.12  # past the round trip with no answer: ask again, on both lanes
GIVE_UP_S = 0.3  # past two round trips with no answer: leave UDP
PROOFS = 2  # answers in a row before UDP is used: the second shows that our cookie got through
PROOFS_AFTER_FAILING = 6  # or a lane that half works would be left and taken up again all the time
RTT_SAMPLES = 9
LOSS_SAMPLES = 20  # pongs: five seconds
LOSS_SAMPLE_LEAST = 50  # datagrams
THINNING = ((0.25, 3), (0.12, 2))  # at this loss, this many ticks between snapshots
REMEMBERED_PINGS = 256


class Pulse:
    """It is handed the time."""

    def __init__(self, route: Route) -> None:
        self.lane = Lane.WS
        self.rtt_s = 0.0
        self.loss = 0.0  # of datagrams from the relay
        self.every = route.every
        self.datagrams = 0  # received: the link counts them here
        self._route = route
        self._number = 0
        self._asked: dict[int, float] = {}
        self._asked_at = -math.inf
        self._owed_since: float | None = None  # when the first unanswered ping by UDP left
        self._cookie = 0
        self._proofs, self._proofs_needed = 0, PROOFS
        self._rtts: deque[float] = deque(maxlen=RTT_SAMPLES)
        self._tallies: deque[tuple[int, int]] = deque(maxlen=LOSS_SAMPLES)  # sent, received

    def beat(self, now: float, anxious: bool) -> list[tuple[Lane, Ping]]:
        """The pings that are due. An anxious peer has heard nothing for a while."""
        overdue = 0.0 if self._owed_since is None else now - self._owed_since - self.rtt_s
        if overdue > GIVE_UP_S + self.rtt_s:
            self._proofs = 0
            if self.lane is Lane.UDP:
                self.leave_udp()
        doubting = self.lane is Lane.UDP and overdue > DOUBT_S
        if now - self._asked_at < (DOUBT_PING_S if doubting or anxious else PING_S):
            return []
        self._asked_at = now
        lanes = [Lane.UDP] * self._route.udp + [Lane.WS] * (doubting or self.lane is Lane.WS)
        if self._route.udp and self._owed_since is None:
            self._owed_since = now
        return [(lane, self._ping(now)) for lane in lanes]

    def answer(self, pong: Pong, lane: Lane, now: float) -> None:
        if (asked_at := self._asked.pop(pong.number, None)) is None:
            return
        if lane is self.lane or not self._rtts:
            self._rtts.append(now - asked_at)
            self.rtt_s = statistics.median(self._rtts)
        if lane is Lane.WS:
            return
        self._owed_since, self._proofs = None, self._proofs + 1
        if pong.cookie != self._cookie:  # a new address, which the relay is waiting to have proved
            self._cookie, self._proofs, self._asked_at = pong.cookie, 1, -math.inf
        if self.lane is Lane.WS and self._proofs >= self._proofs_needed:
            self.lane, self._asked_at = Lane.UDP, -math.inf
        self._count_loss(pong.sent)

    def leave_udp(self) -> None:
        self.lane, self._asked_at = Lane.WS, -math.inf
        self._proofs, self._proofs_needed = 0, PROOFS_AFTER_FAILING
        self._tallies.clear()  # an outage is no rate of loss

    def excuse(self) -> None:
        """This process was not running, so no answer is late."""
        self._owed_since = None
        self._asked.clear()

    def _ping(self, now: float) -> Ping:
        self._number = SEQUENCE.wrap(self._number + 1)
        self._asked[self._number] = now
        self._asked.pop(SEQUENCE.wrap(self._number - REMEMBERED_PINGS), None)
        rtt_ms = max(0.1, self.rtt_s * 1000) if self._rtts else 0.0
        return Ping(self._number, self.lane, self.every, rtt_ms, self._cookie)

    def _count_loss(self, sent: int) -> None:
        self._tallies.append((sent, self.datagrams))
        first_sent, first_received = self._tallies[0]
        if (expected := DATAGRAMS.ahead(sent, first_sent)) >= LOSS_SAMPLE_LEAST:
            self.loss = max(0.0, 1 - (self.datagrams - first_received) / expected)
            thinned = next((every for loss, every in THINNING if self.loss >= loss), 1)
            self.every = max(self._route.every, thinned)
