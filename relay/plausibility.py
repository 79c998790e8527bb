"""Whether a reported clear could have happened. The relay never simulates, so these are bounds."""

from datetime import date, timedelta
from functools import cache

from levels import daily, loader, props
from levels.records import record_key
from levels.schema import Clock, Flawless, Level
from protocol.control import Result
from protocol.vocabulary import TICK_RATE

LONGEST_S = 2 * 3600
DAILY_SLACK = timedelta(days=1)  # for a wrong clock, or a run that ends after midnight


_CAMPAIGN = frozenset(loader.shipped_ids())


@cache
def _shipped(level_id: str) -> tuple[Level, str]:
    return (level := loader.load(level_id)), record_key(level)


def key_of(level_id: str) -> str | None:
    return _shipped(level_id)[1] if level_id in _CAMPAIGN else None


def ranked_level(level_id: str) -> tuple[Level, str] | None:
    """With its key, if it is one that has boards."""
    if day := daily.day_of(level_id):
        return (level := daily.challenge(day).level), record_key(level)
    return _shipped(level_id) if level_id in _CAMPAIGN else None


def doubt(result: Result, today: date) -> str | None:
    """Why it is to be on no board. It quotes nothing of the peer's, as it goes in a log."""
    if (day := daily.day_of(result.level_id)) and abs(day - today) > DAILY_SLACK:
        return "it is another day's challenge"
    if (known := ranked_level(result.level_id)) is None:
        return "it is not one of the game's levels"
    level, key = known
    seconds, least = result.ticks / TICK_RATE, level.min_plausible_seconds or 0
    won = [it for it in level.objectives if it.id in result.objectives]
    parcels = {it.parcel_id for it in level.props if isinstance(it, props.Parcel)}
    late, fatal = seconds > level.par_seconds, bool(result.deaths)
    faults = {
        "its level has been edited": result.level_key != key,
        f"it is faster than {least:g} s": seconds < least,
        "it is longer than two hours": seconds > LONGEST_S,
        "the level does not take that party": not (
            level.min_players <= len(set(result.seats)) == len(result.seats) <= level.max_players
        ),
        "it wins an objective that the level lacks": len(won) != len(result.objectives),
        "it beats the clock, and is over par": late and any(isinstance(it, Clock) for it in won),
        "it is flawless, and has deaths": fatal and any(isinstance(it, Flawless) for it in won),
        "it finds a parcel that the level lacks": not parcels.issuperset(result.parcels),
    }
    return next((fault for fault, found in faults.items() if found), None)
