"""Turns snapshots and events, as they arrive, into an even flow of moments."""

import math
import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from client.session.arrivals import Arrivals
from client.session.coast import MAX_COAST_TICKS, Coast
from client.session.mend import Mend
from client.session.moment import Moment
from client.session.playhead import Playhead
from client.session.stride import Stride
from client.session.walls import Walls
from levels.parts import Layout
from protocol.counters import EPOCH, TICK
from protocol.packets import Event, Snapshot
from protocol.vocabulary import TICK_RATE

KEPT_SNAPSHOTS = 48  # well over the longest buffer
KEPT_EVENTS = 512  # while nothing is drawn, older ones are forgotten
EVENTS_AT_ONCE = 64  # the rest wait a frame, so that a flood cannot stop the window
UNWATCHED_S = 0.25  # with no moment taken for this long, nobody is looking at one


class _Entry(NamedTuple):
    place: int  # in ticks, on a count that neither wraps nor breaks at a change of host
    snapshot: Snapshot


class _Leg(NamedTuple):
    """From one snapshot to the next, or on past the last that its host sent."""

    start: _Entry
    end: _Entry | None
    motion: Stride | Coast


_PLACE = attrgetter("place")


class Timeline:
    """It reads no clock. One thread may add to it while another shows it."""

    def __init__(self, layout: Layout) -> None:
        self.seen_tick = 0
        self.frames = 0
        self.starved_frames = 0  # those that wanted a time past the newest snapshot
        self._layout = layout
        self._walls = Walls(layout.level)
        self._lock = threading.Lock()
        self._arrivals = Arrivals()
        self._playhead = Playhead(self._arrivals)
        self._mend = Mend(self._walls)
        self._entries: list[_Entry] = []
        self._events: deque[Event] = deque(maxlen=KEPT_EVENTS)
        self._arrived_at: float | None = None
        self._leg: _Leg | None = None
        self._shown_place = self._shown_at = -math.inf
        self._speed, self._offset_s = 1.0, 0.0

    @property
    def buffer_s(self) -> float:
        """How far the picture is kept behind the usual arrival of snapshots."""
        return self._arrivals.buffer / TICK_RATE

    def set_speed(self, speed: float, now: float) -> None:
        """The host ticks at this share of the full rate from now on."""
        with self._lock:
            self._offset_s += now * (self._speed - speed)
            self._speed = speed

    def stalled_s(self, now: float) -> float:
        return 0.0 if self._arrived_at is None else max(0.0, now - self._arrived_at)

    def add_snapshot(self, snapshot: Snapshot, now: float) -> bool:
        """True if it is the newest so far. A later epoch is newer, whatever its tick."""
        with self._lock:
            place, newest = self._entries[-1] if self._entries else (-1, None)
            reigns = EPOCH.ahead(snapshot.epoch, newest.epoch) if newest else 1
            if reigns < 0:
                return False
            self._arrived_at = now
            if newest is None or reigns:
                self._arrivals.change_host()
                place += 1
            elif (ahead := TICK.ahead(snapshot.tick, newest.tick)) > 0:
                place += ahead
            else:
                self._slot_in(_Entry(place + ahead, snapshot))
                return False
            self._arrivals.add(place, self._paced(now))
            self._entries.append(_Entry(place, snapshot))
            del self._entries[:-KEPT_SNAPSHOTS]
            if now - self._shown_at > UNWATCHED_S:
                self.seen_tick = snapshot.tick
            return True

    def add_events(self, events: Iterable[Event]) -> None:
        """In any order, but each only once."""
        with self._lock:
            self._events += events

    def moment(self, now: float) -> Moment | None:
        """None until there is a snapshot."""
        with self._lock:
            if not self._entries:
                return None
            newest = self._entries[-1].place
            reached = self._leg.start.place if self._leg else -math.inf
            place, jumped = self._playhead.advance(self._paced(now), reached, newest)
            self.frames += 1
            self.starved_frames += place > newest

            leg = self._leg_at(place)
            ticks = max(0.0, place - leg.start.place)
            moment = leg.motion.moment(ticks)
            self._mend_any_break(leg, jumped, moment, now)
            self._leg, self._shown_place, self._shown_at = leg, place, now
            drawn = int(ticks if leg.end else min(ticks, MAX_COAST_TICKS))
            self.seen_tick = TICK.wrap(moment.snapshot.tick + drawn)
            moment, due = self._mend.apply(moment, now), self._due(moment.snapshot.tick)
            return moment._replace(events=due) if due else moment

    def _paced(self, now: float) -> float:
        """A clock that slows with the host, so that slow motion is not taken for a poor link."""
        return now * self._speed + self._offset_s

    def _slot_in(self, late: _Entry) -> None:
        index = bisect_right(self._entries, late.place, key=_PLACE)
        if index and late.place > self._shown_place:
            before = self._entries[index - 1]
            if before.place < late.place and before.snapshot.epoch == late.snapshot.epoch:
                self._entries.insert(index, late)
                del self._entries[:-KEPT_SNAPSHOTS]

    def _leg_at(self, place: float) -> _Leg:
        entries = self._entries
        index = max(0, bisect_right(entries, place, key=_PLACE) - 1)
        start = entries[index]
        before, end = (
            entries[at]
            if 0 <= at < len(entries) and entries[at].snapshot.epoch == start.snapshot.epoch
            else None
            for at in (index - 1, index + 1)
        )
        if self._leg and self._leg.start is start and self._leg.end is end:
            return self._leg
        if end:
            ticks = end.place - start.place
            return _Leg(start, end, Stride(start.snapshot, end.snapshot, ticks, self._layout))
        before = before or start
        last = Stride(before.snapshot, start.snapshot, start.place - before.place, self._layout)
        return _Leg(start, None, Coast(start.snapshot, last, self._layout, self._walls))

    def _mend_any_break(self, leg: _Leg, jumped: bool, moment: Moment, now: float) -> None:
        old, seconds = self._leg, max(0.0, now - self._shown_at)
        if old is None or seconds > UNWATCHED_S:
            return
        guessed = old.end is None and self._shown_place > old.start.place and leg is not old
        if jumped or guessed or old.start.snapshot.epoch != leg.start.snapshot.epoch:
            ticks = (
                max(0.0, self._shown_place - old.start.place) + seconds * self._speed * TICK_RATE
            )
            self._mend.begin(old.motion.moment(ticks), moment, now)

    def _due(self, tick: int) -> list[Event]:
        """An event waits for the snapshot that shows it, or a splat would precede its death."""
        if not self._events:
            return []
        waiting = sorted(self._events, key=lambda event: TICK.ahead(event.tick, tick))
        due = [event for event in waiting[:EVENTS_AT_ONCE] if TICK.ahead(event.tick, tick) <= 0]
        if due:
            self._events = deque(waiting[len(due) :], maxlen=KEPT_EVENTS)
        return due
