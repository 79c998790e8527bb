"""Showdown matches, each kept once, and the profiles that have entered for their seats.

Whoever writes here or in `db.ratings` takes `lock` first, and any profile's lock after it.
"""

from datetime import datetime, timedelta

import msgspec
from tortoise.expressions import Subquery

from db import runs
from db.models import Contender, Contest, ContestRound, Entry, Identity
from db.runs import storable
from protocol.control import Round
from protocol.showdown import Entrant, Match, Rules

LATE_ENTRY = timedelta(seconds=10)  # for a room that has moved, whose players must enter again
UNUSED_ENTRY = timedelta(days=7)  # after which its match is taken to have ended elsewhere
MAX_OPPONENTS = 2000  # of a profile's latest matches, that are looked through


async def lock() -> None:
    """Against other relays, until the transaction ends. Any two matches may share a player."""
    await runs.identity()
    await Identity.select_for_update().get(id=1)


async def find(match_id: str) -> Contest | None:
    return await Contest.get_or_none(match_id=storable(match_id))


async def keep(match: Match, at: datetime, now: datetime, unranked: str | None) -> None:
    """Entries close at the end, unless this database has only just heard of the match."""
    contest = await Contest.create(
        match_id=storable(match.id),
        seed=match.seed,
        ranked=match.rules.ranked,
        rules=msgspec.to_builtins(match.rules),
        ended_at=at,
        unranked=unranked,
    )
    await ContestRound.bulk_create(_round(contest, it) for it in match.rounds)
    await Contender.bulk_create(_contender(contest, match, it) for it in match.entrants)
    if match.rules.ranked:
        heard = min([now, *(it.at for it in (await entries(contest)).values())])
        await Contest.filter(id=contest.id).update(open_until=heard + LATE_ENTRY)
    await Entry.filter(at__lt=now - UNUSED_ENTRY).delete()


async def enter(profile: int, match_id: str, seat: int, member: str, now: datetime) -> None:
    """The first entry for a member's seat stands, as does a profile's first for a match."""
    contest = await find(match_id)
    if contest is None or (contest.open_until and now < contest.open_until):
        entry = Entry(
            profile_id=profile, match_id=storable(match_id), seat=seat, member=member, at=now
        )
        await Entry.bulk_create([entry], ignore_conflicts=True)


async def entries(contest: Contest) -> dict[int, Entry]:
    """By seat, and only those that were made by the member who had it."""
    seated = {(it.seat, it.member) for it in await contenders(contest)}
    made = await Entry.filter(match_id=contest.match_id)
    return {it.seat: it for it in made if (it.seat, it.member) in seated}


async def close(contest: Contest, unranked: str | None) -> None:
    await Contest.filter(id=contest.id).update(open_until=None, unranked=unranked)
    await Entry.filter(match_id=contest.match_id).delete()


async def still_open() -> list[Contest]:
    """Ranked matches that have ended and are yet to be rated, the oldest first."""
    return sorted(await Contest.filter(open_until__isnull=False), key=lambda it: it.id)


async def contenders(contest: Contest) -> list[Contender]:
    return await Contender.filter(contest_id=contest.id).order_by("seat")


async def match_of(contest: Contest) -> Match:
    rounds = await ContestRound.filter(contest_id=contest.id).order_by("id")
    seats = await contenders(contest)
    return Match(
        contest.match_id,
        contest.seed,
        msgspec.convert(contest.rules, Rules),
        tuple(Entrant(it.seat, it.name, it.member, it.computer) for it in seats),
        tuple(msgspec.convert(it, Round, from_attributes=True) for it in rounds),
        forfeits=tuple(it.seat for it in seats if it.forfeited),
        winners=tuple(it.seat for it in seats if it.won),
    )


async def hosting_record(profile: int, most: int) -> list[tuple[int, int]]:
    """Rounds hosted, and those of them won, in the latest ranked matches where there were any."""
    hosted = Contender.filter(profile_id=profile, hosted__gt=0).order_by("-id").limit(most)
    return await hosted.values_list("hosted", "hosted_won")


async def opponents(profile: int) -> list[int]:
    """And partners, in ranked matches, the latest first."""
    own = Contender.filter(profile_id=profile).order_by("-id").limit(MAX_OPPONENTS)
    met = Contender.filter(contest_id__in=Subquery(own.values("contest_id"))).order_by("-id")
    return [it for (it,) in await met.values_list("profile_id") if it]


async def hand_over(old: int, new: int) -> None:
    shared = Subquery(Entry.filter(profile_id=new).values("match_id"))
    await Entry.filter(profile_id=old, match_id__in=shared).delete()
    await Entry.filter(profile_id=old).update(profile_id=new)
    await Contender.filter(profile_id=old).update(profile_id=new)


async def unranked(most: int) -> list[Contest]:
    """Those that were played as ranked and failed a check, the newest first."""
    return await Contest.filter(unranked__isnull=False).order_by("-id").limit(most)


def _round(contest: Contest, played: Round) -> ContestRound:
    return ContestRound(
        contest=contest,
        run_id=storable(played.run_id),
        level_id=storable(played.level_id),
        level_key=storable(played.level_key),
        kind=played.kind,
        ticks=played.ticks,
        winners=list(played.winners),
        hosts=list(played.hosts),
    )


def _contender(contest: Contest, match: Match, entrant: Entrant) -> Contender:
    seat, side_of = entrant.seat, match.rules.side_of
    hosted = [it for it in match.rounds if seat in it.hosts]
    return Contender(
        contest=contest,
        seat=seat,
        name=storable(entrant.name),
        member=storable(entrant.member),
        computer=entrant.computer,
        rounds_won=match.wins(seat),
        won=seat in (match.winners or ()),
        forfeited=seat in match.forfeits,
        hosted=len(hosted),
        hosted_won=sum(side_of(seat) in map(side_of, it.winners) for it in hosted),
    )
