"""The errand for each kind of step in a plan."""

from collections.abc import Callable, Sequence
from typing import Any

from hostd.workshop.chart import Chart
from hostd.workshop.errands.errand import Errand
from hostd.workshop.errands.places import Go, HoldPlace, Link, Photograph, Press, Wait
from hostd.workshop.errands.posing import Strike
from hostd.workshop.errands.toys import Drag, HoldToy, Take, Work
from levels import plans
from levels.parts import Layout

__all__ = ["Errand", "errands_of"]

_KINDS: dict[str, Callable[[Chart, Layout, Sequence[int], Any], Errand]] = {
    "go": Go,
    "take": Take,
    "work": Work,
    "hold": lambda *given: (HoldToy if given[-1].id else HoldPlace)(*given),
    "link": Link,
    "drag": Drag,
    "use": Press,
    "drop": Press,
    "wait": Wait,
    "strike": Strike,
    "photograph": Photograph,
}


def errands_of(plan: plans.Plan, layout: Layout) -> list[Errand]:
    chart, everyone = Chart(layout.level), range(plan.players)
    steps = [_KINDS[step.kind](chart, layout, step.seats or everyone, step) for step in plan.steps]
    return [*steps, Errand(chart, layout, everyone, None)]
