"""The profiles on a player's machine, and the clears that a relay has yet to acknowledge."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from tortoise.expressions import Q, Subquery

from db import runs
from db.models import Earned, Own, Receipt
from protocol.control import Result
from protocol.progress import Progress, decoded
from protocol.seals import new_secret, public_key

CUSTOM = "a custom level"
_COLUMNS = ("secret", "progress", "retired")


class Saved(NamedTuple):
    progress: Progress
    retired: bool


class Whereabouts(NamedTuple):
    room: str = ""  # its code
    relay: str = ""  # its URL


class Owed(NamedTuple):
    id: int
    secret: str
    result: Result
    seat: int


async def device() -> str:
    return public_key(await runs.identity())[:16]


async def everyone() -> dict[str, Saved]:
    """By secret, the oldest first, and without any that is damaged."""
    return _readable(await Own.all().order_by("id").values_list(*_COLUMNS))


async def any_damaged() -> bool:
    """Of those that have not been put away."""
    rows = await Own.filter(retired=False).values_list(*_COLUMNS)
    return len(_readable(rows)) < len(rows)


def glimpse(path: Path) -> dict[str, Saved]:
    """As `everyone`, from a file that cannot be opened for writing. Empty if that fails too."""
    # The second misses what is still in the write-ahead log, but needs no scratch file.
    for way in ("mode=ro", "immutable=1"):
        uri = f"{path.absolute().as_uri()}?{way}"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as file:
            return _readable(file.execute(f"SELECT {', '.join(_COLUMNS)} FROM own ORDER BY id"))
    return {}


async def change(secret: str, how: Callable[[Progress], Progress]) -> None:
    """A damaged profile starts afresh, and its text is kept in a row of its own."""
    own = await _own(secret)
    try:
        before = decoded(own.progress)
    except msgspec.DecodeError:  # to raise would hold up every later write, for good
        await Own.create(secret=new_secret(), retired=True, progress=own.progress)
        before = Progress()
    await Own.filter(id=own.id).update(progress=how(before).encoded())


async def retire(secret: str, retired: bool) -> None:
    await Own.filter(secret=secret).update(retired=retired)


async def earn(secret: str, result: Result, seat: int, where: Whereabouts, custom: bool) -> None:
    run = await runs.kept(result, datetime.now(UTC), CUSTOM if custom else None)
    earned = Earned(own=await _own(secret), run=run, seat=seat, room=where.room, relay=where.relay)
    await Earned.bulk_create([earned], ignore_conflicts=True)


async def owed(relay_key: str, where: Whereabouts | None, most: int) -> list[Owed]:
    """What that relay has not acknowledged: of that room or address, or else of all time."""
    acknowledged = Subquery(Receipt.filter(relay_key=relay_key).values("earned_id"))
    due = Earned.filter(run__unranked__isnull=True, own__retired=False, id__not_in=acknowledged)
    if where:
        due = due.filter(Q(room=where.room) | Q(relay=where.relay))
    found = await due.order_by("-id").limit(most).select_related("own", "run")
    return [Owed(it.id, it.own.secret, runs.result_of(it.run), it.seat) for it in found]


async def played(where: Whereabouts) -> bool:
    return await Earned.filter(Q(room=where.room) | Q(relay=where.relay)).exists()


async def acknowledge(relay_key: str, owed_id: int) -> None:
    receipt = Receipt(earned_id=owed_id, relay_key=relay_key)
    await Receipt.bulk_create([receipt], ignore_conflicts=True)


def _readable(rows: Iterable[tuple[Any, ...]]) -> dict[str, Saved]:
    found = {}
    for secret, text, retired in rows:
        with suppress(msgspec.DecodeError):
            found[secret] = Saved(decoded(text), bool(retired))
    return found


async def _own(secret: str) -> Own:
    if own := await Own.get_or_none(secret=secret):
        return own
    return await Own.create(secret=secret, retired=False, progress=Progress().encoded())
