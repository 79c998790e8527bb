"""What an honest host sends while four players flail about, as a guest would decode it."""

import cmath
import random

from hostd.sim import view
from hostd.sim.world import World
from protocol import wire
from protocol.packets import Events
from protocol.vocabulary import MAX_SEATS, Button, Intent


def flail(level, ticks, seed):
    """Each tick's snapshot and events."""
    chance, world, intents = random.Random(seed), World(level), {}
    events = [event for seat in range(MAX_SEATS) for event in world.join(seat)]
    for tick in range(ticks):
        for seat in range(MAX_SEATS):
            if seat not in intents or chance.random() < 0.05:
                aims = tuple(cmath.rect(1, chance.uniform(0, cmath.tau)) for _ in "lr")
                pulls = tuple(float(chance.random() < 0.6) for _ in "lr")
                buttons = frozenset(button for button in Button if chance.random() < 0.1)
                intents[seat] = Intent(aims, pulls, buttons)
        events += world.step(intents)
        snapshot = view.snapshot(world, 1, tick, 1, {}, False)
        told = wire.decode(wire.encode(Events(1, tuple(events)))).events
        yield wire.decode(wire.encode(snapshot)), told
        events = []
