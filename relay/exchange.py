"""Puts phones through to the screens that they control. It is handed the time.

A phone may ring before its screen is here, and waits. That is how it follows a room to a new relay.
"""

import itertools
from dataclasses import dataclass, field

from protocol import phones
from protocol.invites import InviteError, parse_code
from protocol.messages import Frame
from protocol.phones import Dismissed, Presence
from protocol.rooms import (
    MAX_PHONE_TEXT,
    Denial,
    FromPhone,
    ToPhone,
    room_code,
)
from relay import limits
from relay.limits import Bucket, Buckets
from relay.peer import DeniedError, Outlet, Peer


@dataclass(eq=False)
class Call:
    """One phone's connection."""

    number: int
    network: str
    outlet: Outlet
    heard: float
    code: str | None = None  # of its screen, once it has said
    ended: bool = False
    messages: Bucket = field(default_factory=lambda: Bucket(limits.TOUCHES))

    def end(self, last: Dismissed) -> None:
        self.ended = True
        self.outlet.send_frame(phones.encode(last))
        self.outlet.close(limits.LINGER_S)


class Exchange:
    def __init__(self) -> None:
        self.calls: set[Call] = set()
        self._waiting: dict[str, dict[int, Call]] = {}  # by the screen's code
        self._screens: dict[str, Peer] = {}
        self._codes: dict[Peer, tuple[str, str]] = {}  # and the secret that each follows from
        self._numbers = itertools.count(1)
        self._guesses = Buckets(limits.GUESSES)
        self._openings = Buckets(limits.NEW_ROOMS)

    def open(self, screen: Peer, secret: str, now: float) -> None:
        """A made-up secret tries out the code that follows from it, so it is rationed."""
        if screen in self._codes or not self._openings.take(screen.network, now):
            raise DeniedError(Denial.TOO_FAST)
        code = room_code(secret)
        if before := self._screens.get(code):
            if self._codes[before][1] != secret:
                raise DeniedError(Denial.CROWDED)
            self.lose(before)
            before.dismiss(Denial.REPLACED)
        self._screens[code], self._codes[screen] = screen, (code, secret)
        screen.messages = Bucket(limits.TO_PHONES)
        self._announce(code)

    def pass_on(self, screen: Peer, message: ToPhone) -> None:
        code, _ = self._codes.get(screen, ("", ""))
        if call := self._waiting.get(code, {}).get(message.call):
            call.outlet.send_frame(message.text)

    def lose(self, screen: Peer) -> None:
        if screen in self._codes:
            code, _ = self._codes.pop(screen)
            del self._screens[code]
            self._announce(code)

    def answer(self, network: str, outlet: Outlet, now: float) -> Call:
        self.calls.add(call := Call(next(self._numbers), network, outlet, now))
        return call

    def hear(self, call: Call, frame: Frame, now: float) -> None:
        if call.ended:
            return
        call.heard = now
        if not (isinstance(frame, str) and len(frame) <= MAX_PHONE_TEXT):
            call.end(Dismissed("malformed"))
        elif not call.messages.take(now):
            call.ended = True
            call.outlet.close()
        elif call.code is None:
            self._ring(call, frame, now)
        elif frame and (screen := self._screens.get(call.code)):
            screen.send(FromPhone(call.number, frame))

    def hang_up(self, call: Call) -> None:
        self.calls.discard(call)
        if call.code is not None:
            del self._waiting[call.code][call.number]
            if not self._waiting[call.code]:
                del self._waiting[call.code]
            if screen := self._screens.get(call.code):
                screen.send(FromPhone(call.number, ""))

    def sweep(self, now: float) -> None:
        self._guesses.sweep(now)
        self._openings.sweep(now)
        for call in self.calls:
            if now - call.heard > limits.DEAD_S:
                call.outlet.close()

    def _ring(self, call: Call, typed: str, now: float) -> None:
        try:
            code = parse_code(typed)
        except InviteError:
            return call.end(Dismissed("malformed"))
        if self._guesses.spent(call.network, now):
            return call.end(Dismissed("guessing"))
        if len(self._waiting.get(code, ())) >= phones.MAX_PHONES:
            return call.end(Dismissed("crowded"))
        if not (here := code in self._screens):
            self._guesses.take(call.network, now)
        call.code = code
        self._waiting.setdefault(code, {})[call.number] = call
        return call.outlet.send_frame(phones.encode(Presence(here)))

    def _announce(self, code: str) -> None:
        for call in self._waiting.get(code, {}).values():
            call.outlet.send_frame(phones.encode(Presence(code in self._screens)))
