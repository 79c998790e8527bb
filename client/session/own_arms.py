"""Draws a local player's free hands ahead of the host, so that they answer the aim at once."""

from typing import NamedTuple

from msgspec.structs import replace

from client.session.moment import Figure, Moment
from client.session.steering import Steering
from client.session.walls import Walls
from levels.parts import Layout
from levels.schema import Level
from levels.set_pieces import Tilts
from protocol.packets import Hand
from protocol.vocabulary import NO_GRIP, REACH, STRETCHED_REACH, Condition, Phase, SeatState, limit

MAX_LEAD = 40.0  # px: about as far as the real hand gets before it is shown
EASE_S = 0.08


class _Lead(NamedTuple):
    aim: complex = 0j
    length: float = 0.0
    since: float = 0.0

    def left_at(self, now: float) -> float:
        return self.length * min(1.0, max(0.0, 1 - (now - self.since) / EASE_S)) ** 3


_NO_LEAD = _Lead()
_STEERED = (SeatState.ALIVE, SeatState.DRONE)
_STRETCHED = int(Condition.STRETCHED)  # a flag's own operators are slow


class OwnArms:
    def __init__(self, level: Level, steering: Steering) -> None:
        self._walls = Walls(level, MAX_LEAD)
        self._steering, self._tilts = steering, Tilts(Layout(level))
        self._leads: dict[tuple[int, int], _Lead] = {}

    def lead(self, moment: Moment, now: float) -> Moment:
        if moment.snapshot.phase != Phase.PLAYING:
            return moment
        turn = self._tilts.turn(moment.poses)
        figures = [
            self._figure(figure, seat.sequence, turn, now)
            for figure, seat in zip(moment.figures, moment.snapshot.seats, strict=True)
        ]
        return moment._replace(figures=figures)

    def _figure(self, figure: Figure, sequence: int, turn: complex, now: float) -> Figure:
        aims = self._steering.aims(figure.seat)
        if aims is None or figure.state not in _STEERED:
            return figure
        applied = self._steering.sent_aims(figure.seat, sequence) or aims
        # A stick points across the screen, and these are from the head to a point on the page.
        arm = (STRETCHED_REACH if figure.condition & _STRETCHED else REACH) / turn
        if aims == applied and not self._leads:
            return figure
        left = self._hand(figure, 0, aims[0] * arm, applied[0] * arm, now)
        right = self._hand(figure, 1, aims[1] * arm, applied[1] * arm, now)
        return replace(figure, hands=(left, right))

    def _hand(self, figure: Figure, side: int, aim: complex, applied: complex, now: float) -> Hand:
        hand, key = figure.hands[side], (figure.seat, side)
        if hand.grip != NO_GRIP:
            self._leads.pop(key, None)
            return hand
        lead = self._leads.get(key, _NO_LEAD)
        length = lead.left_at(now)
        # In proportion to the change, or a trembling stick would make a hand flicker. An arm that
        # is let go only falls, which cannot be foretold.
        wanted = min(MAX_LEAD, abs(aim - applied)) if aim else 0.0
        if wanted > length:
            lead = self._leads[key] = _Lead(aim, wanted, now)
            length = wanted
        if not length:
            self._leads.pop(key, None)
            return hand
        move = limit(figure.head + (aim or lead.aim) - hand.at, length)
        return Hand(hand.at + self._walls.shorten(hand.at, move), hand.grip, hand.load, hand.pose)
