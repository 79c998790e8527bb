"""What this client has seen of play, whichever host and lane it came from."""

import logging
import time
from collections.abc import Callable, Sequence

from client.session.run import Run
from client.session.trace import Trace
from protocol.control import Result
from protocol.counters import EPOCH, RUN, TICK
from protocol.event_stream import EventReceiver
from protocol.invites import plain_line
from protocol.packets import Event, Events, Snapshot
from protocol.vocabulary import TICK_RATE

REMEMBERED_CLEARS = 256
STALE_TICKS = 3 * TICK_RATE  # an event that is told later than this is traced, but not drawn

log = logging.getLogger(__name__)


class Feed:
    """Epochs and ticks only ever rise in it."""

    def __init__(self, trace: Trace | None = None) -> None:
        self.run: Run | None = None
        self.epoch = 0
        self.tick: int | None = None
        self.clears: dict[str, Result] = {}  # by run
        self.record: Callable[[Run, Sequence[Snapshot | Event]], None] = lambda run, packets: None
        self._trace = trace
        self._events = EventReceiver()
        self._shown_epoch: int | None = None

    def change_history(self, epoch: int, run: Run | None = None) -> None:
        """Another room counts its own epochs, ticks and events."""
        self.run, self.epoch, self.tick, self.clears = run, epoch, None, {}
        self._events = EventReceiver()

    def is_current(self, epoch: int) -> bool:
        return EPOCH.ahead(epoch, self.epoch) >= 0

    def add_snapshot(self, snapshot: Snapshot) -> bool:
        """True if it is the newest of the run."""
        run = self.run
        if not (run and snapshot.run == RUN.wrap(run.number) and self.is_current(snapshot.epoch)):
            return False
        self.epoch = EPOCH.unwrap(snapshot.epoch, self.epoch)
        ahead = 1 if self.tick is None else TICK.ahead(snapshot.tick, self.tick)
        # A late one may still fill a gap, but a successor must first pass all that we have seen.
        if ahead <= 0 and (snapshot.epoch != self._shown_epoch or run.snapshot is None):
            return False
        if not (
            run.vet.snapshot(snapshot) and run.timeline.add_snapshot(snapshot, time.perf_counter())
        ):
            return False
        self.tick = snapshot.tick if self.tick is None else self.tick + ahead
        self._shown_epoch, run.snapshot, run.recovering = snapshot.epoch, snapshot, False
        if self._trace:
            self._trace.add_snapshot(snapshot, run)
        self.record(run, [snapshot])
        return True

    def add_events(self, packet: Events) -> None:
        if run := self.run:
            number = RUN.wrap(run.number)
            ours = (each for each in packet.events if each.run == number and run.vet.event(each))
            if fresh := self._events.unseen(ours):
                now = self.tick
                new = [it for it in fresh if now is None or TICK.ahead(now, it.tick) <= STALE_TICKS]
                run.timeline.add_events(new)
                self.record(run, new)
                if self._trace:
                    self._trace.add_events(fresh, run)

    def add_clear(self, result: Result) -> None:
        if result.run_id not in self.clears:
            level, run = plain_line(result.level_id, 100), plain_line(result.run_id, 100)
            log.info("cleared %s in %.2f s (run %s)", level, result.ticks / TICK_RATE, run)
            self.clears = dict([*self.clears.items(), (result.run_id, result)][-REMEMBERED_CLEARS:])
