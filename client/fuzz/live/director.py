"""Plays to a real hostd, as the client that spawned it and as the relay that it calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import trio

from client.drill.warden import Warden
from client.fuzz.cases import Act, Step, Tally, Target
from client.fuzz.inputs.hostd_script import forge
from client.fuzz.inputs.script import RELAY
from client.fuzz.live import processes
from client.fuzz.live.decoy import Decoy, open_decoy
from client.fuzz.live.line import Line, attempt, read
from client.fuzz.live.player import Player
from client.fuzz.live.processes import POLL_S, Process
from client.session.child import HOSTD
from protocol.counters import EPOCH, TICK
from protocol.messages import Frame
from protocol.packets import Handover, Snapshot

CALL_S = 2.0  # for it to call the relay, before a case is given up

_FORGERIES = {Act.FORGE_HANDOVER: Handover, Act.FORGE_SNAPSHOT: Snapshot}


class Director(Player):
    def __init__(self, process: Process, decoy: Decoy, tally: Tally) -> None:
        super().__init__(process, tally)
        self.client = Line(decoy.fence, self._hear)
        self._relay: Line | None = None
        self._samples: dict[type, Handover | Snapshot] = {}  # the last real one of each
        self._forged: type | None = None  # until the next reign has shown what came of it
        self._reign = (0, 0)  # epoch and tick
        decoy.caller, decoy.hear = process, self._hear

    async def line(self, actor: str) -> Line | None:
        if actor != RELAY:
            return self.client
        with trio.move_on_after(CALL_S):
            while not (self._relay and self._relay.open):
                await trio.sleep(POLL_S)
        return self._relay

    async def prepare(self, step: Step) -> Step:
        if (type_ := _FORGERIES.get(step.act)) is None:
            return step
        self.answers[f"(forged {type_.__name__.lower()})"] += 1
        self._forged, self._reign = type_, (-1, 0)
        if step.frame or type_ not in self._samples:
            return step
        return step._replace(frame=forge(self._samples[type_], step.number), relative=True)

    async def begin(self) -> None:
        with self.process.owing("an answer"):
            await self.client.settle()

    def note_sent(self, line: Line, fields: dict[str, object]) -> None:
        super().note_sent(line, fields)
        if fields["type"] == "reign":
            self._forged = self._forged if self._reign[0] < 0 else None
            self._reign = (EPOCH.wrap(self.clock.epoch), self.clock.tick)
        elif fields["type"] == "detach" and line is self.client:
            self._relay = None

    def _hear(self, line: Line, frame: Frame) -> None:
        answer, _ = read(frame)
        self.answers[answer] += 1
        if answer == "serve":
            self._relay = line
        elif isinstance(packet := attempt(frame), Handover | Snapshot):
            self._samples[type(packet)] = packet
            if packet.epoch == self._reign[0]:
                self.clock.tick = packet.tick
                if isinstance(packet, Snapshot) and self._forged:
                    # A level that had begun afresh would be no older than the reign.
                    if packet.clock > TICK.ahead(packet.tick, self._reign[1]) + 1:
                        self.answers[f"RESUMED AFTER A FORGED {self._forged.__name__.upper()}"] += 1
                    self._forged = None


@asynccontextmanager
async def direct_hostd(warden: Warden, tally: Tally) -> AsyncIterator[Director]:
    async with (
        open_decoy() as decoy,
        processes.start(warden, "hostd", HOSTD, Target.HOSTD) as process,
    ):
        await process.until(lambda: process.first_line, "its address")
        url, director = urlsplit(process.first_line["url"]), Director(process, decoy, tally)
        async with trio.open_nursery() as nursery:
            with process.owing("a connection"):
                await nursery.start(director.client.dial, url.port, url.path)
            yield director
            await process.calm()
            process.may_leave = True  # as it does when its client goes
            nursery.cancel_scope.cancel()
