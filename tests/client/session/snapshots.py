"""Snapshots for tests that keep their own time."""

from protocol.packets import BodyView, SeatView, Snapshot
from protocol.vocabulary import NO_GRIP, HandPose, Phase, SeatState
from protocol.wire import ORIGIN_MARGIN


def seat(head, velocity=0j, state=SeatState.ALIVE, sequence=0, left_grip=NO_GRIP):
    """Seat 0, with a hand 30 px to each side of its head."""
    x, y = head.real, head.imag
    hands = (x - 30, y, left_grip, 0.0, HandPose.OPEN, x + 30, y, NO_GRIP, 0.0, HandPose.OPEN)
    return SeatView(0, state, 0, sequence, x, y, velocity.real, velocity.imag, *hands)


def snapshot(tick, *seats, moved=None, **changes):
    bodies = tuple(BodyView(n, at.real, at.imag, turn) for n, (at, turn) in (moved or {}).items())
    origin = (-ORIGIN_MARGIN, -ORIGIN_MARGIN)  # that of the yard
    plain = Snapshot(1, tick % 2**32, 1, tick, Phase.PLAYING, 0, 0, 0, 0, *origin, seats, bodies)
    return plain._replace(**changes)
