"""Looks for places where a fallen player lives, but can neither get back nor end it."""

import heapq

from msgspec.structs import replace

from hostd.sim.bodies import GROUND
from hostd.sim.physics import probe
from hostd.sim.world import World
from hostd.workshop.chart import CELL, Chart
from hostd.workshop.proofs import keyframes, tape
from hostd.workshop.search import search
from levels import plans
from levels.values import Circle, Point
from protocol.vocabulary import HEAD_RADIUS, REACH
from tests.pilots import Run, hold_and_swap, idle

APART = 450  # px, between the places that are tried
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
CRAWL_S = 12


def pits(level, inputs, seconds):
    """`inputs` clear the level, so whoever gets back to a hold on their route is out."""
    chart, route = Chart(level), holds_on_the_way(level, inputs)
    for place in resting_places(level, chart, route):
        fallen = replace(level, spawn=(Point(place.real, place.imag),), min_players=1)
        settled = Run(fallen, idle).play(1.5)
        if settled.deaths or cell_of(settled.pilots[0].head) in route:
            continue
        back = nearest(chart, cell_of(place), route)
        goal = replace(level.goal, shape=Circle(back.real, back.imag, REACH / 2))
        if not (
            search(replace(fallen, goal=goal), plans.Plan(id="out", players=1), seconds).cleared
            or any(Run(fallen, hold_and_swap(24, way=way)).play(CRAWL_S).deaths for way in (1, -1))
        ):
            yield place


def cell_of(at):
    return round(at.real / CELL), round(at.imag / CELL)


def holds_on_the_way(level, inputs):
    return {
        cell_of(character.head.at)
        for world in keyframes.unbroken(level, inputs, tape.ticks_of(inputs))
        for character in world.party.living.values()
        if any(arm.supported for arm in character.arms)
    }


def resting_places(level, chart, route):
    """Floors in the same air as the route, the lowest first."""
    air, frontier = set(), [cell for cell in route if chart.costs(cell)]
    while frontier:
        if (cell := frontier.pop()) not in air and chart.costs(cell):
            air.add(cell)
            frontier += ((cell[0] + x, cell[1] + y) for x, y in SIDES)
    physics, tried = World(level).physics, []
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
