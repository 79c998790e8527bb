"""Runs, each kept once, and the key that a database is known by."""

from datetime import datetime

from db.models import Identity, Run
from protocol.control import Result
from protocol.seals import new_secret


async def identity() -> str:
    if (known := await Identity.get_or_none(id=1)) is None:
        await Identity.bulk_create([Identity(id=1, secret=new_secret())], ignore_conflicts=True)
        known = await Identity.get(id=1)
    return known.secret


async def keep(result: Result, at: datetime, unranked: str | None) -> None:
    """The first report of a run is the one that stands."""
    run = Run(
        run_id=storable(result.run_id),
        level_id=storable(result.level_id),
        level_key=storable(result.level_key),
        player_count=len(set(result.seats)),
        ticks=result.ticks,
        deaths=result.deaths,
        objectives=list(map(storable, result.objectives)),
        seats=list(result.seats),
        parcels=list(map(storable, result.parcels)),
        assists=list(map(storable, result.assists)),
        reported_at=at,
        unranked=unranked,
    )
    await Run.bulk_create([run], ignore_conflicts=True)


async def kept(result: Result, at: datetime, unranked: str | None) -> Run:
    await keep(result, at, unranked)
    return await Run.get(run_id=storable(result.run_id))


def result_of(run: Run) -> Result:
    return Result(
        *(run.run_id, run.level_id, run.ticks, run.deaths),
        objectives=tuple(run.objectives),
        seats=tuple(run.seats),
        parcels=tuple(run.parcels or ()),
        assists=tuple(run.assists or ()),
        level_key=run.level_key or "",
    )


async def unranked(most: int) -> list[Run]:
    """The newest first."""
    return await Run.filter(unranked__isnull=False).order_by("-id").limit(most)


def storable(text: str) -> str:
    """PostgreSQL can hold any character but this one."""
    return text.replace("\0", "\ufffd")
