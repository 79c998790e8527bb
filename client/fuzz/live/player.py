"""What playing a step means, whichever process it is played to."""

from abc import ABC, abstractmethod

import orjson
import trio

from client.fuzz.cases import MAX_WAIT_MS, Act, Step, Tally
from client.fuzz.inputs.script import CODE, SECRET
from client.fuzz.live.clock import Clock
from client.fuzz.live.line import Line, attempt
from client.fuzz.live.processes import Process

MAX_UNSETTLED = 8  # steps in flight: with more, packets would be dropped and not read


class Player(ABC):
    def __init__(self, process: Process, tally: Tally) -> None:
        self.process, self.answers = process, tally.answers
        self.clock = Clock()
        self.real = {CODE: CODE, SECRET: SECRET}  # by stand-in
        self._unsettled: list[Step] = []  # all by one actor
        self._last_line: Line | None = None

    @abstractmethod
    async def line(self, actor: str) -> Line | None:
        """Its connection, which is opened or waited for if need be."""

    @abstractmethod
    async def begin(self) -> None:
        """Clears away the last bout, so that the next does not depend on it."""

    async def prepare(self, step: Step) -> Step:
        """The step as a replay will need it."""
        return step

    async def settle(self) -> None:
        """Waits until all that was sent has been read."""
        if self._unsettled and self._last_line:
            self._unsettled = []
            with self.process.owing("an answer"):
                await self._last_line.settle()

    async def play(self, step: Step) -> None:
        sent = self._unsettled
        if sent and (len(sent) >= MAX_UNSETTLED or sent[-1].actor != step.actor):
            await self.settle()
        if step.act is Act.WAIT:
            await trio.sleep(min(step.number, MAX_WAIT_MS) / 1000)
        elif step.is_case:
            with self.process.owing("an answer"):
                if (line := await self.line(step.actor)) and line.open:
                    await self._send(line, step)
                else:
                    self.answers["(not delivered)"] += 1

    async def _send(self, line: Line, step: Step) -> None:
        frame = self.clock.stamp(step.frame) if step.relative else step.frame
        if isinstance(frame, str):
            for stand_in, real in self.real.items():
                frame = frame.replace(stand_in, real)
            if attempt(frame):
                self.note_sent(line, orjson.loads(frame))
        if step.act is Act.DATAGRAM and isinstance(frame, bytes) and line.post:
            self.answers["(sent by UDP)"] += 1
            line.send_datagram(frame)
        else:
            await line.send(frame)
        self._last_line = line
        self._unsettled.append(step)

    def note_sent(self, line: Line, fields: dict[str, object]) -> None:
        self.clock.note(fields)
