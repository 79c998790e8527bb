"""From a LAN guest's press to the snapshot that shows it, and to the frame that would draw it."""

import io
import random
import statistics
import time

from client.session.trace import Trace
from protocol.vocabulary import TICK_RATE, Intent
from tests import sample_levels
from tests.bench.party import PATIENCE_S, RELAY, SETTLE_S, frames, party, serving

SAMPLES = 400
DOWN = (1j, 1j)
GRAB = Intent(DOWN, (1.0, 0.0))
LET_GO = Intent(DOWN, (0.0, 1.0))  # with no other hold, a release would linger


class Arrivals(Trace):
    """Notes when the guest's left hand is first seen to grip."""

    def __init__(self):
        super().__init__(io.BytesIO(), states=False)
        self.gripped_at = None

    def add_snapshot(self, snapshot, run):
        if not snapshot.seats[-1].left_grip:
            self.gripped_at = None
        elif self.gripped_at is None:
            self.gripped_at = time.perf_counter()


def measure():
    chance, arrivals = random.Random(1), Arrivals()
    with (
        serving(*RELAY) as (_, relay),
        party(relay, sample_levels.level(), {"trace": arrivals}) as (_, guest),
    ):
        guest.steer(0, LET_GO)
        for now in frames(SETTLE_S):
            guest.present(now)
        samples = [_time_a_grab(guest, arrivals, chance) for _ in range(SAMPLES)]
    to_snapshot, to_frame = (statistics.median(each) * 1000 for each in zip(*samples, strict=True))
    return [
        ("guest's press to its snapshot, median", to_snapshot, 16, "ms"),
        ("guest's press to the 60 Hz frame that draws it, median", to_frame, 35, "ms"),
    ]


def _time_a_grab(guest, arrivals, chance):
    """The press, the host's ticks and the screen's frames are each out of step with the others."""
    time.sleep(chance.uniform(0, 1 / TICK_RATE))
    screen = frames(PATIENCE_S)
    guest.present(next(screen))
    time.sleep(chance.uniform(0, 1 / TICK_RATE))
    pressed = time.perf_counter()
    guest.steer(0, GRAB)
    drawn = next(now for now in screen if _grips(guest, now))
    arrived = arrivals.gripped_at
    guest.steer(0, LET_GO)
    next(now for now in screen if not _grips(guest, now))
    return arrived - pressed, drawn - pressed


def _grips(guest, now):
    return bool(guest.present(now).figures[-1].hands[0].grip)
