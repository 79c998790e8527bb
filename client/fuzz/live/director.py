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
from protocol import peek
from protocol.counters import EPOCH, TICK
from protocol.messages import Frame
from protocol.packets import Handover, Snapshot

CALL_S = 2.0  # for it to call the relay, before a case is given up

_FORGERIES = {Act.FORGE_HANDOVER: "handover", Act.FORGE_SNAPSHOT: "snapshot"}


class Director(Player):
    def __init__(self, process: Process, decoy: Decoy, tally: Tally) -> None:
        super().__init__(process, tally)
        self.client = Line(decoy.fence, self._hear)
        self._relay: Line | None = None
        self._samples: dict[str, bytes] = {}  # the last real one of each
        self._forged: str | None = None  # until the next reign has shown what came of it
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
        if (kind := _FORGERIES.get(step.act)) is None:
            return step
        await self.settle()
        self.answers[f"(forged {kind})"] += 1
        self._forged, self._reign = kind, (-1, 0)
        real = attempt(self._samples.get(kind, b""))
        if step.frame or not isinstance(real, Handover | Snapshot):
            return step
        return step._replace(frame=forge(real, step.number), relative=True)

    async def begin(self) -> None:
        self._forged = None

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
        elif answer in _FORGERIES.values() and isinstance(frame, bytes):
            self._samples[answer] = frame
            epoch, tick, _ = peek.MOMENT.unpack_from(frame)
            if epoch == self._reign[0]:
                self.clock.tick = tick
                if self._forged and isinstance(snapshot := attempt(frame), Snapshot):
                    # A level that had begun afresh would be no older than the reign.
                    if snapshot.clock > TICK.ahead(tick, self._reign[1]) + 1:
                        self.answers[f"RESUMED AFTER A FORGED {self._forged.upper()}"] += 1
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
