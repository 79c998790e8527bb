"""Keeps a hostd alive and hosting the current run, whatever happens to the process."""

import logging
import time
from collections.abc import Sequence

import trio

from client.session import child
from client.session.run import Run
from client.session.steering import Steering
from client.session.trace import Trace
from protocol.control import Player, Refused, Reign, Result, SetPaused, SetPlayers, Stop
from protocol.counters import EPOCH, EVENT_NUMBER, RUN, TICK
from protocol.event_stream import EventReceiver
from protocol.packets import Events, Handover, Snapshot
from protocol.transport import link, loopback

# Silence is counted in our own beats, which stop when we do: a suspended laptop is not a hang.
BEAT_S = 0.05
HANG_BEATS = 20
LOADING_BEATS = 200  # for starting up, or building a level, on a slow and busy machine
PROVEN_AFTER = 12  # snapshots, or idle beats: two handovers' worth, so past whatever went wrong
MAX_STRIKES = 3  # hosts in a row that end unproven

log = logging.getLogger(__name__)


class _Host:
    """One hostd process, from its launch to its end."""

    def __init__(self) -> None:
        self.scope = trio.CancelScope()
        self.ending = "closed its connection"
        self.link: link.Link | None = None
        self.run: Run | None = None  # the last that it was told to start
        self.loading = True
        self.resumed = False
        self.silent_beats = 0
        self.proof = 0

    def end(self, ending: str) -> None:
        if not self.scope.cancel_called:
            self.ending = ending
            self.scope.cancel()


class Hosting:
    """Call it only from the trio thread that runs `serve`. Any thread may read its attributes."""

    def __init__(self, trace: Trace | None = None, command: Sequence[str] = child.HOSTD) -> None:
        self.steering = Steering()
        self.run: Run | None = None
        self.epoch = 0
        self.hostd_pid: int | None = None
        self.failure: str | None = None
        self._trace, self._command = trace, command
        self._host = _Host()
        self._tick = 0  # the highest that any packet has named
        self._runs = 0
        self._events = EventReceiver()
        self._strikes = 0
        self._retry = trio.Event()
        self._input_wait = trio.CancelScope()

    def start(self, run: Run) -> None:
        self.run, self.failure, self._strikes = run, None, 0
        self._retry.set()
        self._hand_over_run()

    def stop(self) -> None:
        self.run = None
        self._hand_over_run()

    def set_players(self, players: tuple[Player, ...]) -> None:
        if self.run:
            self.run.players = players
            if self._host.run is self.run:
                self._seat(players)

    def set_paused(self, paused: bool) -> None:
        if self.run:
            self.run.paused = paused
            if self._host.link and self._host.run is self.run:
                self._host.link.send(SetPaused(paused))

    def send_input(self) -> None:
        """Call when the steering's next packet has become due sooner."""
        self._input_wait.cancel()

    async def serve(self) -> None:
        """Runs until it is cancelled, and leaves no process behind."""
        while True:
            self.epoch += 1
            host = self._host = _Host()
            try:
                await self._reign(host)
            except Exception as error:  # a dying peer surfaces as many kinds, some in groups
                log.debug("lost hostd", exc_info=True)
                host.end(f"failed: {_first_cause(error)}")
            host.link = self.hostd_pid = None
            log.warning("hostd %s", host.ending)
            self._take_stock(host)
            if self._strikes >= MAX_STRIKES:
                self.failure = self._fail(f"hostd {host.ending}")
                self._retry = trio.Event()
                await self._retry.wait()

    def _take_stock(self, host: _Host) -> None:
        proven = host.proof >= PROVEN_AFTER
        self._strikes = 0 if proven else self._strikes + 1
        if (run := self.run) is None or run.failure:
            return
        run.recovering = True
        if host.run is run and host.resumed and not proven:
            if run.restarted:  # starting over again would only lead back here
                self._fail(f"hostd {host.ending}, again and again in this level")
            run.state, run.restarted = None, True

    def _fail(self, failure: str) -> str:
        if self.run:
            self.run.failure, self.run.recovering = failure, False
        return failure

    async def _reign(self, host: _Host) -> None:
        async with child.spawn(self._command) as process:
            self.hostd_pid = process.pid
            with host.scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._watch_exit, host, process)
                    nursery.start_soon(self._watch_silence, host)
                    async with loopback.connect(await child.announced_url(process)) as host.link:
                        newest = self._events.newest
                        next_event = 0 if newest is None else EVENT_NUMBER.wrap(newest + 1)
                        host.link.send(Reign(self.epoch, self._tick, next_event))
                        host.loading = False
                        self._hand_over_run()
                        nursery.start_soon(self._send_inputs, host)
                        await host.link.run(self._receive)
                    await trio.sleep(BEAT_S)  # for the exit status, which says more
                    host.end(host.ending)

    async def _watch_exit(self, host: _Host, process: trio.Process) -> None:
        host.end(f"exited with status {await process.wait()}")

    async def _watch_silence(self, host: _Host) -> None:
        while host.silent_beats < (LOADING_BEATS if host.loading else HANG_BEATS):
            await trio.sleep(BEAT_S)
            if host.loading or host.run:
                host.silent_beats += 1
            else:
                host.proof += 1
        host.end("stopped answering")

    async def _send_inputs(self, host: _Host) -> None:
        while True:
            with trio.CancelScope() as self._input_wait:
                # Between runs too, or presses made in a menu would all play as the next began.
                if not (host.link and self._runs):
                    await trio.sleep_forever()
                elif (now := time.perf_counter()) >= self.steering.due:
                    seen_tick = host.run.timeline.seen_tick if host.run else self._tick
                    host.link.send_hot(self.steering.packet(self.epoch, seen_tick, now))
                await trio.sleep(max(0.0, self.steering.due - time.perf_counter()))

    def _hand_over_run(self) -> None:
        """A refusal does not say what it refuses, so only one Start is ever left unanswered."""
        host = self._host
        run = None if self.run is None or self.run.failure else self.run
        if host.link is None or host.loading or host.run is run:
            return
        host.run, host.silent_beats = run, 0
        if run is None:
            host.link.send(Stop())
            return
        if run.number is None or run.state is None:
            self._runs += 1
            run.number = RUN.wrap(self._runs)
        host.loading, host.resumed = True, run.state is not None
        host.link.send(run.start_message(run.number))
        if run.paused or host.resumed:
            host.link.send(SetPaused(run.paused))
        self.steering.seat(player.seat for player in run.players)
        self.send_input()

    def _seat(self, players: tuple[Player, ...]) -> None:
        if self._host.link:
            self._host.link.send(SetPlayers(players))
            self.steering.seat(player.seat for player in players)
            self.send_input()

    def _receive(self, frame: str | bytes) -> None:
        host, run = self._host, self._host.run
        match message := link.decode(frame):
            case Snapshot() | Events() | Handover() if message.epoch != EPOCH.wrap(self.epoch):
                pass
            case Snapshot():
                self._note_tick(message.tick)
                if run and message.run == run.number:
                    self._show(message, run)
            case Events():
                fresh = self._events.unseen(message.events)
                for event in fresh:
                    self._note_tick(event.tick)
                if run and (ours := [event for event in fresh if event.run == run.number]):
                    run.timeline.add_events(ours)
                    if self._trace:
                        self._trace.add_events(ours)
            case Handover() if run and message.run == run.number:
                self._note_tick(message.tick)
                run.state = message.state
            case Result() if run and message.run_id == run.id:
                run.result = run.result or message
            case Refused() if run and host.loading:
                if host.resumed:
                    host.end(f"could not carry on: {message.reason}")
                else:
                    run.failure, run.recovering, host.loading = message.reason, False, False
                    self._seat(run.players)  # the refusal took the change of seats with it
                    self._hand_over_run()
            case Refused():
                log.warning("hostd refused a message: %s", message.reason)

    def _show(self, snapshot: Snapshot, run: Run) -> None:
        host = self._host
        host.silent_beats, host.loading, run.recovering = 0, False, False
        host.proof += 1
        run.timeline.add_snapshot(snapshot, time.perf_counter())
        if self._trace:
            self._trace.add_snapshot(snapshot, run)
        self._hand_over_run()

    def _note_tick(self, tick: int) -> None:
        self._tick = max(self._tick, TICK.unwrap(tick, self._tick))


def _first_cause(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _first_cause(error.exceptions[0])
    return str(error) or type(error).__name__
