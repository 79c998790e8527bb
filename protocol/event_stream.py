"""Numbers events and repeats them for a while; at the other end, lets each through once."""

from collections import deque
from collections.abc import Iterable

from protocol.counters import EVENT_NUMBER
from protocol.packets import Event
from protocol.wire import MAX_EVENTS

REPEAT_TICKS = 6  # a lossy lane has this many chances before the reliable copy must do
REMEMBERED_EVENTS = 1024  # an event further behind than this is taken for a repeat


class EventSender:
    def __init__(self, next_number: int = 0) -> None:
        self._next_number = next_number
        self._recent: deque[Event] = deque(maxlen=MAX_EVENTS)

    def stamp(self, events: Iterable[Event], tick: int, run: int) -> tuple[Event, ...]:
        fresh = tuple(
            event._replace(number=number, tick=tick, run=run)
            for number, event in enumerate(events, self._next_number)
        )
        self._next_number += len(fresh)
        self._recent += fresh
        return fresh

    def repeats(self, tick: int) -> tuple[Event, ...]:
        while self._recent and self._recent[0].tick <= tick - REPEAT_TICKS:
            self._recent.popleft()
        return tuple(self._recent)


class EventReceiver:
    def __init__(self) -> None:
        self.newest: int | None = None
        self._seen = 0  # bit n: the event n behind the newest

    def unseen(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if self._admit(event.number)]

    def _admit(self, number: int) -> bool:
        ahead = 1 if self.newest is None else EVENT_NUMBER.ahead(number, self.newest)
        if ahead > 0:
            self.newest = number
            self._seen = (self._seen << ahead | 1) & ((1 << REMEMBERED_EVENTS) - 1)
            return True
        if -ahead >= REMEMBERED_EVENTS or self._seen >> -ahead & 1:
            return False
        self._seen |= 1 << -ahead
        return True
