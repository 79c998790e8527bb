"""How a ranked match moves its players' ratings."""

from collections.abc import Mapping
from statistics import fmean

from protocol.ledger import FIRST_RATING
from protocol.showdown import Match

K = 24
TENFOLD = 400  # the lead at which a player is expected to win ten times as often


def rated(match: Match, before: Mapping[int, int]) -> dict[int, int]:
    """By seat. A side meets each other side once, for an equal share of K."""
    sides: dict[int, list[int]] = {}
    for seat in before:
        sides.setdefault(match.rules.side_of(seat), []).append(seat)
    strength = {side: fmean(before[it] for it in seats) for side, seats in sides.items()}
    after = {}
    for seat, rating in before.items():
        own = match.rules.side_of(seat)
        surprise = fmean(
            _score(match, seat, rivals) - _expected(strength[own] - strength[side])
            for side, rivals in sides.items()
            if side != own
        )
        after[seat] = max(0, rating + round(K * surprise))
    return after


def pooled(records: list[tuple[int, int]]) -> int:
    """Of ratings, each weighted by its number of matches. The better alone would hide losses."""
    matches = sum(count for _, count in records)
    return round(sum(it * count for it, count in records) / matches) if matches else FIRST_RATING


def _expected(lead: float) -> float:
    return 1 / (1 + 10 ** (-lead / TENFOLD))


def _score(match: Match, seat: int, rivals: list[int]) -> float:
    """Whoever left has lost to everyone, even if their partner went on to win."""

    def placing(seat: int) -> tuple[bool, bool, int]:
        return seat not in match.forfeits, seat in (match.winners or ()), match.wins(seat)

    ours, theirs = placing(seat), max(map(placing, rivals))
    return 0.0 if seat in match.forfeits or ours < theirs else 0.5 if ours == theirs else 1.0
