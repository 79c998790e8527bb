"""Keeps a hostd alive: directed from here for play alone, and by the relay in a room."""

import logging
import time
from collections.abc import Callable, Sequence

import trio

from client.session import child
from client.session.feed import Feed
from client.session.run import Run
from protocol import control, messages
from protocol.assists import game_speed
from protocol.control import Attach, Player, Refused, Result, Round
from protocol.counters import RUN
from protocol.errors import causes
from protocol.messages import Frame, Message
from protocol.packets import Events, Handover, LevelFile, Ping, Pong, Snapshot
from protocol.transport import loopback
from protocol.transport.capture import Capture
from protocol.transport.link import Link
from protocol.vocabulary import Lane

# Silence is counted in our own beats, which stop when we do: a suspended laptop is not a hang.
BEAT_S = 0.05
HANG_BEATS = 20
LOADING_BEATS = 200  # for starting up, or building a level, on a slow and busy machine
MOST_STARTING_BEATS = 1600
ASK_BEATS = 8
PROVEN_AFTER = 12  # snapshots, or idle beats: two handovers' worth, so past whatever went wrong
MAX_STRIKES = 3  # hosts in a row that end unproven

log = logging.getLogger(__name__)


class _Hostd:
    """One process, from its launch to its end."""

    def __init__(self) -> None:
        self.scope = trio.CancelScope()
        self.ending = "closed its connection"
        self.link: Link | None = None
        self.run: Run | None = None  # the last that it was told to start
        self.loading = True
        self.resumed = False
        self.stopping = 0  # stops not yet answered: until then, its packets are of an old run
        self.silent_beats = 0
        self.proof = 0

    def end(self, ending: str) -> None:
        if not self.scope.cancel_called:
            self.ending = ending
            self.scope.cancel()


class Hosting:
    """Call it only from the trio thread that runs `serve`. Any thread may read its attributes."""

    def __init__(
        self,
        feed: Feed,
        command: Sequence[str] = child.HOSTD,
        capture: Capture | None = None,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        self.hostd_pid: int | None = None
        self.failure: str | None = None
        self.players: tuple[Player, ...] = ()
        self._feed, self._command, self._capture, self._changed = feed, command, capture, changed
        self._hostd = _Hostd()
        self._attachment: Attach | None = None
        self._handover: Handover | None = None
        self._suspect: Run | None = None  # whose handover no host could carry on from
        self._strikes = 0
        self._starting_beats = LOADING_BEATS
        self._retry = trio.Event()

    def direct(self) -> None:
        """Call when the feed has a new run of our own, or none."""
        if self._feed.run:
            self.failure, self._strikes = None, 0
            self._retry.set()
        self._hand_over_run()

    def set_players(self, players: tuple[Player, ...]) -> None:
        self.players = players
        if self._directing:
            self._send(control.SetPlayers(players))
        self._keep_pace()

    def set_paused(self, run: Run, paused: bool) -> None:
        run.paused = paused
        if self._directing and self._hostd.run is run:
            self._send(control.SetPaused(paused))

    def attach(self, attachment: Attach) -> None:
        """The run goes on if it is the room's too."""
        hostd, self._attachment, self._handover = self._hostd, attachment, None
        if hostd.run and hostd.run is not self._feed.run:
            self._stop()
        self._retry.set()
        self._send(attachment)
        self._keep_pace()
        if (run := self._feed.run) and run.snapshot:
            self._send(run.snapshot)  # a rebuilt room has none, and it holds the party's progress

    def detach(self) -> None:
        self._attachment = None
        self._feed.epoch += 1
        self._send(control.Detach())
        self._stop()
        self._reign()

    def set_reigning(self, run: Run | None) -> None:
        """In a room: the run that the relay has given to our hostd, so its silence is a hang."""
        if (hostd := self._hostd).link and run is not hostd.run:
            hostd.run = run
            # One that has not answered lately gets no more time for having been made the host.
            if run is None or hostd.silent_beats < HANG_BEATS:
                hostd.loading, hostd.silent_beats = run is not None, 0

    def send_input(self, packet: bytes) -> None:
        if link := self._hostd.link:
            self._record(True, packet)
            link.send_hot(packet)

    async def serve(self) -> None:
        """Runs until it is cancelled, and leaves no process behind."""
        while True:
            self._feed.epoch += self._attachment is None
            hostd = self._hostd = _Hostd()
            try:
                await self._keep(hostd)
            except Exception as error:  # a dying peer surfaces as many kinds, some in groups
                log.debug("lost hostd", exc_info=True)
                cause = causes(error)[-1]
                hostd.end(f"failed: {str(cause) or type(cause).__name__}")
            hostd.link = self.hostd_pid = None
            self._changed()
            log.warning("hostd %s", hostd.ending)
            self._take_stock(hostd)
            if self._strikes >= MAX_STRIKES:
                self.failure = self._fail(f"hostd {hostd.ending}")
                self._retry = trio.Event()
                # A room's relay gives up on a level by itself, and the next one needs a hostd.
                with trio.move_on_after(1.0 if self._attachment else float("inf")):
                    await self._retry.wait()

    @property
    def _directing(self) -> bool:
        return self._attachment is None and self._hostd.run is not None

    def _take_stock(self, hostd: _Hostd) -> None:
        proven = hostd.proof >= PROVEN_AFTER
        self._strikes = 0 if proven else self._strikes + 1
        if (run := self._feed.run) is None or run.failure or self._attachment:
            return
        run.recovering = True
        if hostd.run is run and hostd.resumed and not proven:
            if self._suspect is run:  # the checkpoint would only lead back here
                self._fail(f"hostd {hostd.ending}, again and again in this level")
            self._suspect, self._handover = run, None

    def _fail(self, failure: str) -> str:
        if (run := self._feed.run) and not self._attachment:
            run.failure, run.recovering = failure, False
        return failure

    async def _keep(self, hostd: _Hostd) -> None:
        async with child.spawn(self._command) as process:
            self.hostd_pid = process.pid
            self._changed()
            with hostd.scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._watch_exit, hostd, process)
                    nursery.start_soon(self._watch_silence, hostd)
                    url = (await child.first_line(process))["url"]
                    async with loopback.connect(url) as hostd.link:
                        hostd.loading, hostd.silent_beats = False, 0
                        if self._attachment:
                            self.attach(self._attachment)
                        else:
                            self._reign()
                        self._changed()
                        await hostd.link.run(self._receive)
                    await trio.sleep(BEAT_S)  # for the exit status, which says more
                    hostd.end(hostd.ending)

    async def _watch_exit(self, hostd: _Hostd, process: trio.Process) -> None:
        hostd.end(f"exited with status {await process.wait()}")

    async def _watch_silence(self, hostd: _Hostd) -> None:
        """An idle hostd is asked for a sign of life, and may be busy building a room's level."""
        while hostd.silent_beats < self._patience(hostd):
            await trio.sleep(BEAT_S)
            hostd.silent_beats += 1
            if hostd.link and not hostd.run:
                hostd.proof += 1
                if hostd.silent_beats % ASK_BEATS == 0:
                    hostd.link.send(Ping(0, Lane.WS, 1, 0, 0))
        if not hostd.link:  # it may only be slow, and then the next would be cut short as well
            self._starting_beats = min(2 * self._starting_beats, MOST_STARTING_BEATS)
        hostd.end("stopped answering")

    def _patience(self, hostd: _Hostd) -> int:
        if not hostd.link:
            return self._starting_beats
        return HANG_BEATS if hostd.run and not hostd.loading else LOADING_BEATS

    def _reign(self) -> None:
        self._send(control.Reign(self._feed.epoch, self._feed.tick or 0))
        self._hand_over_run()

    def _stop(self) -> None:
        if (hostd := self._hostd).link:
            hostd.run, hostd.loading, hostd.stopping = None, False, hostd.stopping + 1
            self._send(control.Stop())

    def _hand_over_run(self) -> None:
        """A refusal does not say what it refuses, so only one Start is ever left unanswered."""
        hostd, run = self._hostd, self._feed.run
        run = None if run is None or run.failure else run
        if self._attachment or hostd.link is None or hostd.loading or hostd.run is run:
            return
        if run is None:
            self._stop()
            return
        hostd.run, hostd.silent_beats = run, 0
        hostd.loading, hostd.resumed = True, run.snapshot is not None
        self._send(LevelFile(run.file.packed))
        if run.snapshot:
            self._send(run.snapshot)
            if self._handover:
                self._send(self._handover)
        bout = run.match.bout(run.id) if run.match else None
        self._send(control.Start(run.number, run.id, self.players, run.paused, bout=bout))
        self._keep_pace()

    def _keep_pace(self) -> None:
        if run := self._feed.run:
            speed = game_speed(each.assists for each in self.players if not self._attachment)
            run.timeline.set_speed(speed, time.perf_counter())

    def _send(self, message: Message) -> None:
        if link := self._hostd.link:
            self._record(True, frame := messages.encode(message))
            link.send_frame(frame)

    def _record(self, sent: bool, frame: Frame) -> None:
        if self._capture:
            self._capture.record("hostd", "ws", sent, frame)

    def _receive(self, frame: Frame) -> None:
        hostd, feed, message = self._hostd, self._feed, messages.decode(frame)
        if not isinstance(message, Pong):
            self._record(False, frame)
        match message:
            case Pong() if not hostd.run:
                hostd.silent_beats = 0
            case control.Stopped():
                hostd.stopping -= 1
            case _ if hostd.stopping:
                pass
            case Snapshot():
                feed.add_snapshot(message)
                if hostd.run and message.run == RUN.wrap(hostd.run.number):
                    hostd.silent_beats, hostd.loading = 0, False
                    hostd.proof += 1
                    self._hand_over_run()
            case Events() if feed.is_current(message.epoch):
                feed.add_events(message)
            case Handover():
                self._handover = message
            case Result() if feed.run and message.run_id == feed.run.id:
                feed.add_clear(message)
                if self._attachment is None:  # or it is for the relay to say
                    feed.run.result = feed.run.result or message
                self._changed()
            case Round() if (run := feed.run) and run.match and message.run_id == run.id:
                if self._attachment is None:
                    run.match = run.match.after(message)
                    self._changed()
            case Refused() if hostd.run and hostd.loading and self._attachment is None:
                hostd.run.failure, hostd.run.recovering = message.reason, False
                hostd.loading = False
                self._hand_over_run()
            case Refused():
                log.warning("hostd refused a message: %s", message.reason)
