"""Turns snapshots and events, as they arrive, into an even flow of moments."""

import threading
from collections import deque
from collections.abc import Iterable

from client.session.moment import Moment
from client.session.playhead import Playhead
from client.session.stride import Stride
from levels.parts import Layout
from protocol.counters import TICK
from protocol.packets import Event, Snapshot

KEPT_STRIDES = 32  # well over the playhead's longest delay
KEPT_EVENTS = 512  # while nothing is drawn, older ones are forgotten


class Timeline:
    """It reads no clock. One thread may add to it while another shows it."""

    def __init__(self, layout: Layout) -> None:
        self.seen_tick = 0
        self._layout = layout
        self._lock = threading.Lock()
        self._playhead = Playhead()
        self._newest: tuple[int, Snapshot] | None = None
        self._strides: deque[tuple[int, int, Stride]] = deque(maxlen=KEPT_STRIDES)
        self._events: deque[Event] = deque(maxlen=KEPT_EVENTS)

    def add_snapshot(self, snapshot: Snapshot, now: float) -> None:
        start, before = self._newest or (snapshot.tick, snapshot)
        end = TICK.unwrap(snapshot.tick, start)
        if self._newest and end <= start:
            return
        stride = Stride(before, snapshot, end - start, self._layout)
        with self._lock:
            if snapshot.epoch != before.epoch:
                self._playhead.change_host()
            self._playhead.arrive(end, now)
            self._strides.append((start, end, stride))
            self._newest = (end, snapshot)

    def add_events(self, events: Iterable[Event]) -> None:
        with self._lock:
            self._events += events

    def moment(self, now: float) -> Moment | None:
        """None until there is a snapshot."""
        with self._lock:
            if self._newest is None:
                return None
            tick = self._playhead.advance(now)
            while self._strides and self._strides[0][1] <= tick:
                self._strides.popleft()
            if self._strides:
                start, end, stride = self._strides[0]
                fraction = max(0.0, tick - start) / max(1, end - start)
            else:
                start, snapshot = self._newest
                stride, fraction = Stride(snapshot, snapshot, 0, self._layout), 0.0
            self.seen_tick = max(start, int(tick))
            # An event waits for the snapshot that shows it, or a splat would precede its death.
            due = []
            while self._events and TICK.ahead(self._events[0].tick, start) <= 0:
                due.append(self._events.popleft())
        return stride.moment(fraction, due)
