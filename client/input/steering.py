"""Turns one seat's readings into intents: toggled grips, grips kept over a break, giving up."""

import math
from dataclasses import dataclass

from client.input.device import Reading
from protocol.vocabulary import Button, Intent

GIVE_UP_HOLD_S = 0.6  # a brushed key must not cost a life
PAUSE_GRACE_S = 1.5  # to get a finger back on the grip after a menu
REPLUG_GRACE_S = 5.0  # the hands were busy with a cable


@dataclass
class _Hand:
    pull: float = 0.0  # as last asked of the host
    down: bool = False
    toggled: bool = False
    kept: float = 0.0  # the pull from before a break, until the player takes over again

    def follow(self, pull: float, toggling: bool) -> float:
        down = pull > 0
        if down != self.down:
            self.down = down
            if down:
                self.toggled = not (self.toggled or self.kept)
            if down or not toggling:
                self.kept = 0.0
        self.toggled &= toggling
        self.pull = max(self.kept, float(self.toggled) if toggling else pull)
        return self.pull


class Steering:
    def __init__(self) -> None:
        self._hands = (_Hand(), _Hand())
        self._grace: float | None = 0.0  # set during a break, and before the first reading
        self._kept_until = -math.inf
        self._give_up_at = math.inf

    def hold_on(self, grace: float) -> Intent:
        """During a break the arms go slack and the grips stay, as they do for `grace` after it."""
        self._grace = max(grace, self._grace or 0.0)
        self._give_up_at = math.inf
        left, right = self._hands
        return Intent(pulls=(left.pull, right.pull))

    def follow(self, reading: Reading, now: float, toggling: bool) -> Intent:
        if self._grace is not None:
            self._kept_until, self._grace = now + self._grace, None
            for hand, pull in zip(self._hands, reading.pulls, strict=True):
                hand.kept, hand.down = hand.pull, pull > 0
        left, right = self._hands
        if now >= self._kept_until:
            left.kept = right.kept = 0.0
        pulls = left.follow(reading.pulls[0], toggling), right.follow(reading.pulls[1], toggling)
        return Intent(reading.aims, pulls, self._buttons(reading.buttons, now))

    def let_go(self) -> None:
        """Forgets every grip that no finger is holding."""
        for hand in self._hands:
            hand.pull, hand.kept, hand.toggled = 0.0, 0.0, False

    def _buttons(self, held: frozenset[Button], now: float) -> frozenset[Button]:
        if Button.RESPAWN not in held:
            self._give_up_at = math.inf
            return held
        self._give_up_at = min(self._give_up_at, now + GIVE_UP_HOLD_S)
        return held if now >= self._give_up_at else held - {Button.RESPAWN}
