"""A whole run that is known in advance, and any instant of it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import itemgetter

from client.session.moment import Moment
from client.session.stride import Stride
from levels.parts import Layout
from protocol.packets import Event, Snapshot
from protocol.vocabulary import EventKind

_PLACE = itemgetter(0)


class Film:
    """Its time is a place: ticks from its start, which run on through a change of host."""

    def __init__(
        self,
        layout: Layout,
        places: Sequence[int],
        clocks: Sequence[int],
        snapshot: Callable[[int], Snapshot],
        events: Sequence[tuple[int, Event]],
    ) -> None:
        """The nth snapshot has the nth place and clock. All have been vetted."""
        self.layout, self.level, self.length = layout, layout.level, places[-1]
        self._places, self._clocks, self._snapshot = places, clocks, snapshot
        self._events = sorted(events, key=_PLACE)
        self.deaths, self.checkpoints = (
            [each for each in self._events if each[1].kind == kind]
            for kind in (EventKind.DEATH, EventKind.CHECKPOINT)
        )
        self._stride: tuple[int, Stride] | None = None

    def moment(self, place: float) -> Moment:
        """Without its events."""
        places = self._places
        index = max(0, bisect_right(places, place) - 1)
        after = min(index + 1, len(places) - 1)
        ticks = places[after] - places[index]
        if self._stride is None or self._stride[0] != index:
            stride = Stride(self._snapshot(index), self._snapshot(after), ticks, self.layout)
            self._stride = index, stride
        return self._stride[1].moment(min(max(0.0, place - places[index]), ticks))

    def events(self, after: float, until: float) -> list[tuple[int, Event]]:
        start, end = (bisect_right(self._events, at, key=_PLACE) for at in (after, until))
        return self._events[start:end]

    def place_at(self, clock: float) -> float:
        """When the run's own clock read this."""
        index = max(0, bisect_right(self._clocks, clock) - 1)
        return self._places[index] + max(0.0, clock - self._clocks[index])
