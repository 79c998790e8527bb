"""The daily challenge: one level and one twist, the same for everyone on a date."""

import hashlib
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from levels import loader, props
from levels.schema import Level
from levels.values import Point, Size

PREFIX = "daily-"
SOLO_PLACES = (1, 2, 3, 4, 5, 6, 9)  # in a world


def _one_life(level: Level) -> Level:
    return replace(level, checkpoints=())


def _lights_out(level: Level) -> Level:
    page = level.bounds
    dark = props.Darkness(id="power-cut", at=Point(page.x, page.y), size=Size(page.w, page.h))
    return replace(level, props=(*level.props, dark))


def _no_safety_net(level: Level) -> Level:
    """Without beams, the drone, or every other flag."""
    flags = [it for it in level.checkpoints if not it.optional][1::2]
    kept = tuple(it for it in level.props if not isinstance(it, props.RescueDrone))
    return replace(level, assist_beams=(), props=kept, checkpoints=tuple(flags))


# None changes how anything moves, so a level that can be cleared still can.
TWISTS: dict[str, Callable[[Level], Level]] = {
    "one-life": _one_life,
    "lights-out": _lights_out,
    "no-safety-net": _no_safety_net,
}


class Challenge(NamedTuple):
    day: date
    source: str  # the id of the campaign's level
    twist: str
    level: Level


def today() -> date:
    """In UTC, so that a board means one day all over the world."""
    return datetime.now(UTC).date()


@lru_cache(maxsize=8)
def challenge(day: date) -> Challenge:
    luck = int.from_bytes(hashlib.sha256(day.isoformat().encode()).digest())
    ids = [id_ for id_ in loader.shipped_ids() if int(id_[-2:]) in SOLO_PLACES]
    luck, place = divmod(luck, len(ids))
    twist = list(TWISTS)[luck % len(TWISTS)]
    level = replace(TWISTS[twist](loader.load(ids[place])), id=f"{PREFIX}{day}", plans=())
    return Challenge(day, ids[place], twist, level)


def day_of(level_id: str) -> date | None:
    try:
        day = date.fromisoformat(level_id.removeprefix(PREFIX))
    except ValueError:
        return None
    return day if level_id == f"{PREFIX}{day}" else None
