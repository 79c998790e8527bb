"""What the computers know of an arena: its atlas, and the ways to its goal and handles."""

import cmath
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from hostd.opponents.atlas import Atlas
from hostd.opponents.way import Way
from levels import levers, rounds
from levels.schema import Level
from levels.shapes import Region
from levels.values import Circle

SLICES_A_TICK = 5  # about a millisecond: an arena is known before its count is over
KNOB_ALONG, KNOB_RADIUS = 0.7, 16  # of a handle's length, and px: what is made for


class Bearings:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._work = self._all_the_work()

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self._level)

    @cached_property
    def ways(self) -> list[Way]:
        """To the goal, and then to each handle."""
        level, ways = self._level, []
        for handle in rounds.handles_of(level):
            knob = handle.at.xy - KNOB_ALONG * 1j * cmath.rect(levers.SHOWDOWN_LENGTH, handle.angle)
            ways.append(Way(self.atlas, Region(Circle(knob.real, knob.imag, KNOB_RADIUS))))
        return [Way(self.atlas, Region(level.goal.shape), level.arena == "race"), *ways]

    def study(self) -> None:
        """A tick's worth, until there is no more to learn."""
        for _ in islice(self._work, SLICES_A_TICK):
            pass

    def learn(self) -> None:
        """All of it at once."""
        for _ in self._work:
            pass

    def _all_the_work(self) -> Iterator[None]:
        ways = self.ways
        yield from [None] * SLICES_A_TICK  # building the atlas was this tick's share
        for way in ways:
            yield from way.work()


bearings_of = lru_cache(maxsize=1)(Bearings)
