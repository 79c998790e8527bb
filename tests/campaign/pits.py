"""Looks for places where a fallen player lives, but can neither get back nor end it."""

import heapq

from msgspec.structs import replace

from hostd.sim.bodies import GROUND
from hostd.sim.physics import probe
from hostd.sim.world import World
from hostd.workshop.chart import CELL, Chart
from hostd.workshop.search import search
from levels import plans
from levels.values import Circle, Point
from protocol.vocabulary import HEAD_RADIUS, REACH
from tests.pilots import Run, hold_and_swap, idle, mash

APART = 450  # px, between the places that are tried
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
LEAP = 600  # px across, with no loss of height
SETTLE_S, CRAWL_S = 2, 12


def pits(level, clears, seconds):
    """`clears` is the world at each tick of some. Whoever regains a hold on their route is out."""
    level = replace(level, assist_beams=())  # the solver will not start from one
    chart, physics, (route, flown) = Chart(level), World(level).physics, trail(clears)
    for place in fallen_to(resting_places(level, chart, physics, route), flown, chart):
        # To one side, as nobody lands in balance on the very tip of a spire.
        fallen = replace(level, spawn=(Point(place.real + 3, place.imag - 3),), min_players=1)
        back = nearest(chart, cell_of(place), route)
        goal = replace(level.goal, shape=Circle(back.real, back.imag, REACH / 2))
        escape = replace(fallen, goal=goal), plans.Plan(id="out", players=1)
        scripts = idle, hold_and_swap(24), hold_and_swap(24, way=-1), mash(0), mash(1)
        if not (
            any(gets_off(fallen, script, route) for script in scripts)
            or search(*escape, seconds).cleared
            or search(*escape, 2 * seconds, seed=1).cleared
        ):
            yield place


def gets_off(fallen, script, route):
    """By dying, clearing, finding the route or dropping to a floor, which is tried in its turn."""
    run = Run(fallen, script)
    for _ in range(10 * (SETTLE_S if script is idle else CRAWL_S)):
        head = run.play(0.1).pilots[0].head
        dropped = head.imag > fallen.spawn[0].y + REACH
        if run.deaths or run.cleared or dropped or cell_of(head) in route:
            return True
    return False


def cell_of(at):
    return round(at.real / CELL), round(at.imag / CELL)


def trail(clears):
    """The cells in which a head had a hold, and some of the places that any passed through."""
    holds, places = set(), []
    for world in clears:
        for character in world.party.living.values():
            if any(arm.supported for arm in character.arms):
                holds.add(cell_of(character.head.at))
            if world.clock % 20 == 0:
                places.append(character.head.at)
    return holds, places


def fallen_to(places, starts, chart):
    """Those that one bad leap could end at, from a start or from another such place."""

    def leads(start, place):
        drop = place.imag - start.imag
        near = drop > -REACH and abs(place.real - start.real) < LEAP + drop / 2
        steps = round(abs(place - start) / CELL)
        line = (start + (place - start) * step / steps for step in range(1, steps - 1))
        return near and all(chart.costs(cell_of(at)) for at in line)  # no wall, and nothing lethal

    left = list(places)
    while starts := [it for it in left if any(leads(start, it) for start in starts)]:
        yield from starts
        left = [it for it in left if it not in starts]


def resting_places(level, chart, physics, route):
    """Floors in the same air as the route, the lowest first."""
    air, frontier, tried = set(), list(route), []
    while frontier:
        if (
            (cell := frontier.pop()) not in air
            and chart.costs(cell)
            and not physics.nearest(complex(*cell) * CELL, CELL / 2, probe(GROUND))  # as of a belt
        ):
            air.add(cell)
            frontier += ((cell[0] + x, cell[1] + y) for x, y in SIDES)
    for x, y in sorted(air, key=lambda cell: cell[::-1], reverse=True):
        if (x, y + 1) in air or not (
            floor := physics.nearest(complex(x, y) * CELL, 2 * CELL, probe(GROUND))
        ):
            continue
        _, touch, _, normal = floor
        place = touch + normal * (HEAD_RADIUS + 1)
        if (
            normal.imag < -0.7
            and level.bounds.holds(place)
            and not physics.nearest(place, HEAD_RADIUS - 1, probe(GROUND))
            and not any(abs(place - it) < APART and not physics.blocked(place, it) for it in tried)
        ):
            tried.append(place)
            if all(abs(place - complex(*cell) * CELL) > REACH / 2 for cell in route):
                yield place


def nearest(chart, start, route):
    """By the solver's own costs, so that a climb is preferred to a leap."""
    seen, frontier = set(), [(0.0, start)]
    while True:
        cost, cell = heapq.heappop(frontier)
        if cell in route:
            return complex(*cell) * CELL
        if cell not in seen:
            seen.add(cell)
            for x, y in SIDES:
                if costs := chart.costs(onward := (cell[0] + x, cell[1] + y)):
                    heapq.heappush(frontier, (cost + costs[1 - y], onward))
