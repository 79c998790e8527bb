"""The motion from one snapshot to the next, and any instant along it."""

import math

from client.session.moment import Figure, Moment
from levels.parts import Layout, Pose
from protocol.packets import Hand, SeatView, Snapshot
from protocol.vocabulary import TICK_RATE, SeatState

HEAD_SLACK = 24.0  # px a tick beyond what its speed explains: any further and it was put there
BODY_LEAP = 64.0  # px a tick: faster than anything falls or is thrown


class Stride:
    """Whatever was put somewhere, and did not travel there, stays until the stride ends."""

    def __init__(self, before: Snapshot, after: Snapshot, ticks: int, layout: Layout) -> None:
        if after.run != before.run or after.clock < before.clock:
            after = before
        self._before, self._ticks, self._layout = before, max(1, ticks), layout
        self._clock_step = after.clock - before.clock
        ends = {seat.seat: seat for seat in after.seats}
        self._seats = [
            (seat, _destination(seat, ends.get(seat.seat, seat), ticks)) for seat in before.seats
        ]
        self._bodies = _motions(before.moved, after.moved, ticks, layout)

    def moment(self, ticks: float) -> Moment:
        """This many ticks after the first snapshot."""
        fraction = ticks / self._ticks
        seconds = (self._before.clock + self._clock_step * fraction) / TICK_RATE
        poses = self._layout.poses(seconds, {})
        for index, at, shift, angle, turn in self._bodies:
            poses[index] = (at + shift * fraction, angle + turn * fraction)
        figures = [_blend(start, end, fraction) for start, end in self._seats]
        return Moment(self._before, seconds, figures, poses, [])

    def drifts(self) -> dict[int, Pose]:
        """How far each body moves and turns in a tick."""
        ticks = self._ticks
        return {index: (shift / ticks, turn / ticks) for index, _, shift, _, turn in self._bodies}


def figure_of(seat: SeatView) -> Figure:
    return Figure(
        seat.seat,
        seat.state,
        bool(seat.arrived),
        seat.head,
        seat.velocity,
        seat.hands,
        seat.condition,
    )


def _destination(start: SeatView, end: SeatView, ticks: int) -> SeatView:
    speed = max(abs(start.velocity), abs(end.velocity))
    travelled = abs(end.head - start.head) <= (speed / TICK_RATE + HEAD_SLACK) * ticks
    same_life = (end.state == SeatState.DEAD) == (start.state == SeatState.DEAD)
    return end if travelled and same_life else start


def _blend(a: SeatView, b: SeatView, fraction: float) -> Figure:
    head = complex(a.x, a.y) + complex(b.x - a.x, b.y - a.y) * fraction
    velocity = complex(a.vx, a.vy) + complex(b.vx - a.vx, b.vy - a.vy) * fraction
    left, right = complex(a.left_x, a.left_y), complex(a.right_x, a.right_y)
    left += (complex(b.left_x, b.left_y) - left) * fraction
    right += (complex(b.right_x, b.right_y) - right) * fraction
    nearer = b if fraction >= 0.5 else a
    hands = (
        Hand(left, nearer.left_grip, nearer.left_load, nearer.left_pose),
        Hand(right, nearer.right_grip, nearer.right_load, nearer.right_pose),
    )
    return Figure(a.seat, a.state, bool(a.arrived), head, velocity, hands, a.condition)


def _motions(
    before: dict[int, Pose], after: dict[int, Pose], ticks: int, layout: Layout
) -> list[tuple[int, complex, complex, float, float]]:
    """Each displaced body's index, place, shift, angle and turn."""
    motions = []
    reset = set()
    for index in before.keys() | after.keys():
        at, angle = start = before.get(index) or layout.parts[index].rest
        # One that leaves the snapshot has been reset, or else has all but stopped.
        to, to_angle = after.get(index, start)
        if abs(to - at) > BODY_LEAP * ticks:
            reset.add(layout.owners[index])
        turn = math.remainder(to_angle - angle, math.tau)
        motions.append((index, at, to - at, math.remainder(angle, math.tau), turn))
    if not reset:
        return motions
    # A rope goes back whole, though its top links have not far to go.
    return [
        (index, at, 0j, angle, 0.0)
        if layout.owners[index] in reset
        else (index, at, shift, angle, turn)
        for index, at, shift, angle, turn in motions
    ]
