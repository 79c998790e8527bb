"""Countdowns whose whole state is a mark's amount."""

from protocol.vocabulary import TICK_RATE

_ROUNDING = 1e-9  # sixty sixtieths may add up to a little under 1


def advanced(amount: float, seconds: float, ticks: int = 1) -> float:
    """A share of that many seconds, some ticks later. It ends at exactly 1."""
    amount += ticks / max(seconds * TICK_RATE, 1.0)
    return amount if amount < 1 - _ROUNDING else 1.0
