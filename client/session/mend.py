"""Hides a break in the motion: all is drawn where it was heading, and eases to where it is."""

import math

from msgspec.structs import replace

from client.session.moment import Figure, Moment
from client.session.walls import Walls
from protocol.vocabulary import HEAD_RADIUS, REACH, SeatState, limit

MEND_S = 0.26  # over twice the longest guess, so that taking one back never turns a motion round
MAX_MEND = 700.0  # px: from further off, a glide would only be a smear
WALLED_MEND = 64.0  # px: a head this near its true place is on the same side of every wall


class Mend:
    def __init__(self, walls: Walls) -> None:
        self._walls = walls
        self._since = -math.inf
        self._figures: dict[int, list[complex]] = {}  # the offsets of a head and its hands
        self._bodies: dict[int, tuple[complex, float]] = {}

    def begin(self, expected: Moment, actual: Moment, now: float) -> None:
        """Whatever is left of an earlier break is carried into this one."""
        expected = self.apply(expected, now)
        self._since, self._figures, self._bodies = now, {}, {}
        if expected.snapshot.run != actual.snapshot.run:
            return
        drawn = {one.seat: one for one in expected.figures if one.state != SeatState.DEAD}
        for figure in actual.figures:
            if (was := drawn.get(figure.seat)) and abs(was.head - figure.head) < MAX_MEND:
                hands = (a.at - b.at for a, b in zip(was.hands, figure.hands, strict=True))
                self._figures[figure.seat] = [was.head - figure.head, *hands]
        for index, (pose, true) in enumerate(zip(expected.poses, actual.poses, strict=True)):
            if pose != true and abs(pose[0] - true[0]) < MAX_MEND:
                turn = math.remainder(pose[1] - true[1], math.tau)
                self._bodies[index] = (pose[0] - true[0], turn)

    def apply(self, moment: Moment, now: float) -> Moment:
        if now - self._since >= MEND_S:
            return moment
        left = (1 - max(0.0, now - self._since) / MEND_S) ** 2
        poses = moment.poses.copy()
        for index, (shift, turn) in self._bodies.items():
            poses[index] = (poses[index][0] + shift * left, poses[index][1] + turn * left)
        figures = [self._figure(figure, left) for figure in moment.figures]
        return moment._replace(figures=figures, poses=poses)

    def _figure(self, figure: Figure, left: float) -> Figure:
        if figure.seat not in self._figures or figure.state == SeatState.DEAD:
            return figure
        shift, *hand_shifts = (offset * left for offset in self._figures[figure.seat])
        if abs(shift) < WALLED_MEND:
            shift = self._walls.slide(figure.head, shift, HEAD_RADIUS)
        head, hands = figure.head + shift, []
        for hand, hand_shift in zip(figure.hands, hand_shifts, strict=True):
            arm = hand.at + hand_shift - head
            excess = arm - limit(arm, max(REACH, abs(hand.at - figure.head)))
            hands.append(replace(hand, at=hand.at + hand_shift - (0 if hand.grip else excess)))
            head += excess if hand.grip else 0
        return replace(figure, head=head, hands=(hands[0], hands[1]))
