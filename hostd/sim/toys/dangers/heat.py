"""A place that kills a head which stays in it, and leaves time to panic first."""

import msgspec

from hostd.sim.toys.behaviour import Presses, Stage
from hostd.sim.toys.dangers.danger import TENDER_RADIUS, Danger
from levels import hazards
from levels.shapes import Region
from levels.values import Fraction
from protocol.control import Seat
from protocol.vocabulary import TICK_RATE, Cause, Mode

COOLING_S = 2.0  # from nearly cooked to cold: one hop out of the pan does not start afresh
_COOKED = 1 - 1e-9  # a sum of equal shares may fall just short of 1


class _Memory(msgspec.Struct, array_like=True):
    warmth: dict[Seat, Fraction] = {}  # the share of the grace that each has used


class Heat(Danger):
    def __init__(self, stage: Stage, number: int, heat: hazards.Heat) -> None:
        self._region = Region(heat.shape)
        super().__init__(stage, number, self._region.box)
        self.memory: _Memory = _Memory()
        self._warming = 1 / max(1.0, heat.grace_ms / 1000 * TICK_RATE)
        self._inside: set[int] = set()  # in this tick

    def threaten(self, seat: int, before: complex, after: complex, clock: int) -> None:
        # No head outruns this test: it is as wide as a tick's flight at the top speed.
        if self._region.touches(after, TENDER_RADIUS):
            self._inside.add(seat)
            warmth = self.memory.warmth
            warmth[seat] = min(1.0, warmth.get(seat, 0.0) + self._warming)
            if warmth[seat] >= _COOKED:
                self.stage.party.doom(seat, Cause.HEAT)

    def react(self, presses: Presses, clock: int) -> None:
        if not (warmth := self.memory.warmth):
            return
        inside, self._inside = self._inside & warmth.keys(), set()
        for seat in warmth.keys() - inside:
            warmth[seat] -= 1 / (COOLING_S * TICK_RATE)
            if warmth[seat] <= 0:
                del warmth[seat]
        self._show(inside)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        self._inside.discard(seat)
        self.memory.warmth.pop(seat, None)
        self._show(self._inside & self.memory.warmth.keys())

    def _show(self, inside: set[int]) -> None:
        warmth = self.memory.warmth
        seats = inside or warmth.keys()
        mode = Mode.WARNING if inside else Mode.RECOVERING if warmth else Mode.REST
        hottest = max((warmth[seat] for seat in seats), default=0.0)
        self.show(mode, sum(1 << seat for seat in seats), hottest)
