"""This machine's relay: the one that a room opens on, a spare, or the one that phones ring."""

import ipaddress
import logging
from typing import NamedTuple

import trio

from client.session import child
from protocol.invites import Address, parse_address
from protocol.rooms import CLOSING_S

STARTING_S = 20.0
RESPAWN_S = 0.2
MAX_FAILURES = 3  # in a row, to start

log = logging.getLogger(__name__)


class Listening(NamedTuple):
    address: Address  # as this machine reaches it
    public: Address  # as an invite names it
    keeper: str


class OwnRelay:
    """It runs from `start` until `close`, and can then be started again."""

    def __init__(self) -> None:
        self.port: int | None = None  # to try first, because phones know it by that one
        self._reset()

    def _reset(self) -> None:
        self.listening: Listening | None = None
        self.failed = False
        self._host: str | None = None
        self._asked, self._settled, self._ended = trio.Event(), trio.Event(), trio.Event()
        self._scope = trio.CancelScope()
        self._process: trio.Process | None = None
        self._closing = False

    def start(self, host: str) -> None:
        self._host = self._host or host
        self._asked.set()

    async def wait(self) -> Listening | None:
        """None if it cannot be started."""
        await self._settled.wait()
        return self.listening

    async def close(self) -> None:
        """Lets it see its rooms off to their next relays."""
        if self._host is None:
            return
        self._closing, scope, ended = True, self._scope, self._ended
        listening, self.listening = self.listening, None  # so that no phone is sent to it
        if listening and (process := self._process) and process.stdin:
            await process.stdin.aclose()
            with trio.move_on_after(CLOSING_S):
                await process.wait()
        scope.cancel()
        await ended.wait()

    async def serve(self) -> None:
        while True:
            await self._asked.wait()
            assert self._host
            with self._scope:
                await self._keep(self._host)
                await trio.sleep_forever()
            self._ended.set()
            self._reset()

    async def _keep(self, host: str) -> None:
        bound, failures = ipaddress.ip_address(host), 0
        while failures < MAX_FAILURES and not self._closing:
            failures += 1
            # The usual port is the one that a firewall was opened for. On loopback there is none.
            port = ["--port", str(self.port or 0)] if self.port or bound.is_loopback else []
            command = [*child.RELAY, "--host", host, *port]
            async with child.spawn(command) as process, trio.open_nursery() as nursery:
                self._process = process
                nursery.start_soon(self._outlive, process, nursery.cancel_scope)
                nursery.cancel_scope.relative_deadline = STARTING_S
                line = await child.first_line(process)
                public = parse_address(line["url"])
                local = public._replace(host="127.0.0.1") if bound.is_unspecified else public
                self.listening, failures = Listening(local, public, line["keeper"]), 0
                nursery.cancel_scope.deadline = float("inf")
                self._settled.set()
            self.listening = None
            await trio.sleep(RESPAWN_S)
        self.failed = not self._closing
        self._settled.set()

    async def _outlive(self, process: trio.Process, scope: trio.CancelScope) -> None:
        status = await process.wait()
        if not self._closing:
            log.warning("the relay exited with status %d", status)
        scope.cancel()
