"""Edge counters, which carry every press and release through loss and between ticks."""

from functools import lru_cache
from typing import cast

import msgspec

from protocol.counters import EDGES, SEQUENCE
from protocol.packets import SeatInput
from protocol.vocabulary import GRIP_PULL, MAX_SEATS, Button, Intent, limit

SWITCHES = 2 + len(Button)  # both hands, then the buttons
MAX_BACKLOG = 4  # edges: replaying more after a long silence would only delay the present
MAX_STALE = 15  # packets in a row: no lane reorders so many, so the newest was a stranger's

_LIMP = Intent()


class EdgeWriter:
    """The sending end for one seat. Tell it of every change, however brief."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._edges = [0] * SWITCHES
        self._pulls = [1.0, 1.0]
        self._noted = _LIMP

    def note(self, intent: Intent) -> bool:
        """True if anything was pressed or released."""
        noted, self._noted = self._noted, intent
        if intent.pulls == noted.pulls and intent.buttons == noted.buttons:
            return False
        before = self._edges.copy()
        gripping = [pull >= GRIP_PULL for pull in intent.pulls]
        for switch, down in enumerate(gripping + [button in intent.buttons for button in Button]):
            if down != self._edges[switch] % 2:
                self._edges[switch] = EDGES.wrap(self._edges[switch] + 1)
        for side, pull in enumerate(intent.pulls):
            if gripping[side]:
                self._pulls[side] = pull
        return self._edges != before

    def row(self, aims: tuple[complex, complex]) -> SeatInput:
        left, right = aims
        steering = (left.real, left.imag, right.real, right.imag, *self._pulls)
        return SeatInput._make((self._seat, *steering, *self._edges))


class EdgeReader(msgspec.Struct, dict=True):
    """The receiving end for one seat. It plays one edge of each switch a tick."""

    latest: SeatInput | None = None
    sequence: int = 0
    played: list[int] = []
    stale: int = 0
    # The intent, once every edge has been played. With no annotation it is no field, nor saved.
    _steady = cast(Intent | None, None)

    def receive(self, row: SeatInput, sequence: int) -> bool:
        """False if a later packet has come already."""
        if self.latest is None or self.stale >= MAX_STALE:
            # The sender's counters may have run for a while: only what is down now is news.
            self.played = [count - count % 2 for count in row.edges]
            self._steady = None
        elif SEQUENCE.ahead(sequence, self.sequence) <= 0:
            self.stale += 1
            return False
        elif row != self.latest:
            self._steady = None
        self.latest, self.sequence, self.stale = row, sequence, 0
        return True

    def next_intent(self) -> Intent:
        if self._steady:
            return self._steady
        row, played = self.latest, self.played
        if row is None:
            return _LIMP
        if (edges := [*row.edges]) != played:
            self._play_edges(edges)
        left, right = row.aims
        left_pull, right_pull = row.left_pull, row.right_pull
        pulls = (
            (left_pull if left_pull > GRIP_PULL else GRIP_PULL) if played[0] % 2 else 0.0,
            (right_pull if right_pull > GRIP_PULL else GRIP_PULL) if played[1] % 2 else 0.0,
        )
        intent = Intent((limit(left), limit(right)), pulls, _buttons_down(*played[2:]))
        if edges == played:
            self._steady = intent
        return intent

    def _play_edges(self, edges: list[int]) -> None:
        played = self.played
        for switch, count in enumerate(edges):
            if count != played[switch] and (backlog := EDGES.wrap(count - played[switch])):
                if backlog > MAX_BACKLOG:  # skip whole taps, so that down stays down
                    backlog = MAX_BACKLOG - backlog % 2
                played[switch] = EDGES.wrap(count - backlog + 1)


@lru_cache(maxsize=4 * MAX_SEATS)  # buttons change far less often than sticks
def _buttons_down(*edges: int) -> frozenset[Button]:
    return frozenset(button for button in Button if edges[button] % 2)
