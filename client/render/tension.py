"""Finds the chains of three or more players, and how hard each arm in them is pulled."""

from collections.abc import Sequence

from client.session.moment import Figure
from protocol.vocabulary import GRIP_BODY, GRIP_SEAT, HAND_RADIUS, NO_GRIP

SHORTEST_CHAIN = 3  # players: two can see for themselves that they hold each other
CLASP = 2 * HAND_RADIUS  # px: a fist this near a friend's hand holds it, and not their head

Tensions = list[float | None]  # of each arm, as a share of what tears it; None if it is no link


def tensions(figures: Sequence[Figure]) -> dict[int, Tensions]:
    """By seat, for those who are in a chain."""
    holds = [hand for it in figures for hand in it.hands if GRIP_SEAT <= hand.grip < GRIP_BODY]
    if len(holds) < SHORTEST_CHAIN - 1:
        return {}
    by_seat = {figure.seat: figure for figure in figures}
    chains = {seat: {seat} for seat in by_seat}
    arms: dict[int, Tensions] = {
        figure.seat: [None if hand.grip == NO_GRIP else hand.load for hand in figure.hands]
        for figure in figures
    }
    for figure in figures:
        for fist in figure.hands:
            if friend := by_seat.get(fist.grip - GRIP_SEAT):
                joined = chains[figure.seat] | chains[friend.seat]
                chains.update(dict.fromkeys(joined, joined))
                for side, hand in enumerate(friend.hands):
                    if abs(hand.at - fist.at) < CLASP:
                        arms[friend.seat][side] = max(arms[friend.seat][side] or 0.0, fist.load)
    return {seat: arms[seat] for seat, chain in chains.items() if len(chain) >= SHORTEST_CHAIN}
