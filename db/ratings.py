"""Each profile's Showdown rating at this database. Writers hold `db.matches.lock`."""

from typing import NamedTuple

from db import boards, elo, matches
from db.models import Contender, Contest, Rating
from protocol import ledger
from protocol.ledger import FIRST_RATING


class Standing(NamedTuple):
    name: str
    rating: int
    matches: int
    wins: int


async def standings(most: int) -> list[Standing]:
    """The best first, in the board's order."""
    best = Rating.all().order_by("-rating", "id").limit(most)
    rows = await best.values_list("profile__name", "rating", "matches", "wins")
    return [Standing(*row) for row in rows]


async def apply(contest: Contest, profiles: dict[int, int]) -> None:
    """`profiles` is by seat. Any other seat is a guest's, whose rating is not kept."""
    match = await matches.match_of(contest)
    held = {seat: await _of(profile) for seat, profile in profiles.items()}
    before = {it.seat: FIRST_RATING for it in match.entrants}
    before |= {seat: it.rating for seat, it in held.items()}
    after = elo.rated(match, before)
    for seat, was in held.items():
        won = seat in (match.winners or ())
        await _set(profiles[seat], after[seat], was.matches + 1, was.wins + won)
        await Contender.filter(contest_id=contest.id, seat=seat).update(
            rating_before=before[seat], rating_after=after[seat]
        )


async def of_match(contest: Contest) -> ledger.Ratings:
    moved = (
        ledger.Rerating(it.seat, it.rating_before, it.rating_after)
        for it in await matches.contenders(contest)
        if it.rating_before is not None and it.rating_after is not None
    )
    why = contest.unranked or ("" if contest.ranked else "it was a casual match")
    return ledger.Ratings(tuple(moved), why)


async def hand_over(old: int, new: int) -> None:
    """After `boards.hand_over`, which would leave the better of the two on the board."""
    both = [await _of(old), await _of(new)]
    await Rating.filter(profile_id=old).delete()
    if played := sum(it.matches for it in both):
        rating = elo.pooled([(it.rating, it.matches) for it in both])
        await _set(new, rating, played, sum(it.wins for it in both))


async def _of(profile: int) -> Rating:
    known = await Rating.get_or_none(profile_id=profile)
    return known or Rating(rating=FIRST_RATING, matches=0, wins=0)


async def _set(profile: int, rating: int, played: int, wins: int) -> None:
    """A new row each time, as on a board, so that ids settle ties alike."""
    await Rating.filter(profile_id=profile).delete()
    await Rating.create(profile_id=profile, rating=rating, matches=played, wins=wins)
    await boards.place(profile, ledger.SHOWDOWN, ledger.rating_score(rating))
