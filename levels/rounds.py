"""How a round of Showdown keeps time, on which the host and its clients must agree."""

from levels import props
from levels.schema import Level

CARD_S = 2.0  # for which the round's card is read, before the count
COUNT_S = 3
START_S = CARD_S + COUNT_S  # on the run's clock. The other times are counted from here.
TALLY_S = 6.0
HANDLE_AFTER_S = 5.0
HANDLE_STAYS_S = 12.0  # before it moves on, unless somebody is near it
HANDLE_NEAR = 600.0  # px: it is never whisked away from one who has all but got there
HANDLE_SPOTS = 3
LONGEST_S = {"race": 120.0, "survive": 75.0, "handle": 120.0}


def limit_s(arena: Level) -> float:
    """After which the referee decides the round."""
    assert arena.arena
    return min(arena.par_seconds, LONGEST_S[arena.arena])


def handles_of(arena: Level) -> list[props.Handle]:
    return [prop for prop in arena.props if isinstance(prop, props.Handle)]
