"""All of a level's moving props, stepped together."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from hostd.sim import tuning
from hostd.sim.props.behaviour import Behaviour, Presses, Stage
from hostd.sim.props.boxes import Crate, Platform
from hostd.sim.props.dangling import Rope, Swing
from hostd.sim.props.relic import Relic, stack_on_heads
from levels.props import Prop
from levels.shapes import Region
from protocol.packets import BodyView

BEHAVIOURS: dict[str, Callable[[Stage, Any], Behaviour]] = {
    "crate": Crate,
    "platformMoving": Platform,
    "relic": Relic,
    "rope": Rope,
    "swing": Swing,
}


class Cast:
    def __init__(self, stage: Stage, props: Iterable[Prop]) -> None:
        self._stage = stage
        self.props = [
            BEHAVIOURS[prop.kind](stage, prop) for prop in props if prop.kind in BEHAVIOURS
        ]
        self._relics = [prop for prop in self.props if isinstance(prop, Relic)]
        self._drives = self._steps("drive")
        self._reactions = self._steps("react")
        self._lost_checks = self._steps("check_lost")
        self._sent = [
            (index, body, *stage.layout.parts[index].rest, prop.radius)
            for prop in self.props
            if prop.radius is not None
            for index, body in zip(prop.span, prop.bodies, strict=True)
        ]

    def drive(self, clock: int) -> None:
        for drive in self._drives:
            drive(clock)

    def react(self, presses: Presses, clock: int) -> None:
        for react in self._reactions:
            react(presses, clock)
        if clock % tuning.LOST_CHECK_TICKS == 0:
            for check in self._lost_checks:
                check(clock)
        if self._relics:
            stack_on_heads(self._relics, self._stage)

    def take_from(self, seat: int) -> None:
        for relic in self._relics:
            if relic.carrier == seat:
                relic.send_home()

    def hauled(self, goal: Region, arrived: Collection[int]) -> set[str]:
        return {relic.relic_id for relic in self._relics if relic.delivered(goal, arrived)}

    def moved(self) -> tuple[BodyView, ...]:
        """The bodies that a client could not place by itself."""
        near, view = tuning.REST_DISTANCE, BodyView._make
        return tuple(
            [
                view((index, at.real, at.imag, body.angle))
                for index, body, rest, angle, radius in self._sent
                if abs((at := body.at) - rest) > near or abs(body.angle - angle) * radius > near
            ]
        )

    def _steps(self, name: str) -> list[Callable[..., None]]:
        inherited = getattr(Behaviour, name)
        return [getattr(p, name) for p in self.props if getattr(type(p), name) is not inherited]
