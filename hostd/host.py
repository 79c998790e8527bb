"""The authority over one room's play: messages in, packets out, with no clock or socket."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from hostd.sim import saved, view
from hostd.sim.world import World
from levels import loader
from levels.faults import LevelError
from levels.schema import Level
from protocol import control
from protocol.control import Control, Count, Seat
from protocol.counters import EPOCH, SEQUENCE, TICK
from protocol.edges import SWITCHES, EdgeReader
from protocol.errors import ProtocolError
from protocol.event_stream import EventSender
from protocol.packets import Event, Events, Handover, Input, Packet
from protocol.vocabulary import TICK_RATE, EventKind, Intent
from protocol.wire import MAX_EVENTS

HANDOVER_TICKS = 6  # ten a second
MAX_FAST_FORWARD_TICKS = 5 * TICK_RATE  # held inputs mean nothing after longer than this

# A handover follows each of these at once, or a successor would play them a second time.
_MILESTONES = frozenset(EventKind) - {EventKind.IMPACT, EventKind.MISS}


class Outgoing(NamedTuple):
    message: Control | Packet
    hot: bool = False  # a newer packet of its kind may replace it


class HostState(msgspec.Struct, array_like=True):
    """What a handover holds."""

    tick: Count
    paused: bool
    readers: dict[Seat, EdgeReader]
    world: saved.SavedWorld


@dataclass(slots=True)
class _Run:
    number: int
    id: str
    world: World
    paused: bool = False
    reported: bool = False
    handover_at: int = 0


class Host:
    def __init__(self) -> None:
        self._epoch: int | None = None
        self._tick = 0
        self._run: _Run | None = None
        self._readers: dict[int, EdgeReader] = {}
        self._inherited: set[int] = set()  # seats whose newest input was sent to an earlier host
        self._sender = EventSender()
        self._pending: list[Event] = []

    def receive(self, message: Control | Packet) -> list[Outgoing]:
        try:
            self._obey(message)
        except (ProtocolError, LevelError, saved.StateError) as error:
            return [Outgoing(control.Refused(str(error)))]
        return []

    def tick(self) -> list[Outgoing]:
        intents = self._intents()  # even in a pause, or its presses would play afterwards
        run, epoch = self._run, self._epoch
        if run is None or epoch is None:
            return []
        self._tick += 1
        events, self._pending = self._pending, []
        if not run.paused:
            events += run.world.step(intents)

        tick, outgoing = self._tick, []
        # Taken before this tick's are stamped: those travel on the reliable lane just ahead.
        if repeats := self._sender.repeats(tick):
            outgoing.append(Outgoing(Events(epoch, repeats), hot=True))
        if events:
            fresh = self._sender.stamp(events, tick, run.number)
            for first in range(0, len(fresh), MAX_EVENTS):
                outgoing.append(Outgoing(Events(epoch, fresh[first : first + MAX_EVENTS])))
            if any(event.kind in _MILESTONES for event in events):
                run.handover_at = 0
        sequences = {seat: reader.sequence for seat, reader in self._readers.items()}
        snapshot = view.snapshot(run.world, epoch, tick, run.number, sequences, run.paused)
        outgoing.append(Outgoing(snapshot, hot=True))
        if not run.reported and (result := _result(run)):
            run.reported = True
            outgoing.append(Outgoing(result))
        if tick >= run.handover_at:
            run.handover_at = tick + HANDOVER_TICKS
            state = saved.encode(HostState(tick, run.paused, self._readers, saved.save(run.world)))
            outgoing.append(Outgoing(Handover(epoch, tick, run.number, state), hot=True))
        return outgoing

    def _obey(self, message: Control | Packet) -> None:
        match message:
            case Input():
                self._take_input(message)
            case control.Reign():
                self._epoch, self._tick = message.epoch, max(self._tick, message.tick)
                self._sender = EventSender(message.next_event)
            case control.Start():
                self._start(message)
            case control.SetPlayers():
                self._seat(message.players)
            case control.SetPaused():
                if self._run:
                    self._run.paused, self._run.handover_at = message.paused, 0
            case control.Stop():
                self._run, self._pending = None, []
            case _:
                raise ProtocolError(f"a host takes no {type(message).__name__}")

    def _take_input(self, packet: Input) -> None:
        if self._epoch is None or EPOCH.ahead(packet.epoch, self._epoch):
            return
        for row in packet.seats:
            if reader := self._readers.get(row.seat):
                if row.seat in self._inherited:  # its sender may count afresh in a new epoch
                    self._inherited.remove(row.seat)
                    reader.sequence = SEQUENCE.wrap(packet.sequence - 1)
                reader.receive(row, packet.sequence)

    def _intents(self) -> dict[int, Intent]:
        return {seat: reader.next_intent() for seat, reader in self._readers.items()}

    def _start(self, start: control.Start) -> None:
        if self._epoch is None:
            raise ProtocolError("a start needs a reign before it")
        level = loader.from_document(start.level, "level")
        if start.state is None:
            self._run = _Run(start.run, start.run_id, World(level))
            self._seat(start.players)
            self._pending = []  # those who start a level do not join it
        else:
            self._resume(start, level, saved.decode(start.state, HostState))
            self._pending = []
            self._seat(start.players)

    def _resume(self, start: control.Start, level: Level, state: HostState) -> None:
        if not all(_is_sound(reader) for reader in state.readers.values()):
            raise saved.StateError("the state is damaged: it holds an impossible input")
        world = saved.load(level, state.world)
        self._run = _Run(start.run, start.run_id, world, state.paused)
        self._readers, self._inherited = state.readers, set(state.readers)
        behind = TICK.ahead(self._tick, state.tick)
        self._tick -= min(behind, 0)
        if not state.paused:
            for _ in range(min(behind, MAX_FAST_FORWARD_TICKS)):
                world.step(self._intents())  # the last host has told of these ticks' events

    def _seat(self, players: tuple[control.Player, ...]) -> None:
        assists = {player.seat: player.grab_assist for player in players}
        self._readers = {seat: self._readers.get(seat) or EdgeReader() for seat in sorted(assists)}
        if self._run is None:
            return
        world = self._run.world
        # In a level with too little room, whoever is playing already keeps their place.
        queue = sorted(assists, key=lambda seat: (seat not in world.party.members, seat))
        assists = {seat: assists[seat] for seat in queue[: world.level.max_players]}
        for seat in sorted(world.party.members.keys() - assists.keys()):
            self._pending += world.leave(seat)
        for seat, assisted in sorted(assists.items()):
            if seat in world.party.members:
                world.party.set_grab_assist(seat, assisted)
            else:
                self._pending += world.join(seat, assisted)


def _is_sound(reader: EdgeReader) -> bool:
    row = reader.latest
    if row is None:
        return True
    steering = (row.left_aim_x, row.left_aim_y, row.right_aim_x, row.right_aim_y)
    in_range = all(abs(value) <= 1 for value in (*steering, row.left_pull, row.right_pull))
    return in_range and len(reader.played) == SWITCHES


def _result(run: _Run) -> control.Result | None:
    level, tally = run.world.level, run.world.progress.tally
    if tally.cleared_at is None:
        return None
    won = tuple(each.id for at, each in enumerate(level.objectives) if tally.scored >> at & 1)
    return control.Result(run.id, level.id, tally.cleared_at, tally.deaths, won, tally.cleared_by)
