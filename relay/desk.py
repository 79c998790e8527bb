"""Answers what profiles ask of the database. It runs on the database's thread."""

import logging
import time
from collections.abc import Mapping
from datetime import UTC, datetime

from db import boards, matches, profiles, ratings, runs, tonight
from db.models import Profile
from db.opening import writing
from protocol import ledger, seals
from protocol.control import MAX_SENTENCE, Result
from protocol.errors import ProtocolError
from protocol.ledger import Answer, Cause, Refusal, Request
from protocol.plain_text import plain_line, plain_name
from protocol.progress import decoded
from protocol.rooms import AskKey, Denial, Denied, RelayKey, Sealed
from protocol.showdown import Match
from relay import adjudicator, limits, plausibility, scrutiny
from relay.limits import Buckets

SWEEP_S = 60.0

log = logging.getLogger(__name__)


class Desk:
    def __init__(self) -> None:
        self._secret = ""
        self._newcomers, self._guesses = Buckets(limits.NEW_PROFILES), Buckets(limits.LINK_GUESSES)
        self._sweep_at = 0.0

    async def keep(
        self, result: Result, at: datetime, doubt: str | None, names: Mapping[int, str]
    ) -> None:
        if not scrutiny.is_round(result):
            await tonight.note(await runs.kept(result, at, _judged(result, at, doubt)), names, at)

    async def keep_match(self, match: Match, at: datetime) -> None:
        await adjudicator.keep(match, at, datetime.now(UTC))

    async def answer(self, asked: AskKey | Sealed, network: str) -> RelayKey | Sealed | Denied:
        self._secret = self._secret or await runs.identity()
        if isinstance(asked, AskKey):
            return RelayKey(asked.number, seals.public_key(self._secret))
        try:
            seal = seals.Seal(self._secret, asked.sender)
            request = seal.request(asked.box)
        except ProtocolError as error:
            return Denied(Denial.MALFORMED, str(error)[:MAX_SENTENCE])
        if (now := time.monotonic()) > self._sweep_at:
            self._sweep_at = now + SWEEP_S
            self._newcomers.sweep(now)
            self._guesses.sweep(now)
        answer = await self._serve(asked.sender, request, network)
        return Sealed(asked.number, asked.sender, seal.close(answer))

    async def _serve(self, sender: str, request: Request, network: str) -> Answer:
        """Only the holder of a key can have sealed a request with it, so this is their profile."""
        id_, now = await profiles.find(sender), datetime.now(UTC)
        match request:
            case ledger.AskBoard():
                return await board_page(id_, request)
            case ledger.AskRatings():
                await catch_up(now)
                contest = await matches.find(request.match_id)
                rated = contest and not contest.open_until
                return await ratings.of_match(contest) if contest and rated else ledger.Pending()
            case ledger.Check():
                if id_ and request.seated:
                    await profiles.note_seat(id_, request.seat, now)
                return await profiles.status(id_, now)
            case ledger.Fetch():
                parts = (await profiles.progress_of(id_)).parts()
                return ledger.Part(parts[min(request.number, len(parts) - 1)], len(parts))
        if id_ is None and not self._newcomers.take(network, time.monotonic()):
            return Refusal(Cause.TOO_FAST)
        async with writing():
            if isinstance(request, ledger.Enter | ledger.Link):
                await matches.lock()
            profile = await profiles.locked(id_ or await profiles.enrol(sender))
            match request:
                case ledger.Claim():
                    return await _credit(profile, request, now)
                case ledger.Enter():
                    await _christen(profile, request.name)
                    await adjudicator.enter(profile.id, request, now)
                    return ledger.Done()
                case ledger.Share():
                    return await profiles.absorb(profile, request.part)
                case ledger.AskCode():
                    return ledger.LinkCode(await profiles.issue_code(profile.id, now))
                case ledger.Link():
                    if not self._guesses.take(network, time.monotonic()):
                        return Refusal(Cause.TOO_FAST)
                    return await profiles.link(profile, request.code, now, plausibility.key_of)


async def board_page(profile: int | None, asked: ledger.AskBoard) -> ledger.Page:
    if asked.board == ledger.SHOWDOWN:
        await catch_up(datetime.now(UTC))
    return await boards.page(profile, asked)


async def catch_up(now: datetime) -> None:
    """A match that waited in vain for an entry is rated when anybody next looks."""
    if await matches.still_open():
        async with writing():
            await adjudicator.settle(now)


async def _christen(profile: Profile, name: str) -> None:
    name = plain_name(name)  # none, from a window that has yet to read this profile
    if name and not decoded(profile.progress).name.value:  # or linked devices would disagree
        await Profile.filter(id=profile.id).update(name=name)


async def _credit(profile: Profile, claim: ledger.Claim, now: datetime) -> ledger.Kept:
    if scrutiny.is_round(claim.result):
        return ledger.Kept("a round of Showdown is not a clear")
    run = await runs.kept(claim.result, now, _judged(claim.result, now))
    if claim.seat not in run.seats:
        return ledger.Kept("that seat was not in the run")
    await _christen(profile, claim.name)
    unranked = run.unranked or ("" if run.level_key else "it was kept before there were boards")
    await boards.credit(profile.id, run, not unranked, plausibility.key_of)
    return ledger.Kept(unranked)


def _judged(result: Result, at: datetime, doubt: str | None = None) -> str | None:
    if doubt := doubt or plausibility.doubt(result, at.date()):
        log.info("run %s is unranked: %s", plain_line(result.run_id, 100), doubt)
    return doubt
