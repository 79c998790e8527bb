"""Makes one direction of a link as slow and lossy as its Route asks, for drills and bots."""

import heapq
import itertools
import math
import random
from collections.abc import Callable

import trio

from protocol.control import Route
from protocol.vocabulary import Lane

NOTICE_S = 0.05  # for TCP to notice a loss: three more packets, at 60 Hz
MAX_RESENDS = 6
MAX_IN_FLIGHT = 8192  # datagrams


class Weather:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._calm = not (route.latency_ms or route.jitter_ms or route.loss)
        self._chance = random.Random()
        self._in_flight: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._stream_due = 0.0
        self._wait = trio.CancelScope()

    def carry(self, lane: Lane, deliver: Callable[[], None]) -> None:
        """A lost datagram is gone. A lost piece of a stream is late, and so is all behind it."""
        if self._calm:
            return deliver()
        route, chance = self._route, self._chance
        delay_ms = route.latency_ms / 2 + chance.uniform(-1, 1) * route.jitter_ms
        due = trio.current_time() + max(0.0, delay_ms) / 1000
        if lane is Lane.WS:
            for resends in range(MAX_RESENDS):
                if chance.random() >= route.loss:
                    break
                due += (route.latency_ms / 1000 + NOTICE_S) * 2**resends
            due = self._stream_due = max(due, self._stream_due)
        elif chance.random() < route.loss or len(self._in_flight) >= MAX_IN_FLIGHT:
            return None
        heapq.heappush(self._in_flight, (due, next(self._order), deliver))
        self._wait.deadline = self._in_flight[0][0]
        return None

    async def run(self) -> None:
        while True:
            due = self._in_flight[0][0] if self._in_flight else math.inf
            with trio.CancelScope(deadline=due) as self._wait:
                await trio.sleep_forever()
            while self._in_flight and self._in_flight[0][0] <= trio.current_time():
                heapq.heappop(self._in_flight)[2]()
