"""Tonight's times and the Showdown standings: one question to the database serves every viewer."""

import math
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from protocol.vocabulary import TICK_RATE
from relay import plausibility
from relay.records import Records
from relay.web.titles import title

if TYPE_CHECKING:
    from db.ratings import Standing
    from db.tonight import Tally, Time

MOST_TIMES, MOST_STANDINGS = 24, 12
FRESH_S = 2.0
PATIENCE_S = 10.0  # before a database that says nothing counts as down


class Found(NamedTuple):
    times: list[tuple["Time", str]]  # each with its level's name
    tallies: list["Tally"]
    ratings: list["Standing"]


NOTHING = Found([], [], [])


class Scores:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._found: Found | None = None  # None while the database is down
        self._encoded: dict[str, bytes] = {}  # by language
        self._asked_at = -math.inf
        self._waiting = self._known = False

    @property
    def available(self) -> bool:
        return self._found is not None

    def json(self, language: str, now: float) -> bytes | None:
        """It never waits, so this is None until the first answer, or after long with no viewer."""
        age_s = now - self._asked_at
        if not self._waiting and age_s > FRESH_S:
            self._asked_at, self._waiting = now, True
            self._known &= age_s < PATIENCE_S
            self._records.ask(_find, self._hear)
        elif self._waiting and age_s > PATIENCE_S:
            self._show(None)
        if not self._known:
            return None
        if language not in self._encoded:
            self._encoded[language] = encode(self._found, language)
        return self._encoded[language]

    def _hear(self, found: Found | None) -> None:
        self._waiting = False
        self._show(found)

    def _show(self, found: Found | None) -> None:
        if found != self._found:
            self._encoded = {}
        self._found, self._known = found, True


def seconds(ticks: int) -> float:
    """Rounded down to a hundredth, as the game shows it."""
    return ticks * 100 // TICK_RATE / 100


def encode(found: Found | None, language: str) -> bytes:
    times, tallies, ratings = found or NOTHING
    rows = [
        {
            "level": title(it.level_id, name, language),
            "ticks": it.ticks,
            "seconds": seconds(it.ticks),
            "players": it.players,
            "clean": it.clean,
            "party": [{"seat": seat, "name": player} for seat, player in it.party],
        }
        for it, name in times
    ]
    return msgspec.json.encode(
        {
            "available": found is not None,
            "times": rows,
            "wins": [it._asdict() for it in tallies],
            "ratings": [it._asdict() for it in ratings],
        }
    )


async def _find() -> Found:
    """On the database's thread, where these imports delay no packet."""
    from db import ratings, tonight
    from relay.desk import catch_up

    await catch_up(now := datetime.now(UTC))
    times = [
        (it, known[0].name if (known := plausibility.ranked_level(it.level_id)) else it.level_id)
        for it in await tonight.best_times(now, MOST_TIMES)
    ]
    tallies = await tonight.tallies(now, MOST_STANDINGS)
    return Found(times, tallies, await ratings.standings(MOST_STANDINGS))
