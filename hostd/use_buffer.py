"""Keeps a press of Use alive for a moment, so that one made just too early still works.

It presses the button again on the player's behalf, so the simulation and its saved state know
nothing of it. A change of host forgets a waiting press, and never repeats one.
"""

from collections.abc import Iterable

from protocol.packets import Event
from protocol.vocabulary import Button, EventKind, Intent

BUFFER_TICKS = 8  # 133 ms. Even, since the button comes up for a tick between presses.

_USE = frozenset({Button.USE})
_ANSWERS = frozenset({EventKind.USE, EventKind.PHOTO, EventKind.SWITCH})  # all that Use can bring


class UseBuffer:
    def __init__(self) -> None:
        self._down: dict[int, bool] = {}
        self._waited: dict[int, int] = {}  # ticks, for each press that has done nothing yet

    def pressing(self, intents: dict[int, Intent]) -> dict[int, Intent]:
        """The intents to play in this tick."""
        for seat, intent in intents.items():
            down = intent.buttons >= _USE
            # What is down when a seat is first seen may have been answered by the last host.
            if down and not self._down.get(seat, True):
                self._waited[seat] = 0
            self._down[seat] = down
        if not self._waited:
            return intents
        played, waiting, self._waited = dict(intents), self._waited, {}
        for seat in waiting.keys() & intents.keys():
            intent, waited = intents[seat], waiting[seat]
            buttons = intent.buttons - _USE if waited % 2 else intent.buttons | _USE
            played[seat] = intent._replace(buttons=buttons)
            if waited < BUFFER_TICKS:
                self._waited[seat] = waited + 1
        return played

    def notice(self, events: Iterable[Event]) -> None:
        """Those of the tick. A press that has been answered is over."""
        for event in events if self._waited else ():
            # Only in a tick with the button down: after any other, a held one would fire unasked.
            if event.kind in _ANSWERS and self._waited.get(event.seat, 0) % 2:
                del self._waited[event.seat]
