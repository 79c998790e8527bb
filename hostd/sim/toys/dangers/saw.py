"""A spinning disc, which may patrol a path. Everything but a head passes through it."""

from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.dangers.danger import TENDER_RADIUS, Danger
from levels import hazards
from levels.patrols import saw_route, saw_stops
from levels.polygons import box_round, distance_to_segment
from protocol.vocabulary import TICK_RATE, Cause


class Saw(Danger):
    def __init__(self, stage: Stage, number: int, saw: hazards.Saw) -> None:
        super().__init__(stage, number, box_round(saw_stops(saw)).grown(saw.r))
        self._route = saw_route(saw, stage.layout.level)
        self._reach = saw.r + TENDER_RADIUS
        self._clock, self._was_at, self._at = 0, 0j, self._route.at(0)

    def threaten(self, seat: int, before: complex, after: complex, clock: int) -> None:
        if clock != self._clock:
            follows = clock == self._clock + 1
            self._was_at = self._at if follows else self._route.at((clock - 1) / TICK_RATE)
            self._clock, self._at = clock, self._route.at(clock / TICK_RATE)
        # The head's path as the saw sees it, so that neither can skip over the other.
        if distance_to_segment(0j, before - self._was_at, after - self._at) <= self._reach:
            self.stage.party.doom(seat, Cause.SAW)
