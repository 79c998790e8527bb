"""Blows as tables that host and client both read: wind-up, contact, follow-through, recovery."""

from typing import Annotated

import msgspec
from msgspec import Meta

from levels.easing import eased
from levels.gaits import checked
from levels.tempo import TICK_RATE

LEAST_TELL = 1.5  # a wind-up over its blow: with any less, the blow has no weight


class Strike(msgspec.Struct, frozen=True):
    """Phases are in ticks. Reach is 0 on guard and 1 at the target."""

    wind_up: Annotated[int, Meta(ge=5, le=36)]  # long enough to read, too short to seem a pose
    blow: Annotated[int, Meta(ge=2, le=9)]  # any slower is a push
    follow_through: Annotated[int, Meta(ge=3, le=24)]
    recovery: Annotated[int, Meta(ge=6, le=48)]
    drawn_back: Annotated[float, Meta(ge=-1, le=0)]  # the reach at the top of the wind-up
    carried_to: Annotated[float, Meta(ge=1, le=1.5)]  # and at the end of the follow-through
    lead: Annotated[int, Meta(ge=0, le=7)]  # ticks by which the body goes before the limb

    def __post_init__(self) -> None:
        if self.wind_up < LEAST_TELL * self.blow:
            raise ValueError(f"a wind-up lasts at least {LEAST_TELL} times its blow")

    @property
    def contact(self) -> int:
        """The tick on which it lands."""
        return self.wind_up + self.blow

    @property
    def ticks(self) -> int:
        return self.contact + self.follow_through + self.recovery

    def reach(self, tick: float) -> float:
        """It settles into the wind-up, is fastest at contact, and eases home."""
        if tick < self.wind_up:
            return self.drawn_back * (1 - (1 - max(0.0, tick) / self.wind_up) ** 2)
        if tick < self.contact:
            share = (tick - self.wind_up) / self.blow
            return self.drawn_back + (1 - self.drawn_back) * share**2
        if (past := tick - self.contact) < self.follow_through:
            return 1 + (self.carried_to - 1) * (1 - (1 - past / self.follow_through) ** 2)
        return self.carried_to * (1 - eased((past - self.follow_through) / self.recovery))

    def body(self, tick: float) -> float:
        return self.reach(tick + self.lead)


SNATCH = checked(Strike(18, 5, 7, 14, drawn_back=-0.55, carried_to=1.15, lead=3))
# She holds the paw up for as long as the range allows, to see whether anyone minds.
SWAT = checked(Strike(36, 7, 14, 30, drawn_back=-0.3, carried_to=1.3, lead=5))

# The rest of the cat's visit, in ticks.
PEEK_TICKS = 3 * TICK_RATE  # after a wipe: over before the next try gets difficult
STROLL_TICKS = 168  # four whole strides, so that she stops with the paw already raised
EXIT_TICKS = 60
SAG_TICKS = 30  # for the sheet's edge to bring her into view, and to take her out of it

CLAW_DROP = 62.0  # px from the middle of the drone to the middle of the head that it holds
