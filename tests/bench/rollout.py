"""Times what a search repeats: building a world, loading a state, and stepping one player."""

import statistics
import time

from hostd.sim import saved
from hostd.sim.world import World
from levels import loader
from tests.bench.tick import RICH_LEVEL, ROUND_TICKS, ROUNDS, tripled
from tests.hostd.rig import Masher

ROUND_WORLDS = 20  # enough to take in the collector's freeing of the old ones


def measure():
    level = loader.load(RICH_LEVEL)
    yield from _figures(RICH_LEVEL, level)
    yield from _figures(f"{RICH_LEVEL} three times over", tripled(level))


def _figures(name, level):
    world, masher = World(level), Masher(0)
    world.join(0)
    intents = iter([{0: masher()} for _ in range(ROUNDS * ROUND_TICKS)])
    step = _ms(lambda: world.step(next(intents)), ROUND_TICKS)
    state = saved.save(world)
    fresh = _ms(lambda: saved.load(World(level), state), ROUND_WORLDS)
    yield f"a step with one player, {name}", step * 1000, None, "µs"
    yield f"a world built, loaded and freed, {name}", fresh, None, "ms"


def _ms(call, times):
    rounds = []
    for _ in range(ROUNDS):
        began = time.process_time()
        for _ in range(times):
            call()
        rounds.append((time.process_time() - began) * 1000 / times)
    return statistics.median(rounds)
