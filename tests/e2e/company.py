"""A relay and bots on loopback, for a game under test to meet."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

from protocol.invites import parse_address, parse_invite
from tests.e2e.driver import BUMSRUSH

LOOPBACK = "127.0.0.1"


class Company:
    def __init__(self, closing):
        self._closing = closing
        relay = BUMSRUSH.with_name("bumsrush-relay")
        self.url = self._start(relay, "--host", LOOPBACK, "--port", 0)[1]["url"]
        self.address = parse_address(self.url)

    def bot(self, *arguments):
        """Its process and its room's invite, once it is in."""
        process, line = self._start(BUMSRUSH, "bot", "--bind", LOOPBACK, *arguments)
        return process, parse_invite(line["invite"])

    def open_room(self, *arguments):
        return self.bot("--create", self.url, "--level", "w1-01", *arguments)[1]

    def _start(self, *words):
        process = subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE)
        self._closing.enter_context(process)
        self._closing.callback(process.kill)
        return process, json.loads(process.stdout.readline())


@contextmanager
def loopback_company():
    with ExitStack() as closing:
        yield Company(closing)
