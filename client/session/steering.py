"""Turns what the local players ask for into input packets, and remembers what each one said."""

import math
import threading
from collections.abc import Mapping

from protocol.aim import AimSweep
from protocol.counters import SEQUENCE
from protocol.edges import EdgeWriter
from protocol.packets import Input
from protocol.vocabulary import TICK_RATE, Intent, limit

RESEND_S = 1 / TICK_RATE
MOTION_GAP_S = 0.004  # a mouse reports 1,000 times a second, and hostd reads 60
REMEMBERED_PACKETS = 256  # a second's worth, at the highest rate

Aims = tuple[complex, complex]


class _Stick:
    def __init__(self, seat: int) -> None:
        self.writer = EdgeWriter(seat)
        self.intent = Intent()
        self.swept = (False, False)
        self.aims: Aims = (0j, 0j)
        self._sweeps = (AimSweep(), AimSweep())
        self._turned_at = 0.0

    def turn(self, now: float) -> None:
        elapsed = max(0.0, now - self._turned_at)
        self._turned_at = max(now, self._turned_at)
        self.aims = (self._aim(0, elapsed), self._aim(1, elapsed))

    def _aim(self, side: int, elapsed: float) -> complex:
        aim, swept = self.intent.aims[side], self.swept[side]
        turned = self._sweeps[side].turn(aim if swept else 0j, elapsed)
        return turned if swept else limit(aim)


class Steering:
    """It reads no clock, and any thread may call it."""

    def __init__(self) -> None:
        self.due = -math.inf  # when the next packet should go
        self.seats: dict[int, int] = {}  # in the run, by each player's number at this screen
        self._lock = threading.Lock()
        self._sticks: dict[int, _Stick] = {}
        self._sequence = 0
        self._sent: dict[int, dict[int, Aims]] = {}
        self._sent_at = -math.inf

    def seat(self, seats: Mapping[int, int]) -> None:
        """These players are in play. One that leaves starts afresh, as it does in hostd."""
        with self._lock:
            if seats != self.seats:
                for local in self.seats.keys() - seats.keys():
                    self._sticks.pop(local, None)
                self.seats, self.due = dict(seats), -math.inf

    def steer(self, local: int, intent: Intent, swept: tuple[bool, bool], now: float) -> bool:
        """True if the next packet is now due sooner."""
        with self._lock:
            stick = self._stick(local)
            if (intent, swept) == (stick.intent, stick.swept):
                return False
            stick.turn(now)  # the time until now belongs to the keys that were down
            stick.intent, stick.swept = intent, swept
            stick.turn(now)
            pressed = stick.writer.note(intent)
            was_due = self.due
            self.due = min(was_due, now if pressed else max(now, self._sent_at + MOTION_GAP_S))
            return self.due < was_due

    def packet(self, epoch: int, seen_tick: int, now: float) -> Input:
        with self._lock:
            sticks = {seat: self._stick(local) for local, seat in sorted(self.seats.items())}
            for stick in sticks.values():
                stick.turn(now)
            self._sequence = SEQUENCE.wrap(self._sequence + 1)
            self._sent[self._sequence] = {seat: stick.aims for seat, stick in sticks.items()}
            self._sent.pop(SEQUENCE.wrap(self._sequence - REMEMBERED_PACKETS), None)
            # Keeping to the old beat stops late wake-ups from adding up to a lower rate.
            on_beat = self._sent_at + RESEND_S / 2 < self.due <= now < self.due + RESEND_S / 2
            self._sent_at, self.due = now, (self.due if on_beat else now) + RESEND_S
            rows = tuple(
                stick.writer.row(stick.aims)._replace(seat=seat) for seat, stick in sticks.items()
            )
            return Input(epoch, self._sequence, seen_tick, rows)

    def aims(self, seat: int) -> Aims | None:
        """None for a seat that nobody here steers."""
        stick = next((self._sticks.get(at) for at, its in self.seats.items() if its == seat), None)
        return stick.aims if stick else None

    def sent_aims(self, seat: int, sequence: int) -> Aims | None:
        return self._sent.get(sequence, {}).get(seat)

    def _stick(self, local: int) -> _Stick:
        if local not in self._sticks:
            self._sticks[local] = _Stick(local)
        return self._sticks[local]
