"""What host and client agree on about items: their looks, their sizes and what a mark packs."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, Self

from levels import props
from levels.schema import Level

STAPLE = "staple"
INGREDIENTS = frozenset(
    {
        *("salmon", "tuna", "prawn", "rice", "wasabi", "fish"),
        *("bread", "lettuce", "tomato", "avocado", "tofu", "pickle"),
        *("orange", "lemon", "banana", "strawberry", "ice-cube", "friend"),
        *("egg", "cheese", "carrot", "mushroom", "chilli", "sausage"),
    }
)
SHOWN_SLOTS = 8  # of a plate: its mark has a bit for each
MAX_COUNT = 31  # five bits of a mark's detail
LEDGE = 132 + 20j  # px: a paperweight in use, with room for two heads
LANTERN_DROP = 34.0  # px from the hand that holds a lantern to its flame


class Weighing(IntEnum):
    """What a carried paperweight has in place of a count."""

    SPENT = 0
    READY = 1
    PINNING = 2


class Carriage(NamedTuple):
    """The detail of a carried item's mark."""

    seat: int
    tally: int = 0  # a count, by kind
    prompt: bool = False  # Use would work it, and its carrier has yet to try

    @classmethod
    def of(cls, detail: int) -> Self:
        return cls(detail & 3, detail >> 2 & MAX_COUNT, detail > 127)

    @property
    def detail(self) -> int:
        return self.seat | min(self.tally, MAX_COUNT) << 2 | self.prompt << 7


def look_of(relic: props.Relic) -> str:
    name = relic.look or relic.relic_id
    return name if name in INGREDIENTS else STAPLE


def warnings(level: Level) -> Iterator[tuple[str, str]]:
    relics = {prop.relic_id for prop in level.props if isinstance(prop, props.Relic)}
    for at, prop in enumerate(level.props):
        if isinstance(prop, props.Relic) and prop.look not in (None, look_of(prop)):
            yield f"$.props[{at}].look", f"the game has no ingredient {prop.look!r}"
        if isinstance(prop, props.Plate):
            if not 0 < len(prop.slots) <= SHOWN_SLOTS:
                yield f"$.props[{at}].slots", f"a plate shows from 1 to {SHOWN_SLOTS} slots"
            if lacking := next((id_ for id_ in prop.slots if id_ not in relics), None):
                yield f"$.props[{at}].slots", f"nothing can fill it: there is no relic {lacking!r}"
