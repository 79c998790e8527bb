"""What a host would inherit: a level built in advance, and the latest word of the run in it."""

import logging
from contextlib import suppress
from typing import NamedTuple

import msgspec

from hostd.reins import Reins
from hostd.sim import saved, terrain
from hostd.sim.world import World
from levels import loader
from levels.faults import LevelError
from levels.schema import Level
from protocol import wire
from protocol.control import Count, Start, Word
from protocol.counters import EPOCH, RUN, TICK
from protocol.errors import ProtocolError
from protocol.event_stream import EventSender
from protocol.packets import Events, Handover, Snapshot
from protocol.vocabulary import TICK_RATE

MAX_STATE_AGE = 2 * TICK_RATE  # ticks: held inputs mean nothing for longer than this

log = logging.getLogger(__name__)


class HostState(msgspec.Struct, array_like=True):
    """What a handover holds."""

    run_id: Word
    paused: bool
    reins: Reins
    next_event: Count
    untold: bytes  # an Events packet: those that have not gone by the reliable lane yet
    world: saved.SavedWorld


class Inheritance(NamedTuple):
    world: World
    tick: int
    paused: bool
    reins: Reins
    sender: EventSender


class Estate:
    def __init__(self) -> None:
        self.handover: Handover | None = None
        self.snapshot: Snapshot | None = None
        self._packed = b""
        self._level: Level | Exception = ProtocolError("a start needs a level before it")
        self._spare: World | None = None

    def load(self, packed: bytes) -> None:
        """A bad level is refused when it is started, since a standby may never need it."""
        if packed != self._packed:
            self._packed, self._spare = packed, None
            terrain.pieces_of.cache_clear()  # or a long evening's levels would all stay in memory
            try:
                self._level = loader.unpack(packed)
            except LevelError as error:
                self._level = error
        if self._spare is None and isinstance(self._level, Level):
            self._spare = World(self._level)

    def keep(self, handover: Handover) -> None:
        if (held := self.handover) is None or (
            EPOCH.ahead(handover.epoch, held.epoch),
            TICK.ahead(handover.tick, held.tick),
        ) >= (0, 0):
            self.handover = handover

    def forget_run(self) -> None:
        self.handover = self.snapshot = None

    def fresh_world(self) -> World:
        """Raises LevelError or ProtocolError."""
        if isinstance(self._level, Exception):
            raise self._level.with_traceback(None)
        world, self._spare = self._spare or World(self._level), None
        return world

    def inherit(self, start: Start, seen_tick: int) -> Inheritance | None:
        """The run as the handover left it. None if there is no handover that can be used."""
        handover = self.handover
        if not (start.trust_state and handover and handover.run == RUN.wrap(start.run)):
            return None
        try:
            state = saved.decode(handover.state, HostState)
            tick = TICK.unwrap(handover.tick, seen_tick)
            stale = seen_tick - tick > MAX_STATE_AGE and not state.paused
            if stale or state.run_id != start.run_id:
                return None
            untold = wire.decode(state.untold)
            sound = all(rein.is_sound() for rein in state.reins.seats.values())
            if not (sound and isinstance(untold, Events)):
                raise saved.StateError("it holds an impossible input or event")
            world = saved.load(self.fresh_world(), state.world)
        except (saved.StateError, ProtocolError) as error:
            log.warning("cannot carry on from the handover: %r", error)
            return None
        sender = EventSender(state.next_event, untold.events)
        return Inheritance(world, tick, state.paused, state.reins, sender)

    def salvage(self, start: Start) -> World:
        """The level at the party's checkpoint, if a snapshot of this run says which.

        A round of Showdown is played again from its count.
        """
        arena = isinstance(self._level, Level) and self._level.arena
        if self.snapshot and self.snapshot.run == RUN.wrap(start.run) and not arena:
            with suppress(saved.StateError):
                return saved.from_checkpoint(self.fresh_world(), self.snapshot)
        return self.fresh_world()
