"""Whether a ranked match could have been played. These are bounds, as for a clear."""

from collections.abc import Sequence
from functools import cache, reduce

from msgspec.structs import replace

from levels import loader
from levels.records import record_key
from protocol.control import Result
from protocol.showdown import Match
from protocol.vocabulary import TICK_RATE

SHORTEST_ROUND_S = 3
HOSTING_WINDOW = 20  # matches
HOSTS_SHARE = 85  # per cent of the rounds that they hosted
FLAGGED = (
    f"flagged for review: its host won over {HOSTS_SHARE}% of the rounds"
    f" that they hosted in {HOSTING_WINDOW} matches"
)

_ARENAS = frozenset(loader.arena_ids())


@cache
def _shipped(level_id: str) -> tuple[str, str | None]:
    return record_key(arena := loader.load(level_id)), arena.arena


def is_round(result: Result) -> bool:
    """Whether this supposed clear is of one of the game's arenas."""
    return result.level_id in _ARENAS and result.level_key == _shipped(result.level_id)[0]


def doubt(match: Match) -> str | None:
    """Why it is to move no rating. It quotes nothing of the peer's, as it goes in a log."""
    if any(it.level_id not in _ARENAS for it in match.rounds):
        return "a round was not in one of the game's arenas"
    arenas = [(it, *_shipped(it.level_id)) for it in match.rounds]
    people = sum(not it.computer for it in match.entrants)
    short = sum(it.ticks < SHORTEST_ROUND_S * TICK_RATE for it in match.rounds)
    faults = {
        "a ranked match does not take that line-up": (
            people < len(match.entrants) or not match.rules.can_begin(people)
        ),
        "an arena has been edited": any(it.level_key != key for it, key, _ in arenas),
        "a round was not of its arena's kind": any(it.kind != kind for it, _, kind in arenas),
        "its rounds do not add up to its score": not _adds_up(match),
        # Each who left may have ended one round early, by leaving a side alone in it.
        f"a round was shorter than {SHORTEST_ROUND_S} s": short > len(match.forfeits),
    }
    return next((fault for fault, found in faults.items() if found), None)


def wins_too_often(record: Sequence[tuple[int, int]]) -> bool:
    """`record` has rounds hosted, and those of them won, for each of a host's latest matches."""
    hosted, won = sum(it for it, _ in record), sum(it for _, it in record)
    return len(record) >= HOSTING_WINDOW and 100 * won > HOSTS_SHARE * hosted


def _adds_up(match: Match) -> bool:
    """Plays it again from its rounds, which must end it no sooner, no later and no otherwise."""
    seats, side_of = [it.seat for it in match.entrants], match.rules.side_of
    named = [*match.forfeits, *(seat for it in match.rounds for seat in it.winners)]
    if not set(named) <= set(seats):
        return False
    if any(len(set(map(side_of, it.winners))) > 1 for it in match.rounds):
        return False
    fresh = replace(match, rounds=(), winners=None)
    with_everyone = reduce(Match.after, match.rounds, replace(fresh, forfeits=()))
    stayed = [it for it in match.entrants if it.seat in match.seats]
    return with_everyone.rounds == match.rounds and match == (
        reduce(Match.after, match.rounds, fresh).attended_by(stayed)
    )
