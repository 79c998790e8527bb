"""Keeps each finished match, and rates a ranked one exactly once. It runs on the database's thread.

Each function is called inside a transaction.
"""

import logging
from datetime import datetime

from db import matches, ratings
from db.models import Contender, Contest
from protocol.ledger import Enter
from protocol.plain_text import plain_line
from protocol.rooms import member_id
from protocol.showdown import Match
from relay import scrutiny

log = logging.getLogger(__name__)


async def keep(match: Match, at: datetime, now: datetime) -> None:
    """The first report of a match is the one that stands."""
    await matches.lock()
    if await matches.find(match.id) is None:
        doubt = scrutiny.doubt(match) if match.rules.ranked else None
        await matches.keep(match, at, now, _logged(match.id, doubt))
    await settle(now)


async def enter(profile: int, asked: Enter, now: datetime) -> None:
    await matches.enter(profile, asked.match_id, asked.seat, member_id(asked.key), now)
    await settle(now)


async def settle(now: datetime) -> None:
    """Rates each match for which nobody else can enter."""
    await matches.lock()
    for contest in await matches.still_open():
        profiles = {seat: it.profile_id for seat, it in (await matches.entries(contest)).items()}
        seats = await matches.contenders(contest)
        if len(profiles) == len(seats) or now >= (contest.open_until or now):
            await _rate(contest, seats, profiles)


async def _rate(contest: Contest, seats: list[Contender], profiles: dict[int, int]) -> None:
    doubt: str | None = contest.unranked
    for contender in (it for it in seats if it.seat in profiles):
        await Contender.filter(id=contender.id).update(profile_id=profiles[contender.seat])
        if contender.hosted and contender.won and not doubt:  # a flag spares nobody a loss
            record = await matches.hosting_record(profiles[contender.seat], scrutiny.HOSTING_WINDOW)
            flag = scrutiny.FLAGGED if scrutiny.wins_too_often(record) else None
            doubt = _logged(contest.match_id, flag)
    if not doubt:
        await ratings.apply(contest, profiles)
    await matches.close(contest, doubt)


def _logged(match_id: str, doubt: str | None) -> str | None:
    if doubt:
        log.info("match %s is unranked: %s", plain_line(match_id, 100), doubt)
    return doubt
