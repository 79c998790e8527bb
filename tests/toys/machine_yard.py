"""A floor to stand machines on, and signals that a test fires by hand."""

from hostd.sim import saved, view
from hostd.sim.world import World
from protocol import wire
from protocol.vocabulary import Mode
from tests.hostd.rig import (
    box,
    build,
    play,
    stick,
)
from tests.toys.exhibits.machines import door

GROUND = box(-3000, 0, 6000, 80)
HOLD = stick(0j, True)
BY_HAND = 9999  # the sender of a signal that a test fires


def yard(*props, walls=()):
    return build(GROUND, *walls, props=list(props))


def gate(**more):
    return door(0, -200, **more)


def switch(world, name, on):
    world.stage.signals.fire(name, BY_HAND, on)


def is_on(world, name="open"):
    return name in world.stage.signals


def trace(world, ticks, *intents, **changes):
    """The ticks at which "open" changes, as each named signal does at the ticks given for it."""
    flips, was = [], is_on(world)
    for tick in range(ticks):
        for name, times in changes.items():
            switch(world, name, sum(time <= tick for time in times) % 2 == 1)
        play(world, 1, *intents)
        if is_on(world) != was:
            flips.append(tick)
            was = not was
    return flips


def body(world, toy=0):
    return world.cast.toys[toy].bodies[0]


def mode(world, toy=0):
    return world.stage.marks[toy].mode if toy in world.stage.marks else Mode.REST


def resumed(world):
    snapshot = wire.decode(wire.encode(view.snapshot(world, 1, world.clock, 0, {}, False)))
    return saved.from_checkpoint(World(world.level), snapshot)
