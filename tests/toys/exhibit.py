"""A small level that shows one thing at work, and the record of playing it as a guest sees it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from hostd.sim import saved, view
from hostd.sim.world import World
from levels import loader
from levels.parts import Layout
from protocol import wire
from protocol.assists import NO_ASSISTS, Assists
from protocol.packets import Events, Mark
from protocol.vocabulary import TICK_RATE, EventKind
from tests.sample_levels import point, rect, solid, yard

WIDTH, HEIGHT, FLOOR = 960, 640, 560


def booth(*spawns, **changes):
    """A page that fits one cell of the contact sheet, with a floor and its goal out of the way."""
    defaults = {
        "id": "booth",
        "bounds": {"x": 0, "y": 0, "w": WIDTH, "h": HEIGHT},
        "spawn": [point(*at) for at in spawns],
        "goal": {"shape": rect(WIDTH - 40, 0, 40, 40), "requires": "all"},
        "geometry": [solid(rect(0, FLOOR, WIDTH, HEIGHT - FLOOR))],
    }
    return yard(**defaults | changes)


def steps(*moves):
    """A script from moves of (ticks, an intent for each seat). The last holds to the end."""

    def script(take):
        for ticks, *intents in moves:
            yield from itertools.repeat(intents, ticks)

    return script


IDLE = steps((1,))


@dataclass(frozen=True)
class Exhibit:
    """A script is given the take so far, and yields the seats' intents for each tick."""

    kind: str  # a toy's, or "material:ice", "objective:haul" or "assist:stickyGrip"
    title: str  # what happens, as a caption
    level: dict  # with one spawn for each player
    script: Callable
    effect: Callable[["Take"], bool]
    counter: Callable  # a script with which the effect must not come
    ticks: int
    busiest: int  # a tick in mid-action, for the picture and for a change of host
    counter_level: dict | None = None
    assists: Assists = NO_ASSISTS
    counter_assists: Assists | None = None

    def play(self, handovers=()):
        return Take(self.level, self.assists).play(self.script, self.ticks, handovers)

    def play_counter(self):
        assists = self.counter_assists or self.assists
        return Take(self.counter_level or self.level, assists).play(self.counter, self.ticks)


class Take:
    """Snapshots and events, each of which has been through the wire."""

    def __init__(self, document, assists=NO_ASSISTS):
        self.level = loader.from_document(document, document["id"])
        self.layout = Layout(self.level)
        self.snapshots, self.events = [], []  # the first by tick
        self._world = World(self.level)
        for seat in range(len(self.level.spawn)):
            self._world.join(seat, assists)
        self._record([])

    def play(self, script, ticks, handovers=()):
        """At each of the `handovers`, a fresh world carries on from the saved bytes."""
        moves, intents = script(self), ()
        for tick in range(ticks):
            if tick in handovers:
                state = saved.decode(saved.encode(saved.save(self._world)), saved.SavedWorld)
                self._world = saved.load(World(self.level), state)
            intents = next(moves, intents)
            self._record(self._world.step(dict(enumerate(intents))))
        return self

    @property
    def tick(self):
        return len(self.snapshots) - 1

    def seat(self, seat=0, tick=-1):
        return self.snapshots[tick].seats[seat]

    def head(self, seat=0, tick=-1):
        return self.seat(seat, tick).head

    def heads(self, seat=0):
        return [snapshot.seats[seat].head for snapshot in self.snapshots]

    def poses(self, tick=-1):
        snapshot = self.snapshots[tick]
        return self.layout.poses(snapshot.clock / TICK_RATE, snapshot.moved)

    def pose(self, id_, tick=-1, part=-1):
        return self.poses(tick)[self.layout.spans[id_][part]]

    def mark(self, id_, tick=-1):
        number = self.layout.ids.index(id_)
        return next((it for it in self.snapshots[tick].marks if it.toy == number), Mark(number))

    def modes(self, id_):
        """Those that it went through, in order."""
        modes = (self.mark(id_, tick).mode for tick in range(len(self.snapshots)))
        return [mode for mode, _ in itertools.groupby(modes)]

    def of_kind(self, kind):
        return [event for event in self.events if event.kind is kind]

    def died(self, cause=None):
        return any(cause in (None, event.detail) for event in self.of_kind(EventKind.DEATH))

    def _record(self, events):
        world = self._world
        snapshot = view.snapshot(world, 1, world.clock, run=0, sequences={}, paused=False)
        self.snapshots.append(wire.decode(wire.encode(snapshot)))
        stamped = [event._replace(tick=world.clock) for event in events]
        self.events += [wire.decode(wire.encode(Events(1, (it,)))).events[0] for it in stamped]


def exhibits(family="*"):
    """From every module in `exhibits/`, or from one."""
    paths = sorted((Path(__file__).parent / "exhibits").glob(f"{family}.py"))
    modules = [import_module(f"tests.toys.exhibits.{path.stem}") for path in paths]
    return [exhibit for module in modules for exhibit in module.EXHIBITS]
