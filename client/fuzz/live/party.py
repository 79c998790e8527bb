"""Plays to a real relay, as the strangers, members and hostds of rooms of its own."""

import itertools
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import trio

from client.drill.warden import Warden
from client.fuzz.cases import Act, Step, Tally, Target
from client.fuzz.inputs.script import CODE, HOST, IDS, KEEPER, REIGNING, RUN_ID, SECRET
from client.fuzz.live import processes
from client.fuzz.live.clock import Clock
from client.fuzz.live.decoy import open_decoy
from client.fuzz.live.fence import Fence
from client.fuzz.live.line import Line, attempt, datagram_socket, each_datagram, read
from client.fuzz.live.player import Player
from client.fuzz.live.processes import Process
from protocol import messages, wire
from protocol.greeting import GREETING
from protocol.invites import parse_address
from protocol.messages import Frame
from protocol.packets import Ping, Pong
from protocol.rooms import Parley, Standing
from protocol.transport.loopback import ADDRESS
from protocol.vocabulary import MAX_SEATS, Lane

PING_S = 0.09  # a relay pokes a host that is silent for any longer
IDLE_PING_S = 0.45  # enough for any other to count as present
KNOCK_S = 0.05  # for an answer: a request that is cut short gets none
# A relay limits each address, and the honest room has ours. So each of these costs some seconds,
# which keeps us at about two thirds of the rates in relay/limits.py. A standalone relay takes no
# parley, so our rooms stay there for 90 s, and it lets an address have 80.
COSTS_S = {"connection": 1 / 33, "room": 1 / 1.3, "lasting room": 1.5, "guess": 3.0}
CREDIT_S = 12.0

UNBEATABLE = Standing(False, MAX_SEATS, (1 << 52) - 1, 0, "\U0010ffff")
_LAST_WORDS = re.compile("moved|verdict|denied (?!notAllowed)")


class Relay(NamedTuple):
    process: Process
    port: int
    paid_until: dict[str, float]

    @property
    def keeper(self) -> str | None:
        return self.process.first_line.get("keeper")

    def spend(self, what: str) -> None:
        start = max(self.paid_until.get(what, 0.0), trio.current_time() - CREDIT_S)
        self.paid_until[what] = start + COSTS_S[what]


@asynccontextmanager
async def start_relay(
    warden: Warden, name: str, *suspects: Target, spawned: bool
) -> AsyncIterator[Relay]:
    options = ["--host", ADDRESS, "--port", "0", "--no-discovery", *["--spawned"] * spawned]
    async with processes.start(
        warden, name, processes.program("relay", *options), *suspects
    ) as process:
        await process.until(lambda: process.first_line, "its address")
        yield Relay(process, parse_address(process.first_line["url"]).port, {})


class _Caller(Line):
    def __init__(self, fence: Fence, hear: Callable[[Line, Frame], None]) -> None:
        super().__init__(fence, hear)
        self.token, self.cookie = b"", 0
        self.silent = self.wants_in = False
        self.nudge = trio.Event()  # for a ping at once
        self.asked: object = None  # the type of its last control message


class Party(Player):
    def __init__(self, nursery: trio.Nursery, relay: Relay, fence: Fence, tally: Tally) -> None:
        super().__init__(relay.process, tally)
        self.real[KEEPER] = relay.keeper or KEEPER
        self.state: dict[str, Any] | None = None  # the latest of the latest room
        self.relay = relay
        self._nursery, self._fence = nursery, fence
        self._lines: dict[str, _Caller] = {}
        self._roles = {HOST: "member0", REIGNING: "hostd0"}
        self._secrets: set[str] = set()
        self._lanes = itertools.cycle((Lane.UDP, Lane.UDP, Lane.WS))

    async def line(self, actor: str) -> Line:
        name = self._roles.get(actor, actor)
        if not ((line := self._lines.get(name)) and line.open and not line.silent):
            if line:
                line.close()
            line = self._lines[name] = _Caller(self._fence, self._hear)
            await self._may_dial()
            await self._nursery.start(line.dial, self.relay.port, GREETING)
            self._nursery.start_soon(self._keep_alive, line, next(self._lanes))
        return line

    async def play(self, step: Step) -> None:
        await self.settle()  # a relay cuts a line off for much, and the step must know
        line = self._lines.get(self._roles.get(step.actor, step.actor))
        if step.act is Act.KNOCK and isinstance(step.frame, bytes):
            await self._knock(step.frame)
        elif step.act is Act.HANG_UP and line:
            line.close()
        elif step.act is Act.FALL_SILENT and line:
            line.silent = True
            for other in self._lines.values():
                other.nudge.set()
        else:
            await super().play(step)

    async def settle(self) -> None:
        await super().settle()
        # Later steps need the code of a room that is being opened.
        await self.process.until(
            lambda: not any(line.open and line.wants_in for line in self._lines.values()), "a room"
        )

    async def begin(self) -> None:
        for line in self._lines.values():
            line.close()
        await self.close_rooms()
        self._lines, self.state = {}, None
        await trio.sleep_until(max(self.relay.paid_until.values(), default=0.0))

    async def close_rooms(self, but: str = "") -> None:
        """An empty room would be kept for its members, and count against our address."""
        for secret in self._secrets - {but}:
            self._secrets.remove(secret)
            if not self.relay.keeper:
                continue
            parley = Parley(secret, 1, UNBEATABLE)  # the fence gives it a port
            with self.process.owing("a verdict"):
                line = await self.line("closer")
                line.hear = lambda *_: None
                await line.send(messages.encode(parley))
                await line.settle()
                line.close()

    def note_sent(self, line: Line, fields: dict[str, object]) -> None:
        assert isinstance(line, _Caller)
        line.wants_in = line.asked is None and fields["type"] in ("create", "rejoin")
        line.asked = fields["type"]

    async def _may_dial(self) -> None:
        await self.process.calm()  # a dead relay's port may be somebody else's by now
        self.relay.spend("connection")

    async def _knock(self, request: bytes) -> None:
        # Only the head, since a message behind it would not have passed the fence.
        head = b"".join(re.split(b"(\n\r?\n)", request)[:2])
        await self._may_dial()
        status = b"nothing"
        with suppress(OSError, trio.BrokenResourceError):
            async with await trio.open_tcp_stream(ADDRESS, self.relay.port) as stream:
                await stream.send_all(head)
                with trio.move_on_after(KNOCK_S):
                    status = bytes(await stream.receive_some())[9:12] or status
        self.answers[f"HTTP {status.decode()}"] += 1

    def _idles(self, line: Line) -> bool:
        """A relay deposes a silent host only while it hears the others clearly."""
        anyone_silent = any(each.silent and each.open for each in self._lines.values())
        return not anyone_silent and line is not self._lines.get(self._roles[REIGNING])

    async def _keep_alive(self, line: _Caller, lane: Lane) -> None:
        def take(data: bytes, source: object) -> None:
            if isinstance(pong := attempt(data), Pong):
                if pong.cookie != line.cookie:
                    line.nudge.set()  # to prove our address
                line.cookie = pong.cookie
            else:
                line.hear(line, data)

        with datagram_socket() as udp:
            udp.bind((ADDRESS, 0))
            udp.connect((ADDRESS, self.relay.port))
            line.post = lambda packet: udp.send(line.token + packet)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(each_datagram, udp, take)
                for number in itertools.takewhile(lambda _: line.open, itertools.count()):
                    if not line.silent:
                        line.send_datagram(wire.encode(Ping(number, lane, 1, 1.0, line.cookie)))
                    with trio.move_on_after(IDLE_PING_S if self._idles(line) else PING_S):
                        line.nudge = trio.Event()
                        await line.nudge.wait()
                nursery.cancel_scope.cancel()

    def _hear(self, line: Line, frame: Frame) -> None:
        assert isinstance(line, _Caller)
        answer, fields = read(frame)
        self.answers[answer] += 1
        if answer == "welcome":
            line.token = bytes.fromhex(fields["token"])
            line.nudge.set()
        elif answer == "roomState":
            line.wants_in = False
            self._follow(fields, rebuilt=line.asked == "rejoin")
        elif answer == "reign":
            names = (name for name, its in self._lines.items() if its is line)
            self._roles[REIGNING] = next(names, self._roles[REIGNING])
            self.clock.note(fields)
            line.nudge.set()
        elif _LAST_WORDS.match(answer):
            guesses = ("join",) if self.relay.keeper else ("join", "rejoin")
            if answer in ("denied noRoom", "denied guessing") and line.asked in guesses:
                self.relay.spend("guess")
            line.close()

    def _follow(self, state: dict[str, Any], rebuilt: bool) -> None:
        def seated(state: dict[str, Any]) -> set[str]:
            return {occupant["member"] for occupant in state["seats"]}

        before = self.state
        if state["secret"] not in self._secrets:
            self._secrets.add(state["secret"])
            self.relay.spend("room" if self.relay.keeper else "lasting room")
            if rebuilt and not self.relay.keeper:
                self.relay.spend("guess")
            self.answers["ROOM REBUILT" if rebuilt else "ROOM OPENED"] += 1
            self.real |= {CODE: state["code"], SECRET: state["secret"]}
            self.clock = Clock()
        elif not before or before["secret"] != state["secret"]:
            return
        elif state["epoch"] < before["epoch"] or state["runs"] < before["runs"]:
            return  # a slower member's copy
        elif state["epoch"] > before["epoch"] and state["host"] != before["host"]:
            self.answers["TAKEOVER"] += 1
        elif state["runs"] > before["runs"] and seated(state) != seated(before):
            self.answers["ROTATION"] += 1
        if before and (stage := _match_stage(state)) and stage != _match_stage(before):
            self.answers[stage[0]] += 1
        self.state = state
        self.clock.note(state)
        if state["run"]:
            self.real[RUN_ID] = state["run"]["id"] if state["run"]["id"].isalnum() else RUN_ID
        if state["host"] in IDS:
            self._roles[HOST] = f"member{IDS.index(state['host'])}"


def _match_stage(state: dict[str, Any]) -> tuple[str, str, int] | None:
    if not (match := state["run"] and state["run"]["match"]):
        return None
    rounds, over = len(match["rounds"]), match["winners"] is not None
    return "MATCH OVER" if over else "ROUND SCORED" if rounds else "MATCH", match["id"], rounds


@asynccontextmanager
async def gather_party(relay: Relay, tally: Tally) -> AsyncIterator[Party]:
    async with open_decoy() as decoy, trio.open_nursery() as nursery:
        yield Party(nursery, relay, decoy.fence, tally)
        nursery.cancel_scope.cancel()
