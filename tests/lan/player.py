"""A session on a host, with the defaults that the game has: `python -m tests.lan.player DEED`.

It does the deed, and then answers each line of stdin with what it has found and where it is.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil

from client.session.session import Session
from tests.client.session.rig import SOLO
from tests.sample_levels import level


class Player:
    """The test's end of that program."""

    def __init__(self, host, deed):
        self._process = host.popen(
            [sys.executable, "-m", __spec__.name, deed],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __getitem__(self, question):
        self._process.stdin.write(b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())[question]


def own_relays():
    processes = (it.info for it in psutil.process_iter(["ppid", "cmdline"], ad_value=()))
    return [it for it in processes if it["ppid"] == os.getpid() and "relay" in it["cmdline"]]


if __name__ == "__main__":
    with Session() as session:
        online = session.online
        session.start(level(), SOLO)
        if sys.argv[1] == "host":  # as the command does
            online.expect_to_host()
        deeds = {"host": online.host, "quick play": online.quick_play}
        deeds.get(sys.argv[1], lambda: online.browse(True))()
        for _ in sys.stdin:
            answers = {
                "invite": (room := online.room) and str(room.invite),
                "seats": room and len(room.state.seats),
                "relays": len(own_relays()),
                "found": sorted(str(each.invite) for each in online.found),
                "setbacks": [each.text for each in online.search_setbacks],
            }
            print(json.dumps(answers), flush=True)
