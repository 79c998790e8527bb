"""Steps a world from script lines, and answers each with a state line."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from hostd.sim import view
from hostd.sim.world import World
from levels.schema import Level
from protocol import script
from protocol.errors import ProtocolError
from protocol.packets import Event, Snapshot
from protocol.vocabulary import TICK_RATE

EPOCH, RUN = 1, 0


def play(level: Level, players: int, lines: BinaryIO) -> Iterator[bytes]:
    """Raises ProtocolError, with the line's number, at the first bad line."""
    world = World(level)
    for seat in range(players):
        world.join(seat)
    yield state_line(world, [])
    for number, line in enumerate(iter(lambda: lines.readline(script.MAX_LINE_BYTES + 1), b""), 1):
        if line.isspace() and len(line) <= script.MAX_LINE_BYTES:
            continue
        try:
            intents, ticks = script.read_input_line(line)
        except ProtocolError as error:
            raise ProtocolError(f"input line {number}: {error}") from None
        by_seat = dict(enumerate(intents))
        yield state_line(world, [event for _ in range(ticks) for event in world.step(by_seat)])


def snapshot_of(world: World) -> Snapshot:
    return view.snapshot(world, EPOCH, world.clock, RUN, sequences={}, paused=False)


def state_line(world: World, events: Iterable[Event]) -> bytes:
    snapshot, layout = snapshot_of(world), world.layout
    props = layout.by_prop(layout.poses(world.clock / TICK_RATE, snapshot.moved))
    names = script.Names(layout.owners, [each.id for each in world.level.objectives], layout.ids)
    return script.state_line(snapshot, events, props, names)
