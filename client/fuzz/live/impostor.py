"""Plays to a real client: as its relay, and as its host by way of the real relay."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import trio

from client.drill.warden import Warden
from client.fuzz.cases import Act, Step, Tally, Target
from client.fuzz.inputs.script import (
    CLIENT_ID,
    CODE,
    IDS,
    RELAY,
    RELAY_TO_HOSTD,
    SECRET,
    room_state,
)
from client.fuzz.live import processes
from client.fuzz.live.clock import Clock
from client.fuzz.live.decoy import Decoy, open_decoy
from client.fuzz.live.fence import url_of
from client.fuzz.live.line import Line, read
from client.fuzz.live.party import UNBEATABLE, Party, Relay
from client.fuzz.live.player import Player
from client.fuzz.live.processes import POLL_S
from protocol import messages
from protocol.messages import Frame
from protocol.rooms import Moved, RoomState, Verdict, member_id

CALL_S = 5.0  # for it to come back, before it is started afresh
MAX_EPOCH = 1 << 40  # a client that was told of a later one can follow no real relay


class Impostor(Player):
    def __init__(
        self, warden: Warden, nursery: trio.Nursery, decoy: Decoy, party: Party, tally: Tally
    ) -> None:
        """It has no process until `restart`."""
        super().__init__(party.process, tally)
        self._nursery, self._decoy, self._party = nursery, decoy, party
        self._warden = warden
        self._bot = trio.CancelScope()
        self._lines: dict[str, Line] = {}
        self._vanished = self._has_spare = False
        decoy.hear = self._hear

    async def restart(self) -> None:
        self._bot.cancel()
        self._lines, self._has_spare, self._vanished = {}, False, False
        self.clock = Clock()
        await self._nursery.start(self._keep_bot)
        await self.process.until(lambda: self._is_on(RELAY), "a call")

    async def line(self, actor: str) -> Line | None:
        if actor != RELAY:
            await self._soon(lambda: self._is_on(actor))
        elif not await self._soon(lambda: self._is_on(RELAY)):
            self.answers["lost, and started again" if self.process.running else "LEFT"] += 1
            await self.process.dismiss()
            await self.process.calm()
            await self.restart()
        return self._lines.get(actor)

    async def settle(self) -> None:
        await self._party.settle()
        await super().settle()

    async def play(self, step: Step) -> None:
        if not step.is_case:
            await self.settle()
        if step.actor not in (RELAY, RELAY_TO_HOSTD):
            if step.relative and isinstance(step.frame, str):  # it opens a room for the client
                step = step._replace(frame=self.clock.stamp(step.frame), relative=False)
            await self._party.play(step)
        elif step.act is Act.INVITE:
            await self._invite()
        elif step.act is Act.VANISH:
            self._vanished = await self._soon(lambda: self._has_spare)
            self._hang_up()
            await self._soon(lambda: not self._vanished)
            self._vanished = False
        elif step.act is Act.HANG_UP:
            self._hang_up()
        else:
            await super().play(step)

    async def begin(self) -> None:
        await self._party.begin()  # which sends the client back to us
        await self.line(RELAY)
        if self.clock.epoch > MAX_EPOCH:
            await self.restart()

    def _is_on(self, actor: str) -> bool:
        return actor in self._lines and self._lines[actor].open

    def _hang_up(self) -> None:
        if line := self._lines.pop(RELAY, None):
            line.close()

    async def _soon(self, done: Callable[[], object]) -> bool:
        for _ in range(int(CALL_S / POLL_S)):
            if done() or not self.process.running:
                break
            await trio.sleep(POLL_S)
        return bool(done())

    async def _invite(self) -> None:
        party = self._party
        await self._soon(lambda: party.state and len(party.state["members"]) == 1)
        await party.close_rooms(but=party.real[SECRET])
        if line := await self.line(RELAY):
            state = _plain_state(
                self.real[CLIENT_ID], code=party.real[CODE], secret=party.real[SECRET]
            )
            for message in (state, Moved(url_of(party.relay.port))):
                await line.send(messages.encode(message))
            self._lines.pop(RELAY, None)

        def is_in() -> bool:
            return bool(party.state and party.state["standby"] == self.real[CLIENT_ID])

        self.answers["JOINED A HOSTILE HOST"] += await self._soon(is_in)

    async def _keep_bot(self, task_status: trio.TaskStatus[None]) -> None:
        command = processes.bot(f"{url_of(self._decoy.ports[0])}/{CODE}", "--trace")
        with trio.CancelScope() as self._bot:
            async with processes.start(
                self._warden, "the client", command, Target.CLIENT
            ) as self.process:
                self.process.may_leave, self.process.hear = True, self._hear_trace
                self._decoy.caller = self.process
                task_status.started()
                await trio.sleep_forever()

    def _hear_trace(self, line: dict[str, Any]) -> None:
        if "room" in line:
            self.answers["room line, as host" if line["hosting"] else "room line"] += 1
        elif "match" in line:
            self.answers["MATCH OVER"] += 1
        else:
            self.answers["SNAPSHOT SHOWN"] += 1
            self.answers["EVENT SHOWN"] += len(line["events"])
            self.clock.follow(line["epoch"], line["tick"])

    def _hear(self, line: Line, frame: Frame) -> None:
        answer, fields = read(frame)
        self.answers[answer] += 1
        if answer in ("join", "rejoin"):
            if self._vanished:
                return line.close()
            self.real[CLIENT_ID] = member_id(fields["guest"]["key"])
            self.clock.note(fields)
            self._decoy.tell(line, _plain_state(self.real[CLIENT_ID]))
        elif answer == "sit":  # it may knock at several listeners, and sits down at one
            self._lines[RELAY] = line
        elif answer == "serve":
            self._lines[RELAY_TO_HOSTD] = line
        elif answer == "spare":
            self._has_spare = True
        elif answer == "parley":
            self._vanished = False
            self._decoy.tell(line, Verdict(UNBEATABLE))
        return None


def _plain_state(client_id: str, **changes: Any) -> RoomState:
    return room_state([IDS[0], client_id], None, **changes)


@asynccontextmanager
async def deceive_client(warden: Warden, relay: Relay, tally: Tally) -> AsyncIterator[Impostor]:
    async with open_decoy(relay.port) as decoy, trio.open_nursery() as nursery:
        # What the real relay answers is no measure of the client.
        party = Party(nursery, relay, decoy.fence, Tally())
        impostor = Impostor(warden, nursery, decoy, party, tally)
        await impostor.restart()
        yield impostor
        await impostor.process.calm()
        nursery.cancel_scope.cancel()
