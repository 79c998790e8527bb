"""Where each chair of a ski lift is, as a function of time alone."""

from levels import props
from levels.paths import Route
from levels.tempo import Cycle


def chairs(lift: props.SkiLift) -> list[Route]:
    points = [lift.at.xy, *(point.xy for point in lift.path)]
    routes = [Route(points, lift.speed, loop=False) for _ in range(lift.chairs)]
    for number, route in enumerate(routes):
        if route.cycle:
            route.cycle = Cycle(route.cycle.seconds, route.cycle.seconds * number / lift.chairs)
    return routes
