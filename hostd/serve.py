"""Runs a Host at 60 Hz for the one client that spawned this process."""

import contextlib
import gc
import os
import sys
from collections.abc import Iterable

import orjson
import trio

from hostd.host import Host, Outgoing
from protocol.control import Refused
from protocol.errors import ProtocolError
from protocol.packets import Packet
from protocol.transport.link import Link, decode
from protocol.transport.loopback import serve_one
from protocol.vocabulary import TICK_RATE

TICK_S = 1 / TICK_RATE
MAX_CATCH_UP_TICKS = 6  # after a longer stall, play resumes from where it was instead of racing


def serve() -> None:
    gc.freeze()  # or a full collection would walk every import in the middle of a tick
    # trio wraps an interrupt in a group, unless it lands between tasks.
    try:
        trio.run(_serve)
    except* KeyboardInterrupt:
        pass


async def _serve() -> None:
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_end_with_parent, nursery.cancel_scope)
        await serve_one(_announce, _host)
        nursery.cancel_scope.cancel()


def _announce(url: str) -> None:
    sys.stdout.buffer.write(orjson.dumps({"url": url}, option=orjson.OPT_APPEND_NEWLINE))
    sys.stdout.buffer.flush()


async def _end_with_parent(scope: trio.CancelScope) -> None:
    """However the parent ends, its end of our stdin closes."""

    def wait() -> None:
        # Unbuffered: a thread that holds sys.stdin's lock would abort the interpreter's exit.
        with contextlib.suppress(OSError):
            while os.read(0, 4096):
                pass

    await trio.to_thread.run_sync(wait, abandon_on_cancel=True)
    scope.cancel()


async def _host(link: Link) -> None:
    host = Host()

    def receive(frame: str | bytes) -> None:
        try:
            _send(link, host.receive(decode(frame)))
        except ProtocolError as error:
            link.send(Refused(str(error)))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(_keep_time, host, link)
        await link.run(receive)
        nursery.cancel_scope.cancel()


async def _keep_time(host: Host, link: Link) -> None:
    due = trio.current_time()
    while True:
        due = max(due + TICK_S, trio.current_time() - MAX_CATCH_UP_TICKS * TICK_S)
        await trio.sleep_until(due)
        _send(link, host.tick())


def _send(link: Link, outgoing: Iterable[Outgoing]) -> None:
    for message, hot in outgoing:
        if hot and isinstance(message, Packet):
            link.send_hot(message)
        else:
            link.send(message)
