"""Turns one seat's readings into intents: assists, toggled grips, breaks and giving up."""

import math
from dataclasses import dataclass

from client.input.auto_grab import AutoGrab
from client.input.device import Reading
from client.input.one_handed import OneButton
from client.input.smoothing import Smoothing
from client.input.thumb_grab import ThumbGrab
from client.input.touch import NUMB
from protocol.assists import NO_ASSISTS, Assists
from protocol.vocabulary import Button, Intent

GIVE_UP_HOLD_S = 0.6  # a brushed key must not cost a life
PAUSE_GRACE_S = 1.5  # to get a finger back on the grip after a menu
REPLUG_GRACE_S = 5.0  # the hands were busy with a cable

Pulls = tuple[float, float]
Swept = tuple[bool, bool]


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
        self.felt = NUMB
        self._assists = NO_ASSISTS
        self._hands = (_Hand(), _Hand())
        self._smoothing = (Smoothing(), Smoothing())
        self._grip_assist: AutoGrab | OneButton | None = None  # made when it is first needed
        self._thumb_grab = ThumbGrab()
        self._grace: float | None = 0.0  # set during a break, and before the first reading
        self._kept_until = -math.inf
        self._give_up_at = math.inf

    @property
    def feeling(self) -> bool:
        """An assist goes by `felt`."""
        return self._assists.auto_grab or self._assists.one_handed

    def assist(self, assists: Assists) -> None:
        was, self._assists = self._assists, assists
        if (was.auto_grab, was.one_handed) != (assists.auto_grab, assists.one_handed):
            self._grip_assist = None

    def hold_on(self, grace: float) -> Intent:
        """During a break the arms go slack and the grips stay, as they do for `grace` after it."""
        self._grace = max(grace, self._grace or 0.0)
        self._give_up_at = math.inf
        self._grip_assist = None  # the next takes the hands as it finds them
        left, right = self._hands
        return Intent(pulls=(left.pull, right.pull))

    def follow(self, reading: Reading, now: float, toggling: bool) -> tuple[Intent, Swept]:
        assists = self._assists
        if assists.one_handed:
            reading = _with_one_hand(reading)
        if assists.binary_triggers:
            reading = reading._replace(pulls=_in_full(_down(reading.pulls)))
        aims, swept, strength = reading.aims, reading.swept, assists.aim_smoothing
        left = self._smoothing[0].follow(aims[0], 0.0 if swept[0] else strength, now)
        right = self._smoothing[1].follow(aims[1], 0.0 if swept[1] else strength, now)
        if reading.thumbs and assists.auto_grab and not assists.one_handed:
            shut = self._thumb_grab.follow(reading.aims, reading.thumbs, self.felt, now)
            pulls = self._own_pulls(reading._replace(pulls=_in_full(shut)), now, toggling)
        elif self.feeling:
            pulls = self._assisted_pulls(reading, now)
        else:
            pulls = self._own_pulls(reading, now, toggling)
        return Intent((left, right), pulls, self._buttons(reading.buttons, now)), swept

    def _assisted_pulls(self, reading: Reading, now: float) -> Pulls:
        left, right = self._hands
        down, shut = _down(reading.pulls), _down((left.pull, right.pull))
        if self._grip_assist is None:
            auto = self._assists.auto_grab
            self._grip_assist = AutoGrab(shut) if auto else OneButton(shut, any(down))
        if isinstance(self._grip_assist, AutoGrab):
            shut = self._grip_assist.follow(reading.aims, down, self.felt, now)
        else:
            shut = self._grip_assist.follow(any(down), self.felt, now)
        left.pull, right.pull = pulls = _in_full(shut)
        return pulls

    def _own_pulls(self, reading: Reading, now: float, toggling: bool) -> Pulls:
        if self._grace is not None:
            self._kept_until, self._grace = now + self._grace, None
            for hand, pull in zip(self._hands, reading.pulls, strict=True):
                hand.kept, hand.down = hand.pull, pull > 0
        left, right = self._hands
        if now >= self._kept_until:
            left.kept = right.kept = 0.0
        return left.follow(reading.pulls[0], toggling), right.follow(reading.pulls[1], toggling)

    def let_go(self) -> None:
        """Forgets every grip that no finger is holding."""
        self._grip_assist = None
        for hand in self._hands:
            hand.pull, hand.kept, hand.toggled = 0.0, 0.0, False

    def _buttons(self, held: frozenset[Button], now: float) -> frozenset[Button]:
        if Button.RESPAWN not in held:
            self._give_up_at = math.inf
            return held
        self._give_up_at = min(self._give_up_at, now + GIVE_UP_HOLD_S)
        return held if now >= self._give_up_at else held - {Button.RESPAWN}


def _down(pulls: Pulls) -> tuple[bool, bool]:
    return pulls[0] > 0, pulls[1] > 0


def _in_full(shut: tuple[bool, bool]) -> Pulls:
    return float(shut[0]), float(shut[1])


def _with_one_hand(reading: Reading) -> Reading:
    """Either button will do, and the pointer aims both arms unless a key is down."""
    side = 0 if reading.aims[0] else 1
    aim, swept, pull = reading.aims[side], reading.swept[side], max(reading.pulls)
    return reading._replace(aims=(aim, aim), pulls=(pull, pull), swept=(swept, swept))
