"""This machine's relay: the one that a room opens on, or a spare in case another's goes."""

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
    def __init__(self, nursery: trio.Nursery) -> None:
        """The process lasts as long as the nursery."""
        self.listening: Listening | None = None
        self._nursery = nursery
        self._started = False
        self._settled = trio.Event()
        self._process: trio.Process | None = None
        self._closing = False

    def start(self, host: str) -> None:
        if not self._started:
            self._started = True
            self._nursery.start_soon(self._keep, host)

    async def wait(self) -> Listening | None:
        """None if it cannot be started."""
        await self._settled.wait()
        return self.listening

    async def close(self) -> None:
        """Lets it see its rooms off to their next relays."""
        self._closing = True
        if self.listening and self._process and self._process.stdin:
            await self._process.stdin.aclose()
            with trio.move_on_after(CLOSING_S):
                await self._process.wait()

    async def _keep(self, host: str) -> None:
        bound = ipaddress.ip_address(host)
        # The usual port is the one that a firewall was opened for. On loopback there is none.
        command = [*child.RELAY, "--host", host, *["--port", "0"] * bound.is_loopback]
        failures = 0
        while failures < MAX_FAILURES and not self._closing:
            failures += 1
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
        self._settled.set()

    async def _outlive(self, process: trio.Process, scope: trio.CancelScope) -> None:
        status = await process.wait()
        if not self._closing:
            log.warning("the relay exited with status %d", status)
        scope.cancel()
