"""A relay's boards: who has done best at what, a page at a time."""

from collections.abc import Callable

from tortoise.expressions import Q, Subquery

from db import matches
from db.models import Best, Credit, Run
from protocol import ledger
from protocol.ledger import PAGE_ROWS, AskBoard, Cursor, Page, Row

MAX_MATES = 500  # the latest, of those whom a profile has played with, and of those against
MAX_SHARED_RUNS = 2000  # that are looked through for them

# The present key of the campaign's level with this id, if there is one.
KeyOf = Callable[[str], str | None]


async def credit(profile: int, run: Run, ranked: bool, key_of: KeyOf) -> None:
    """The caller holds the profile's lock, here and in `hand_over`."""
    await Credit.bulk_create([Credit(profile_id=profile, run=run)], ignore_conflicts=True)
    clean = not run.assists
    board = ledger.board_of(run.level_id, run.level_key or "", run.player_count, clean)
    if ranked and await _improve(profile, board, run.ticks) and run.player_count == 1:
        await _climb(profile, clean, key_of)


async def hand_over(old: int, new: int, key_of: KeyOf) -> None:
    shared = Subquery(Credit.filter(profile_id=new).values("run_id"))
    await Credit.filter(profile_id=old, run_id__in=shared).delete()
    await Credit.filter(profile_id=old).update(profile_id=new)
    for board, score in await Best.filter(profile_id=old).values_list("board", "score"):
        await _improve(new, board, score)
    await Best.filter(profile_id=old).delete()
    for clean in (True, False):
        await _climb(new, clean, key_of)


async def page(profile: int | None, asked: AskBoard) -> Page:
    after = asked.after or Cursor(0, 0, 0)
    board, columns = Best.filter(board=asked.board), ("score", "id", "profile_id", "profile__name")
    if asked.played_with:
        # Sorted here, or the database might walk the whole board in order to find a few of it.
        mates = await _mates(profile) if profile else []
        all_rows = await board.filter(profile_id__in=mates).values_list(*columns)
        found = sorted(it for it in all_rows if it[:2] > (after.score, after.row))
        mine = [score for score, _, whose, _ in all_rows if whose == profile]
    else:
        onward = board.filter(
            Q(score__gt=after.score) | Q(id__gt=after.row), score__gte=after.score
        )
        found = await onward.order_by("score", "id").limit(PAGE_ROWS + 1).values_list(*columns)
        own = await board.filter(profile_id=profile).values_list("score") if profile else []
        mine = [score for (score,) in own]
    rows = tuple(
        Row(rank, name, score, whose == profile)
        for rank, (score, _, whose, name) in enumerate(found[:PAGE_ROWS], after.rank + 1)
    )
    more = len(found) > PAGE_ROWS
    cursor = Cursor(rows[-1].score, found[PAGE_ROWS - 1][1], rows[-1].rank) if more else None
    return Page(rows, cursor, mine[0] if mine else None)


async def _improve(profile: int, board: str, score: int) -> bool:
    if await Best.exists(profile_id=profile, board=board, score__lte=score):
        return False
    await place(profile, board, score)
    return True


async def place(profile: int, board: str, score: int) -> None:
    await Best.filter(profile_id=profile, board=board).delete()
    await Best.create(profile_id=profile, board=board, score=score)


async def _climb(profile: int, clean: bool, key_of: KeyOf) -> None:
    scores = dict(await Best.filter(profile_id=profile).values_list("board", "score"))
    ids = {board.partition("/")[0] for board in scores}
    rungs = (ledger.board_of(id_, key, 1, clean) for id_ in ids if (key := key_of(id_)))
    times = [scores[board] for board in rungs if board in scores]
    score = ledger.ladder_score(len(times), sum(times))
    if times and score != scores.get(ladder := ledger.ladder_of(clean)):
        await place(profile, ladder, score)


async def _mates(profile: int) -> list[int]:
    """With the profile itself."""
    shared = Credit.filter(profile_id=profile, run__player_count__gt=1).order_by("-run_id")
    runs = Subquery(shared.limit(MAX_SHARED_RUNS).values("run_id"))
    others = await Credit.filter(run_id__in=runs).order_by("-id").values_list("profile_id")
    teammates = list(dict.fromkeys([profile, *(it for (it,) in others)]))[: MAX_MATES + 1]
    return teammates + list(dict.fromkeys(await matches.opponents(profile)))[: MAX_MATES + 1]
