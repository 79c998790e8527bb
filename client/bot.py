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

import orjson

from client.session.session import Session
from client.session.trace import Trace
from levels.schema import Level
from protocol.control import Player
from protocol.errors import ProtocolError
from protocol.script import MAX_LINE_BYTES, read_input_line
from protocol.vocabulary import Intent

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
        self._trace, self._players = trace, tuple(map(Player, range(seats)))
        self._printed: dict[str, Any] | None = None
        self._first_level = level
        self._bad_line: str | None = None
        self._opened = threading.Event()
        self.session = open_session(trace, changed=self._note_change)
        self._opened.set()
        self.session.set_players(self._players)

    def play(self, mode: str, seconds: float | None) -> None:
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
            if setback := online.setback:
                raise BotError(setback.text, 1 if self._printed else 2)
            if self._bad_line:
                raise BotError(self._bad_line, 2)
            if time.monotonic() >= ends_at:
                if self._printed:
                    return
                raise BotError("the time ran out before the bot was in a room", 1)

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
            self._trace.add_line(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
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
                    if line.strip():
                        self._steer(read_input_line(line)[0])
                except ProtocolError as error:
                    self._bad_line = f"input line {number}: {error}"
                    return

    def _steer(self, intents: list[Intent]) -> None:
        if len(intents) > len(self._players):
            raise ProtocolError(f"{len(intents)} seats, and this bot has {len(self._players)}")
        for seat in range(len(self._players)):
            self.session.steer(seat, intents[seat] if seat < len(intents) else Intent())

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
