"""The drill's chain swings, and never tears by itself, however late its players see it."""

import random

import orjson
import pytest

from client.drill import chain
from client.drill.record import Frame, Head
from client.drill.stage import SWING_TICKS
from hostd.sim.world import World
from levels import loader
from protocol.script import read_input_line
from protocol.vocabulary import EventKind

TICKS = 400


@pytest.mark.parametrize(("size", "lag"), [(4, 1), (4, 6), (4, 15), (4, 50), (3, 1)])
def test_it_forms_and_swings_through_taps_and_statues(size, lag):
    chance = random.Random(lag)
    order = chance.sample(range(4), size)
    world = World(loader.parse(chain.level(order), "chain"))
    for seat in order:
        world.join(seat)
    frames, kinds = [None] * lag, set()
    for tick in range(TICKS):
        lean, tapping = chain.lean(frames[-lag]), tick > chain.DROP_TICKS and tick % 29 == 0
        lines = (chain.input_line(place, lean, True, tapping) for place in range(size))
        intents = (read_input_line(orjson.dumps(line))[0][0] for line in lines)
        world.set_frozen(order[lag % size], 200 < tick < 300)
        kinds |= {event.kind for event in world.step(dict(zip(order, intents, strict=True)))}
        living = world.party.living.items()
        heads = {seat: Head("", it.head.at, it.head.velocity, None) for seat, it in living}
        frames.append(Frame(0, "", tick, tick, 1, "", heads))
    assert kinds - {EventKind.IMPACT} == {EventKind.GRAB, EventKind.RELEASE, EventKind.MISS}
    assert all(world.gripping(seat)[0] for seat in order)
    sweep = [frame.heads[order[-1]].at.real for frame in frames[lag:][slice(*SWING_TICKS)]]
    assert max(sweep) - min(sweep) > 100


def test_its_level_is_not_in_the_campaign():
    assert loader.load(str(chain.LEVEL)).id not in loader.shipped_ids()
