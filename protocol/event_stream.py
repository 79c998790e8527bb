"""Numbers events and tells them on both lanes; at the other end, lets each through once."""

from collections import deque
from collections.abc import Iterable

from protocol.counters import TICK
from protocol.packets import Event
from protocol.vocabulary import build
from protocol.wire import MAX_EVENTS

HOT_AGES = (0, 2)  # ticks: apart, so that one burst of loss seldom takes both copies
RELIABLE_AGE = 30  # ticks: the last resort, and cheaper in batches
RETOLD_EVENTS = 256  # at most, after a relay was lost
REMEMBERED_EVENTS = 1024
_STAMP = Event._fields.index("number")  # and the rest after it


class EventSender:
    def __init__(self, next_number: int = 0, untold: Iterable[Event] = ()) -> None:
        self.next_number = next_number
        self.untold = list(untold)  # on the reliable lane, oldest first
        self._recent: list[Event] = []
        self._told: deque[Event] = deque(maxlen=RETOLD_EVENTS)

    def stamp(self, events: Iterable[Event], tick: int, run: int) -> list[Event]:
        fresh = [
            build(Event, (*event[:_STAMP], number, tick, run))
            for number, event in enumerate(events, self.next_number)
        ]
        self.next_number += len(fresh)
        return fresh

    def tell(self, events: list[Event]) -> None:
        self.untold += events
        self._recent += events

    def retell(self, first_tick: int) -> None:
        again = [event for event in self._told if TICK.ahead(event.tick, first_tick) >= 0]
        self.untold = again + self.untold
        self._told.clear()

    def hot(self, tick: int) -> tuple[Event, ...]:
        """What to send with this tick's snapshot."""
        if not self._recent:
            return ()
        aged = [(TICK.ahead(tick, event.tick), event) for event in self._recent]
        self._recent = [event for age, event in aged if age < HOT_AGES[-1]]
        return tuple([event for age, event in aged if age in HOT_AGES][:MAX_EVENTS])

    def reliable(self, tick: int | None = None) -> list[tuple[Event, ...]]:
        """A packet's worth at a time, once they are due. With no tick, all are."""
        untold = self.untold
        if not untold:
            return []
        waiting = tick is not None and TICK.ahead(tick, untold[0].tick) < RELIABLE_AGE
        if waiting and len(untold) <= MAX_EVENTS:
            return []
        self.untold = []
        self._told += untold
        return [tuple(untold[at : at + MAX_EVENTS]) for at in range(0, len(untold), MAX_EVENTS)]


class EventReceiver:
    """A successor may use a number again, but never on the tick that its predecessor did."""

    def __init__(self) -> None:
        self._seen: dict[tuple[int, int], None] = {}

    def unseen(self, events: Iterable[Event]) -> list[Event]:
        fresh = []
        for event in events:
            if (key := (event.tick, event.number)) not in self._seen:
                self._seen[key] = None
                fresh.append(event)
        while len(self._seen) > REMEMBERED_EVENTS:
            del self._seen[next(iter(self._seen))]
        return fresh
