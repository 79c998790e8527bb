"""A real session, with its trace kept for a test to read."""

import io
import json
import sys
import time
from pathlib import Path

from client.session.session import Session
from protocol.control import Player
from protocol.vocabulary import Intent

SOLO, PAIR = (Player(0),), (Player(0), Player(1))
HOLD = Intent(aims=(1j, 1j), pulls=(1.0, 0.0))
PATIENCE_S = 30


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        time.sleep(0.003)
    return found


def faulty_hostd(fault):
    return [sys.executable, "-P", str(Path(__file__).with_name("faulty_hostd.py")), fault]


class Watched(Session):
    def __init__(self, **options):
        self._written = io.BytesIO()
        self.shown_events = []
        super().__init__(**{"trace": self._written} | options)

    @property
    def lines(self):
        return [json.loads(line) for line in self._written.getvalue().splitlines()]

    @property
    def traced_kinds(self):
        return [event["kind"] for line in self.lines for event in line["events"]]

    def show(self, condition=lambda moment: True):
        """Draws frames until one meets the condition."""

        def frame():
            if moment := self.present(time.perf_counter()):
                self.shown_events += moment.events
                return condition(moment) and moment
            return None

        return until(frame)

    def play(self, ticks):
        first = self.show().snapshot.tick
        return self.show(lambda moment: moment.snapshot.tick >= first + ticks)

    def take_hold(self):
        self.steer(0, HOLD)
        return self.show(lambda moment: moment.figures[0].hands[0].grip)
