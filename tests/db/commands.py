"""The real relay on a real file, and a member who reports clears to it."""

import json
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import trio
from trio_websocket import open_websocket_url

from protocol import messages, rooms
from protocol.control import Result
from protocol.greeting import GREETING

COMMANDS = Path(sys.executable).parent
RELAY = [COMMANDS / "bumsrush-relay", "--host", "127.0.0.1", "--port", "0", "--no-discovery"]
PATIENCE_S = 60  # only ends a test that is stuck
VERSION_1 = Path(__file__).with_name("version-1.db")  # as released: never made again


def clear(run_id, ticks=600):
    return Result(run_id, "yard", ticks, 2, ("a", "c"), (0, 2))


def query(path, sql):
    with closing(sqlite3.connect(path, PATIENCE_S, isolation_level=None)) as file:
        file.row_factory = sqlite3.Row
        return [dict(row) for row in file.execute(sql)]


def runs(path):
    return query(path, "SELECT * FROM run ORDER BY id")


def run_ids(path):
    return [row["run_id"] for row in runs(path)]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def refusal(db, **options):
    """The one line with which the command turns this database down."""
    done = subprocess.run(
        [*RELAY, "--db", db], capture_output=True, text=True, timeout=PATIENCE_S, **options
    )
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line


class Relay:
    def __init__(self, *arguments, **options):
        self.process = subprocess.Popen(
            [*RELAY, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.log = []
        self._reader = threading.Thread(target=self.log.extend, args=[self.process.stderr])
        self._reader.start()

    def __enter__(self):
        line = self.process.stdout.readline()
        if not line:
            self.__exit__(None, None, None)
        assert line, self.log
        self.url = json.loads(line)["url"]
        return self

    def __exit__(self, *error):
        self.process.kill()
        self._reader.join(PATIENCE_S)
        self.process.__exit__(*error)
        assert not self.said("Traceback"), "".join(self.log)

    def said(self, words):
        return sum(words in line for line in self.log)

    def report(self, *results):
        """Opens a room, sends these, and returns once the relay has answered what came next."""

        async def converse():
            create = rooms.Create(rooms.Guest("ab" * 16, "Ann", (), rooms.Wish.WATCH))
            with trio.fail_after(PATIENCE_S):
                async with open_websocket_url(self.url + GREETING) as socket:
                    for message in (create, *results, rooms.ListRooms()):
                        await socket.send_message(messages.encode(message))
                    while type(messages.decode(await socket.get_message())) is not rooms.RoomList:
                        pass

        trio.run(converse)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(PATIENCE_S) == 0
        self._reader.join(PATIENCE_S)
