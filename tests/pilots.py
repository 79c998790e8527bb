"""Scripted players, which have what a keyboard has: eight directions and two buttons.

A script is a generator that looks at its pilot's view of the game and yields the keys to hold for
the next tick. Scripts react to what they see, so they survive another CPU or a small retuning.
"""

import itertools
import random
from collections import Counter

from hostd.sim import view
from hostd.sim.world import World
from hostd.workshop.fingers import Keys, eight_way
from protocol.aim import AimSweep
from protocol.vocabulary import (
    TICK_RATE,
    EventKind,
    HandPose,
    Intent,
)

EAST, WEST, UP, DOWN = 1 + 0j, -1 + 0j, -1j, 1j
STRIDE = 150  # px that the free hand leads by before it grabs
PATIENCE = 30  # ticks, after which any hold will do


def along(vector, way):
    return (vector / way).real * abs(way)


class Run:
    """Plays one script a seat, and keeps what happened."""

    def __init__(self, level, *scripts):
        self.world = World(level)
        self.events = Counter()
        self.pilots = [Pilot(self, seat) for seat in range(len(scripts))]
        for pilot in self.pilots:
            self.world.join(pilot.seat)
        self._scripts = [script(pilot) for script, pilot in zip(scripts, self.pilots, strict=True)]
        self._look()

    def play(self, seconds):
        """Plays until a clear or a death, or for this much of the game's time."""
        for _ in range(round(seconds * TICK_RATE)):
            intents = {
                pilot.seat: pilot.intent(next(script, Keys()))
                for pilot, script in zip(self.pilots, self._scripts, strict=True)
            }
            self.events.update(event.kind for event in self.world.step(intents))
            self._look()
            if self.cleared or self.deaths:
                break
        return self

    @property
    def cleared(self):
        return EventKind.CLEAR in self.events

    @property
    def deaths(self):
        return self.events[EventKind.DEATH]

    def _look(self):
        self.snapshot = view.snapshot(self.world, 1, self.world.clock, 0, {}, paused=False)
        for pilot, seat in zip(self.pilots, self.snapshot.seats, strict=True):
            pilot.see(seat)


class Pilot:
    """One seat's view, and the moves that routes are made of."""

    def __init__(self, run, seat):
        self.run, self.seat = run, seat
        self.side = 0  # of the hand that holds on, or last did
        self._sweep = AimSweep()

    def see(self, seat):
        self.head, self.velocity, self.hands = seat.head, seat.velocity, seat.hands
        self.x, self.y = seat.x, seat.y

    def intent(self, keys):
        aim = self._sweep.turn(eight_way(keys.way))
        return Intent((aim, aim), (float(keys.left), float(keys.right)))

    @property
    def anchor(self):
        return self.hands[self.side]

    @property
    def free(self):
        return self.hands[1 - self.side]

    def keys(self, way, hold=True, grab=False):
        return Keys(way, *((hold, grab) if self.side == 0 else (grab, hold)))

    def swap(self):
        """Makes the free hand the anchor if it has caught something."""
        if caught := bool(self.free.grip):
            self.side = 1 - self.side
        return caught

    def travel(self, way, until, lean=0j, brink=lambda hand: False):
        """Hand over hand, with a short last stride at the `brink`.

        `lean` is the side that the surface is on, for a hand that finds nothing ahead.
        """
        waited = 0
        while not until():
            lead = along(self.free.at - self.anchor.at, way)
            grab = lead > STRIDE or waited > PATIENCE or not self.anchor.grip
            grab = grab or brink(self.free.at)
            gropes = (way, way + lean, lean or way)
            yield self.keys(gropes[waited // PATIENCE % 3], grab=grab)
            waited = 0 if self.swap() else waited + 1

    def edge_to(self, x, lean):
        """Along a floor or ceiling, until a hand holds it at x or a little beyond."""
        way = EAST if x > self.anchor.at.real else WEST

        def there(hand):
            return along(hand - x, way) >= 0

        def done():
            return self.anchor.grip and there(self.anchor.at)

        yield from self.travel(way, done, lean, there)

    def reach(self, way, wanted=lambda hand: True):
        """Keeps hold, and leans until the free hand can take a hold in a wanted place."""
        yield self.keys(way)
        while not self.swap():
            ready = self.free.pose is not HandPose.OPEN and wanted(self.free.at)
            yield self.keys(way, grab=ready)

    def hang(self, way, until):
        while not until():
            yield self.keys(way)


def idle(pilot):
    return itertools.repeat(Keys())


def hold_and_swap(ticks, overlap=0, way=EAST):
    """Holds one way and alternates hands without looking. A negative overlap leaves a gap."""

    def script(pilot):
        for tick in itertools.count():
            left, right = ((tick + late) % (2 * ticks) < ticks + overlap for late in (0, ticks))
            yield Keys(way, left, right)

    return script


def mash(seed):
    def script(pilot):
        luck = random.Random(seed)
        while True:
            way = complex(luck.randint(-1, 1), luck.randint(-1, 1))
            keys = Keys(way, luck.random() < 0.5, luck.random() < 0.5)
            yield from itertools.repeat(keys, luck.randint(3, 45))

    return script


def from_further_back(ticks, script):
    """Backs up first, which changes every stride that follows."""

    def shifted(pilot):
        yield from itertools.repeat(Keys(WEST, left=True), ticks)
        yield from script(pilot)

    return shifted
