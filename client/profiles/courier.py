"""Carries clears, profiles and entries to relays, and brings back boards and ratings.

It speaks to the remembered relay, and to that of the present room. With neither, it sends nothing.
No call waits, but for `close`.
"""

import logging
import math
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import trio

from client.profiles.line import SETTLING_S, Line, NoAnswerError, RefusedError
from client.profiles.register import Profile, Register
from client.profiles.steward import Fixture, Steward
from client.words import _
from db import saves
from db.errors import UnusableError
from protocol import ledger
from protocol.control import Route
from protocol.invites import Address
from protocol.ledger import Cursor, Page, Pass
from protocol.progress import Chosen, Preferences, Progress

CHECK_S = 4.0  # between looks at a linked profile
FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 30.0
FAREWELL_S = 1.0  # to say that our seat is no longer held
BATCH = 50  # of clears read at a time
MAX_PARTS = 100  # of a profile, which is more than any relay holds
KEPT_VERDICTS = 32

Outcome = TypeVar("Outcome")

log = logging.getLogger(__name__)


class Posting(NamedTuple):
    """Where this game is."""

    home: Address | None = None
    room: tuple[Address, str] | None = None  # its relay and its code
    seat: tuple[Profile, Pass] | None = None
    fixture: Fixture | None = None


class Linked(NamedTuple):
    """Of two devices' settings, the later are kept. `Register.prefer` would undo that."""

    kept_ours: bool
    others: Preferences | None  # that were not, if they differed


class Courier:
    def __init__(self, register: Register, route: Route) -> None:
        self.held_seat: Pass | None = None  # of a linked device that has dropped out of a room
        self.verdicts: dict[str, str] = {}  # by run or match: why it is unranked, or else ""
        self._register, self._route = register, route
        self._posting = Posting()
        self._brought: deque[tuple[Profile, Progress]] = deque()
        self._lines: dict[Address, Line] = {}
        self._agreed_with = ""  # the key of the remembered relay
        self._agreed: dict[Profile, Progress] = {}  # with the remembered relay
        self._watched: dict[Profile, float] = {}  # until when: for good, if it is linked
        self._seated: set[Profile] = set()  # whose seats that relay has been told of
        self._steward = Steward(self._line, self._note_verdict)
        self._rounds = (self._see_to_home, self._see_to_room, self._steward.see_to_fixture)
        self._wakes = [trio.Event() for _round in self._rounds]
        self._closing = trio.Event()
        self._nursery: trio.Nursery
        self._token: Future[trio.lowlevel.TrioToken] = Future()
        self._thread = threading.Thread(
            target=trio.run, args=(self._serve,), name="courier", daemon=True
        )
        self._thread.start()
        register.changed = partial(self._call, self._wake)

    @property
    def relay(self) -> Address | None:
        """Whose boards are shown."""
        home, room, *_rest = self._posting
        return home or (room[0] if room else None)

    def follow(self, posting: Posting) -> None:
        """Call once a frame."""
        while self._brought:
            self._register.absorb(*self._brought.popleft())
        if posting != self._posting:
            self._posting = posting
            self._call(partial(self._steward.follow, posting.fixture))
            self._call(self._wake)

    def ratings(self, match_id: str) -> ledger.Ratings | None:
        """Of a ranked match that somebody here played in. None until its relay has said."""
        return self._steward.ratings.get(match_id)

    def board(
        self, profile: Profile, board: str, played_with: bool = False, after: Cursor | None = None
    ) -> Future[Page]:
        """This and the next two may end in NoAnswerError."""
        request = ledger.AskBoard(board, played_with, after)
        return self._errand(self.relay, lambda line: line.ask(profile.secret, request, Page))

    def link_code(self, profile: Profile) -> Future[str]:
        async def fetch(line: Line) -> str:
            await self._agree(line, profile)
            issued = await line.ask(profile.secret, ledger.AskCode(), ledger.LinkCode)
            until = trio.current_time() + ledger.LINK_CODE_LASTS_S
            self._watched[profile] = max(until, self._watched.get(profile, 0))
            self._wake()
            return issued.code

        return self._errand(self._posting.home, fetch)

    def is_linked(self, profile: Profile) -> bool:
        return self._watched.get(profile) == math.inf

    def link(self, profile: Profile, typed: str) -> Future[Linked]:
        code = "".join(filter(str.isalnum, typed.upper()))[: 2 * ledger.LINK_CODE_LENGTH]

        async def join(line: Line) -> Linked:
            ours: Chosen[Preferences] = profile.progress.preferences
            theirs = (await line.ask(profile.secret, ledger.Link(code), ledger.Joined)).preferences
            await self._agree(line, profile)
            self._wake()
            kept, other = (ours, theirs) if ours.later(theirs) is ours else (theirs, ours)
            return Linked(kept is ours, None if other.value == kept.value else other.value)

        return self._errand(self._posting.home, join)

    def close(self) -> None:
        self._call(self._closing.set)
        self._thread.join()

    def _call(self, job: Callable[[], None]) -> None:
        with suppress(trio.RunFinishedError):
            self._token.result().run_sync_soon(job)

    def _wake(self) -> None:
        for wake in self._wakes:
            wake.set()

    def _line(self, address: Address) -> Line:
        if address not in self._lines:
            self._lines[address] = Line(address, self._route, self._nursery)
        return self._lines[address]

    def _note_verdict(self, id_: str, unranked: str) -> None:
        self.verdicts = dict([*self.verdicts.items()][-KEPT_VERDICTS:]) | {id_: unranked}

    def _errand(
        self, address: Address | None, job: Callable[[Line], Awaitable[Outcome]]
    ) -> Future[Outcome]:
        done: Future[Outcome] = Future()

        async def run() -> None:
            try:
                if address is None:
                    raise NoAnswerError(_("That needs a relay. Name one on the Join page."))
                done.set_result(await job(self._line(address)))
            except NoAnswerError as error:
                done.set_exception(error)

        self._call(lambda: self._nursery.start_soon(run))
        return done

    async def _serve(self) -> None:
        async with trio.open_nursery() as self._nursery:
            self._token.set_result(trio.lowlevel.current_trio_token())
            async with trio.open_nursery() as rounds:
                for number, round_ in enumerate(self._rounds):
                    rounds.start_soon(self._repeat, number, round_)
                await self._closing.wait()
                rounds.cancel_scope.cancel()
            if home := self._posting.home:
                with trio.move_on_after(FAREWELL_S), suppress(NoAnswerError):
                    for secret in [it.secret for it in self._seated]:
                        await self._line(home).ask(secret, ledger.Check(True), ledger.Status)
            self._nursery.cancel_scope.cancel()

    async def _repeat(self, number: int, round_: Callable[[], Awaitable[float]]) -> None:
        """A round returns how soon the next is due, if nothing changes."""
        retry_s = 0.0
        while True:
            wake = self._wakes[number] = trio.Event()
            try:
                wait_s, retry_s = await round_(), 0.0
            except (NoAnswerError, UnusableError) as error:
                log.debug("the courier will try again: %s", error)
                wait_s = retry_s = min(2 * retry_s or FIRST_RETRY_S, LONGEST_RETRY_S)
            with trio.move_on_after(wait_s):
                await wake.wait()

    async def _see_to_room(self) -> float:
        home, room, *_rest = self._posting
        if room and room[0] != home:
            where = saves.Whereabouts(room[1], room[0].url)
            if await self._from_saves(partial(saves.played, where)):
                if room[0] not in self._lines:
                    await trio.sleep(SETTLING_S)
                await self._deliver(self._line(room[0]), where)
        return math.inf

    async def _see_to_home(self) -> float:
        if (home := self._posting.home) is None:
            self.held_seat = None
            return math.inf
        await self._deliver(line := self._line(home), None)
        if self._agreed_with not in ("", key := await line.key()):
            self._agreed, self._watched = {}, {}
        self._agreed_with = key
        now, held = trio.current_time(), None
        for profile in self._register.everyone:
            if self._watched.get(profile, 0) > now or self._agreed.get(profile) != profile.progress:
                with suppress(RefusedError):  # which is no reason to hold up the others
                    held = (await self._agree(line, profile)).seat or held
        self.held_seat = held
        return CHECK_S if any(until > now for until in self._watched.values()) else math.inf

    async def _deliver(self, line: Line, where: saves.Whereabouts | None) -> None:
        key, names = await line.key(), {it.secret: it.name for it in self._register.everyone}
        while owed := await self._from_saves(partial(saves.owed, key, where, BATCH)):
            for id_, secret, result, seat in owed:
                claim = ledger.Claim(result, seat, names.get(secret, ""))
                kept = await line.ask(secret, claim, ledger.Kept)
                self._note_verdict(result.run_id, kept.unranked)
                await self._from_saves(partial(saves.acknowledge, key, id_))

    async def _agree(self, line: Line, profile: Profile) -> ledger.Status:
        """Leaves both sides with all that either knew."""
        ask, ours = partial(line.ask, profile.secret), profile.progress
        seat = self._posting.seat
        here = seat[1] if seat and seat[0] is profile and self.is_linked(profile) else None
        if here:  # beforehand, as the relay may hear us and we not hear it
            self._seated.add(profile)
        status = await ask(ledger.Check(profile in self._seated, here), ledger.Status)
        if not here:
            self._seated.discard(profile)
        if status.devices > 1:
            self._watched[profile] = math.inf
        if status.digest != ours.digest():
            known = self._agreed[profile].parts() if profile in self._agreed else []
            for part in (it for it in ours.parts() if it not in known):
                await ask(ledger.Share(part), ledger.Done)
            if (await ask(ledger.Check(), ledger.Status)).digest != ours.digest():
                ours = ours.merged(theirs := await self._fetch(line, profile))
                self._brought.append((profile, theirs))
        self._agreed[profile] = ours
        return status

    @staticmethod
    async def _fetch(line: Line, profile: Profile) -> Progress:
        whole = Progress()
        for number in range(MAX_PARTS):
            part = await line.ask(profile.secret, ledger.Fetch(number), ledger.Part)
            whole = whole.merged(part.part)
            if len(whole.encoded()) > ledger.MAX_PROGRESS_BYTES:
                raise RefusedError(_("The relay's answer made no sense."))
            if number + 1 >= part.parts:
                break
        return whole

    async def _from_saves(self, job: Callable[[], Awaitable[Outcome]]) -> Outcome:
        done = trio.Event()
        answer = self._register.clerk.ask(job)
        answer.add_done_callback(lambda _answer: self._call(done.set))
        await done.wait()
        return answer.result()
