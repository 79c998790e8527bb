"""A program that the LAN tests run on a host: `python -m tests.lan.peer ROLE ARGUMENT...`.

It prints JSON lines, and ends when its stdin closes.
"""

import json
import logging
import os
import queue
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import trio
import trio.testing

from protocol.transport import discovery

PATIENCE_S = 30


class Peer:
    """The test's end of that program."""

    def __init__(self, host, role, *arguments):
        self.process = host.popen(
            [sys.executable, "-m", __spec__.name, role, json.dumps(arguments)],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(ValueError):  # the LAN has closed the pipe
            for line in self.process.stdout:
                self._lines.put(json.loads(line))

    def next(self):
        return self._lines.get(timeout=PATIENCE_S)

    def tell(self, *order):
        print(json.dumps(order), file=self.process.stdin, flush=True)

    def ask(self, *order):
        self.tell(*order)
        return self.next()


class Plain(Peer):
    """A plain UDP socket on a host."""

    def __init__(self, host, port=0):
        super().__init__(host, "udp", port)
        assert self.next() == "ready"

    def send(self, datagrams, to):
        self.ask(*([data.hex(), *to] for data in datagrams))

    def heard(self):
        """Everything so far, as (data, source)."""
        return [(bytes.fromhex(data), tuple(source)) for data, *source in self.ask()]


def eventually(attempt):
    """The first true result of `attempt`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def say(line):
    print(json.dumps(line), flush=True)


async def orders():
    while line := await trio.to_thread.run_sync(sys.stdin.readline, abandon_on_cancel=True):
        yield json.loads(line)
    os._exit(0)


async def settle():
    """Returns once every task is waiting, and none of them for a thread."""
    threads = trio.to_thread.current_default_thread_limiter()
    await trio.testing.wait_all_tasks_blocked()
    while threads.borrowed_tokens:
        await trio.sleep(0.01)
        await trio.testing.wait_all_tasks_blocked()


async def relays(*each):
    """Answers for each (host, port, tls). Says its warnings when it is ready, and on each order."""
    warnings, willing = [], True
    discovery.log.addFilter(lambda record: warnings.append(record.getMessage()))
    discovery.log.setLevel(logging.WARNING)
    async with trio.open_nursery() as nursery:
        for host, port, tls in each:
            nursery.start_soon(discovery.answer, host, port, tls, lambda: willing)
        await settle()
        say(warnings)
        async for [willing] in orders():  # noqa: B007 - the lambda above reads it
            say(warnings)


async def searcher(bind):
    """Says "searching", and then each sighting as [relay id, URL]."""
    async with trio.open_nursery() as nursery:
        say("searching")
        nursery.start_soon(
            discovery.search, lambda seen: say([seen.relay_id.hex(), seen.address.url]), bind
        )
        async for _ in orders():
            await settle()
            say("settled")


async def udp(port):
    """A plain socket that does not share its port. It sends, and reports, when it is told to."""
    with socket.socket(type=socket.SOCK_DGRAM) as plain:
        plain.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        plain.bind(("0.0.0.0", port))
        heard = []

        def listen():
            while True:
                data, source = plain.recvfrom(65535)
                heard.append([data.hex(), *source])

        threading.Thread(target=listen, daemon=True).start()
        say("ready")
        async for datagrams in orders():
            for data, *to in datagrams:
                with suppress(OSError):
                    plain.sendto(bytes.fromhex(data), tuple(to))
            say(list(heard))


async def addresses():
    say(discovery.lan_addresses())


if __name__ == "__main__":
    roles = {role.__name__: role for role in (relays, searcher, udp, addresses)}
    trio.run(roles[sys.argv[1]], *json.loads(sys.argv[2]))
