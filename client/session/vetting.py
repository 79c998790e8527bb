"""The one check of a host's packets against the level, after which their indexes can be trusted."""

from levels.parts import Layout
from levels.schema import Level
from protocol.packets import Event, Snapshot
from protocol.vocabulary import GRIP_BODY, MAX_SEATS, NO_SEAT, SIDES, TOY_EVENTS, Cause, EventKind
from protocol.wire import origin_for


class Vet:
    """Takes whatever `wire.decode` gives, and passes all that an honest host can send."""

    def __init__(self, layout: Layout, level: Level) -> None:
        # Places are counted from the origin in 16 bits, so the right one keeps them all near.
        self.origin = origin_for(level.bounds.x, level.bounds.y)
        self._bodies = len(layout.parts)
        self._checkpoints = len(level.checkpoints)
        self._toys = len(layout.toys)
        hands = range(len(SIDES))
        self._details = {
            EventKind.GRAB: hands,
            EventKind.RELEASE: hands,
            EventKind.TEAR: hands,
            EventKind.MISS: hands,
            EventKind.DEATH: range(len(Cause)),
            EventKind.CHECKPOINT: range(1, self._checkpoints + 1),
            EventKind.OBJECTIVE: range(len(level.objectives)),
            **dict.fromkeys(TOY_EVENTS, range(self._toys)),
        }

    def snapshot(self, snapshot: Snapshot) -> bool:
        """A replay brings only each field's extremes here: see `client.replay.columns`."""
        seats, grips = snapshot.seats, GRIP_BODY + self._bodies
        return (
            (snapshot.origin_x, snapshot.origin_y) == self.origin
            and snapshot.checkpoint <= self._checkpoints
            and len({seat.seat for seat in seats}) == len(seats)
            and all(seat.left_grip < grips and seat.right_grip < grips for seat in seats)
            and all(body.body < self._bodies for body in snapshot.bodies)
            and all(mark.toy < self._toys for mark in snapshot.marks)
        )

    def event(self, event: Event) -> bool:
        details = self._details.get(event.kind)  # nothing reads the detail of any other kind
        seated = event.seat < MAX_SEATS or event.seat == NO_SEAT
        return seated and (details is None or event.detail in details)
