"""What has been done lately in a relay's rooms. No query here grows with the database."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from tortoise.expressions import Q, Subquery
from tortoise.functions import Count, Max, Min

from db.models import Contender, Contest, Credit, Finish, Run
from protocol import ledger

SPAN = timedelta(hours=12)  # back from now, so that neither midnight nor a time zone ends a party
MOST_FINISHES = 20_000
MOST_MATCHES = 2000


class Time(NamedTuple):
    level_id: str
    ticks: int
    players: int
    clean: bool
    party: list[tuple[int | None, str]]  # seats and names, as far as they are known


class Tally(NamedTuple):
    name: str
    wins: int
    matches: int


async def note(run: Run, names: Mapping[int, str], at: datetime) -> None:
    """A run that was played in a room. One that a game only sends in may be months old."""
    if run.unranked or not run.level_key or run.reported_at < at - SPAN:
        return
    board = ledger.board_of(run.level_id, run.level_key, run.player_count, not run.assists)
    party = [[seat, names[seat]] for seat in sorted(run.seats) if seat in names]
    finish = Finish(run=run, board=board, ticks=run.ticks, party=party, at=at)
    await Finish.bulk_create([finish], ignore_conflicts=True)
    await Finish.filter(at__lt=at - SPAN).delete()
    await Finish.filter(id__lte=await _newest(Finish) - MOST_FINISHES).delete()


async def best_times(now: datetime, most: int) -> list[Time]:
    """The best on each board, with the latest to be played first. Of equals, the earlier stands."""
    lately = Finish.filter(at__gte=now - SPAN)
    by_board = lately.annotate(best=Min("ticks"), last=Max("id")).group_by("board")
    bests = await by_board.order_by("-last").limit(most).values_list("board", "best", "last")
    if not bests:
        return []
    equals = lately.filter(Q(*(Q(board=it[0], ticks=it[1]) for it in bests), join_type=Q.OR))
    firsts = await equals.annotate(first=Min("id")).group_by("board").values_list("board", "first")
    holders = Finish.filter(id__in=[id_ for _, id_ in firsts]).select_related("run")
    held = {it.board: it for it in await holders}
    return [await _time(held[board]) for board, *_ in bests if board in held]


async def tallies(now: datetime, most: int) -> list[Tally]:
    """Of Showdown matches, casual ones too. They go by name, as a guest has no profile."""
    floor = await _newest(Contest) - MOST_MATCHES
    lately = Contest.filter(id__gt=floor, ended_at__gte=now - SPAN, unranked__isnull=True)
    people = Contender.filter(contest_id__in=Subquery(lately.values("id")), computer=False)
    counted = people.annotate(wins=Count("id", _filter=Q(won=True)), matches=Count("id"))
    best = counted.group_by("name").order_by("-wins", "matches", "name").limit(most)
    return [Tally(*row) for row in await best.values_list("name", "wins", "matches")]


async def _newest(model: type[Finish | Contest]) -> int:
    ids = await model.all().order_by("-id").limit(1).values_list("id")
    return int(ids[0][0]) if ids else 0


async def _time(finish: Finish) -> Time:
    run = finish.run
    party: list[tuple[int | None, str]] = [(seat, name) for seat, name in finish.party]
    if not party:  # its room has moved here since, and brought no names
        claims = Credit.filter(run_id=run.id).order_by("id").limit(run.player_count)
        party = [(None, name) for (name,) in await claims.values_list("profile__name") if name]
    return Time(run.level_id, run.ticks, run.player_count, not run.assists, party)
