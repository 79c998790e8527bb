"""The real client with no window: a script, or chance, stands where the players would."""

import cmath
import logging
import math
import random
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, BinaryIO

from client import bot_lines, bot_showdown, bot_trace
from client.bot_lines import Details, Order
from client.bot_showdown import Fixture
from client.session.session import Session
from client.session.trace import Trace
from levels import loader
from levels.faults import LevelError
from levels.schema import Level
from protocol.control import Player
from protocol.errors import ProtocolError
from protocol.script import MAX_LINE_BYTES, read_input_line
from protocol.vocabulary import Button, Intent

TURN_S = 0.02
WANDER_STEP_S = (0.25, 0.6)

log = logging.getLogger(__name__)


class BotError(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Bot:
    def __init__(
        self, trace: Trace, seats: int, level: Level | None, open_session: Callable[..., Session]
    ) -> None:
        """It starts `level` as soon as it has a room."""
        self.stopping = False  # a plain flag, since a signal handler may take no lock
        self.fixture: Fixture | None = None
        self._trace, self._players = trace, tuple(map(Player, range(seats)))
        self._printed: dict[str, Any] | None = None
        self._details: Details | None = None
        self._first_level = level
        self._printed_match: str | None = None
        self._held: list[Intent] = []
        self._hollering = False
        self._steering = threading.Lock()
        self._enter: Callable[[], None] | None = None
        self._bad_line: str | None = None
        self._opened = threading.Event()
        self.session = open_session(trace, changed=self._note_change)
        self._opened.set()
        self.session.set_players(self._players)

    def await_cue(self, enter: Callable[[], None]) -> None:
        self._enter = enter

    def play(self, mode: str, seconds: float | None, detailed: bool) -> None:
        """Returns when the time is up or `stopping` is set. Raises BotError."""
        online = self.session.online
        ends_at = time.monotonic() + (math.inf if seconds is None else seconds)
        if mode != "idle":
            steer = self._wander if mode == "wander" else self._obey_stdin
            threading.Thread(target=steer, name=mode, daemon=True).start()
        while self._trace.open and not self.stopping:
            time.sleep(TURN_S)
            for news in online.take_news():
                log.info("%s", news.text)
            self._attend_match()
            if detailed and (details := bot_trace.details(self.session)) != self._details:
                self._details = details
                self._trace.add_line(bot_lines.line({"details": details}))
            if setback := online.setback:
                raise BotError(setback.text, 1 if self._printed else 2)
            if self._bad_line:
                raise BotError(self._bad_line, 2)
            if time.monotonic() >= ends_at:
                if self._printed:
                    return
                raise BotError("the time ran out before the bot was in a room", 1)

    def _attend_match(self) -> None:
        session, room, fixture = self.session, self.session.online.room, self.fixture
        if room and fixture and fixture.is_due(len(room.state.seats)):
            self.fixture = None
            if not session.start_match(fixture.rules, self._players, fixture.arenas):
                raise BotError("no arena suits that match", 2)
        if self._hollering or bot_showdown.is_awaited(session):
            self._hollering = not self._hollering  # again and again: a tally is deaf at first
            self._steer()
        if (match := session.match) and match.over and match.id != self._printed_match:
            self._printed_match = match.id
            self._trace.add_line(bot_lines.line({"match": match}))

    def _note_change(self) -> None:
        if not (self._opened.is_set() and (room := self.session.online.room)):
            return
        line = {
            "room": room.state.code,
            "invite": str(room.invite),
            "mySeats": [seat for _, seat in sorted(room.state.seats_of(room.me).items())],
            "hosting": room.hosting,
            "epoch": room.state.epoch,
            "hostdPid": self.session.hostd_pid,
        }
        if line != self._printed:
            self._printed = line
            self._trace.add_line(bot_lines.line(line))
        level, self._first_level = self._first_level, None
        if level:
            self.session.start(level, self._players)
        elif room.state.chosen and (me := room.state.person(room.me)) and not me.ready:
            self.session.online.set_ready(True)

    def _obey_stdin(self) -> None:
        # Unbuffered: a thread that holds sys.stdin's lock would abort the interpreter's exit.
        stdin: BinaryIO = open(0, "rb", buffering=0, closefd=False)  # noqa: SIM115
        waiting, number = b"", 0
        while sys.stdin and ((more := stdin.read(MAX_LINE_BYTES)) or waiting):
            *lines, waiting = (waiting + (more or b"\n")).split(b"\n")
            for line in [*lines, *[waiting] * (len(waiting) > MAX_LINE_BYTES)]:
                number += 1
                try:
                    if order := bot_lines.read_order(line):
                        self._carry_out(order)
                    elif line.strip():
                        self._steer(read_input_line(line)[0])
                except (ProtocolError, LevelError) as error:
                    self._bad_line = f"input line {number}: {error}"
                    return
        if self._enter:
            self._bad_line = "the input ended before the order to enter"

    def _carry_out(self, order: Order) -> None:
        """As in the game, what only a host may do is ignored from a guest."""
        session, room = self.session, self.session.online.room
        match order.order:
            case "enter" if enter := self._enter:
                self._enter = None
                enter()
            case "start" if order.level is None:
                raise ProtocolError('the order to start needs a "level"')
            case "start" if order.level is not None:
                level = loader.load(order.level)
                if room:
                    session.start(level, self._players)
            case "showdown":
                arenas = bot_showdown.load_arenas(order.arenas, order.rules)
                self.fixture = Fixture(order.rules, arenas)
            case "pause" | "resume" if room:
                session.set_paused(order.order == "pause")
            case "pass-host" if room:
                members = {occupant.seat: occupant.member for occupant in room.state.seats}
                if order.seat is None or order.seat in members:
                    session.online.pass_host(None if order.seat is None else members[order.seat])
            case "leave":
                self.stopping = True

    def _steer(self, intents: list[Intent] | None = None) -> None:
        """With none, the last ones are held."""
        if intents and len(intents) > len(self._players):
            raise ProtocolError(f"{len(intents)} seats, and this bot has {len(self._players)}")
        with self._steering:
            held = self._held = self._held if intents is None else intents
            for seat in range(len(self._players)):
                intent = held[seat] if seat < len(held) else Intent()
                if self._hollering:
                    intent = intent._replace(buttons=intent.buttons | {Button.HOLLER})
                self.session.steer(seat, intent)

    def _wander(self) -> None:
        """Hand over hand in no particular direction, letting go now and then."""
        chance, side = random.Random(), 0
        headings = [chance.uniform(0, math.tau) for _ in self._players]
        while True:
            side = 1 - side
            headings = [heading + chance.gauss(0, 0.7) for heading in headings]
            aims = [cmath.rect(1, heading) for heading in headings]
            pulls = [
                (1.0 - side, float(side)) if chance.random() < 0.9 else (0.0, 0.0) for _ in aims
            ]
            self._steer([Intent((aim, aim), pull) for aim, pull in zip(aims, pulls, strict=True)])
            time.sleep(chance.uniform(*WANDER_STEP_S))
