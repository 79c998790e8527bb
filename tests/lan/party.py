"""Bots on the hosts of a private LAN, and what each of them has printed."""

import json
import os
import subprocess
import threading
from contextlib import suppress
from itertools import pairwise

from tests.e2e.driver import BUMSRUSH
from tests.lan.peer import eventually
from tests.sample_levels import point, yard

HOLD_THE_FLOOR = {"aim": [[0, 1], [0, 1]], "grip": [1, 0]}
LET_GO = {"aim": [[0, 1], [0, 1]]}


class Bot:
    def __init__(self, host, folder, *arguments):
        self.host, self.room, self.rooms, self.states = host, None, [], []
        self.log = folder / f"bot {host.number}.log"
        with self.log.open("a") as log:
            self.process = host.popen(
                [BUMSRUSH, "bot", "--trace", "--play", "stdin", "--name", host.number, *arguments],
                env=os.environ | {"BUMSRUSH_HOME": str(folder / f"home {host.number}")},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(ValueError):  # the LAN has closed the pipe
            for line in map(json.loads, self.process.stdout):
                if "room" in line:
                    self.rooms.append(line)
                    self.room = line
                else:
                    self.states.append(line)

    def steer(self, seat):
        self.process.stdin.write(json.dumps({"seats": [seat]}).encode() + b"\n")
        self.process.stdin.flush()

    def sees(self, condition):
        """Waits for a state that comes after this call, and meets the condition."""
        first = len(self.states)
        return eventually(lambda: next(filter(condition, self.states[first:]), None))

    def told(self, kind):
        return [
            event for state in self.states for event in state["events"] if event["kind"] == kind
        ]

    def never_went_back(self):
        stamps = [(state["epoch"], state["tick"]) for state in self.states]
        return all(a[0] <= b[0] and a[1] < b[1] for a, b in pairwise(stamps))


def wide_yard(folder, **changes):
    """A level in which nobody starts within reach of anybody else."""
    path = folder / "wide.json"
    spawn = [point(x, 960) for x in (200, 700, 1200, 1700)]
    path.write_text(json.dumps(yard(spawn=spawn) | changes))
    return path


def gather(hosts, folder, *opening):
    """The first opens a room, and the rest join it. Everyone holds the floor."""
    first = Bot(hosts[0], folder, *(opening or ["--lan"]), "--level", wide_yard(folder))
    # A code alone is looked up by UDP, which some tests have blocked.
    invite = eventually(lambda: first.room)["invite" if opening else "room"]
    bots = [first, *(Bot(host, folder, invite) for host in hosts[1:])]
    for bot in bots:
        bot.steer(HOLD_THE_FLOOR)
    as_one(bots)
    return bots


def as_one(bots):
    """Waits until there is one room with one host, and each sees all alive and holding on."""

    def agreed():
        rooms = [bot.room for bot in bots]
        if not all(rooms) or len({(room["invite"], room["epoch"]) for room in rooms}) > 1:
            return False
        latest = [bot.states[-1] for bot in bots if len(bot.states) > counts[bot]]
        return (
            sum(room["hosting"] for room in rooms) == 1
            and len(latest) == len(bots)
            and all(state["epoch"] == rooms[0]["epoch"] and holding(state) for state in latest)
        )

    def holding(state):
        shown = [(seat["state"], seat["grips"][0]) for seat in state["seats"]]
        return shown == [("alive", "world")] * len(bots)

    counts = {bot: len(bot.states) for bot in bots}
    eventually(agreed)


def each_is_obeyed(bots):
    """Everyone lets go and takes hold again, in the sight of everyone."""
    for seat, grip in ((LET_GO, None), (HOLD_THE_FLOOR, "world")):
        for bot in bots:
            bot.steer(seat)
        for bot in bots:
            bot.sees(lambda state, grip=grip: {it["grips"][0] for it in state["seats"]} == {grip})
