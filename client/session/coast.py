"""A guess at the motion past the newest snapshot, for when the next is late."""

import cmath
from typing import NamedTuple

from msgspec.structs import replace

from client.session.moment import Figure, Moment
from client.session.stride import Stride, figure_of
from client.session.walls import Walls
from levels.parts import Layout, Pose
from protocol.packets import Snapshot
from protocol.vocabulary import (
    GRIP_BODY,
    GRIP_SEAT,
    HAND_RADIUS,
    HEAD_RADIUS,
    NO_GRIP,
    REACH,
    SIDES,
    TICK_RATE,
    Phase,
    SeatState,
    limit,
)

MAX_COAST_TICKS = 0.12 * TICK_RATE  # any further, and a guess is worse than standing still
MAX_SHIFT = 300.0  # px: further than the fastest head goes in that time
PASSES = 12  # over the arms of a chain, each of which tugs at its neighbours


class _Hold(NamedTuple):
    """A gripping hand moves with a friend's head, or else by a shift that is known."""

    friend: int | None
    shift: complex = 0j


class Coast:
    """Heads keep their velocity, and bodies that of the last stride. Then all holds still."""

    def __init__(self, snapshot: Snapshot, last: Stride, layout: Layout, walls: Walls) -> None:
        self._snapshot, self._layout, self._walls = snapshot, layout, walls
        self._figures = {seat.seat: figure_of(seat) for seat in snapshot.seats}
        self._moved, self._drifts = snapshot.moved, last.drifts()
        self._poses = layout.poses(snapshot.clock / TICK_RATE, self._moved)
        self._latest: tuple[float, Moment] | None = None

    def moment(self, ticks: float) -> Moment:
        ticks = 0.0 if self._snapshot.phase == Phase.PAUSED else min(ticks, MAX_COAST_TICKS)
        if self._latest is None or self._latest[0] != ticks:
            seconds = (self._snapshot.clock + ticks) / TICK_RATE
            moved = {}
            for index, (at, angle) in self._moved.items():
                shift, turn = self._drifts.get(index, (0j, 0.0))
                moved[index] = (at + shift * ticks, angle + turn * ticks)
            poses = self._layout.poses(seconds, moved)
            figures = self._carry_on(ticks / TICK_RATE, poses)
            self._latest = (ticks, Moment(self._snapshot, seconds, figures, poses, []))
        return self._latest[1]

    def _carry_on(self, seconds: float, poses: list[Pose]) -> list[Figure]:
        figures = self._figures
        holds = {
            (seat, side): self._hold(figure, side, poses)
            for seat, figure in figures.items()
            for side in SIDES
            if figure.hands[side].grip != NO_GRIP
        }
        shifts = {
            seat: self._slide(figure.head, figure.velocity * seconds, HEAD_RADIUS)
            for seat, figure in figures.items()
        }
        free = shifts.copy()
        for _ in range(PASSES):
            for (seat, side), hold in holds.items():
                self._tug(figures[seat], side, hold, shifts)
        for seat, figure in figures.items():
            if shifts[seat] != free[seat]:
                shifts[seat] = self._slide(figure.head, shifts[seat], HEAD_RADIUS)
        return [self._shifted(figure, holds, shifts) for figure in figures.values()]

    def _hold(self, figure: Figure, side: int, poses: list[Pose]) -> _Hold:
        hand = figure.hands[side]
        if hand.grip >= GRIP_BODY:
            body = hand.grip - GRIP_BODY
            (at, angle), (to, to_angle) = self._poses[body], poses[body]
            return _Hold(None, to - at + (hand.at - at) * (cmath.rect(1, to_angle - angle) - 1))
        if (friend := self._figures.get(hand.grip - GRIP_SEAT)) is None:
            return _Hold(None)
        held = min(SIDES, key=lambda other: abs(friend.hands[other].at - hand.at))
        clasped = friend.hands[held]
        if abs(clasped.at - hand.at) < abs(friend.head - hand.at) - HEAD_RADIUS + HAND_RADIUS:
            if clasped.grip == GRIP_SEAT + figure.seat:  # each holds the other: one must lead
                return _Hold(min(figure.seat, friend.seat))
            if clasped.grip != NO_GRIP and not GRIP_SEAT <= clasped.grip < GRIP_BODY:
                return self._hold(friend, held, poses)
        return _Hold(friend.seat)

    def _tug(self, figure: Figure, side: int, hold: _Hold, shifts: dict[int, complex]) -> None:
        """Takes up whatever this arm is stretched past its length."""
        arm = figure.hands[side].at - figure.head
        stretched = arm + _shift_of(hold, shifts) - shifts[figure.seat]
        excess = stretched - limit(stretched, max(REACH, abs(arm)))
        if hold.friend is not None and self._figures[hold.friend].state == SeatState.ALIVE:
            excess /= 2
            shifts[hold.friend] -= excess
        shifts[figure.seat] += excess

    def _shifted(
        self, figure: Figure, holds: dict[tuple[int, int], _Hold], shifts: dict[int, complex]
    ) -> Figure:
        shift = shifts[figure.seat]
        head, hands = figure.head + shift, []
        for side, hand in enumerate(figure.hands):
            if hold := holds.get((figure.seat, side)):
                at = hand.at + _shift_of(hold, shifts)
            else:
                at = hand.at + self._slide(hand.at, shift, HAND_RADIUS)
                at = head + limit(at - head, max(REACH, abs(hand.at - figure.head)))
            hands.append(replace(hand, at=at))
        return replace(figure, head=head, hands=(hands[0], hands[1]))

    def _slide(self, at: complex, move: complex, radius: float) -> complex:
        return self._walls.slide(at, limit(move, MAX_SHIFT), radius)


def _shift_of(hold: _Hold, shifts: dict[int, complex]) -> complex:
    return hold.shift if hold.friend is None else shifts[hold.friend]
