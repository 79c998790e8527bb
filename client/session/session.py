"""What the window calls in order to play: no call waits for hostd, and any thread may make one."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, Self

import msgspec
import trio

from client.session.child import HOSTD
from client.session.compere import Compere
from client.session.feed import Feed
from client.session.hosting import Hosting
from client.session.membership import Machine
from client.session.moment import Moment
from client.session.online import Online
from client.session.phone_line import PhoneLine
from client.session.run import PackedLevel, Run
from client.session.steering import Steering
from client.session.trace import Trace
from levels.schema import Level
from protocol import control, wire
from protocol.control import Player, Result, Route
from protocol.outfits import Outfit
from protocol.showdown import Match, Rules
from protocol.transport.capture import Capture
from protocol.transport.discovery import EVERY_INTERFACE
from protocol.vocabulary import Intent

if TYPE_CHECKING:
    from client.replay.recorder import Recorder

SWITCH_INTERVAL_S = 0.001  # Python's default lets a busy frame hold up a packet for 5 ms
STALLED_S = 0.35  # with no snapshot: longer than a change of host, and than we extrapolate for


class Session:
    """Spawns hostd in the background at once. Leaving the `with` block leaves any room."""

    def __init__(
        self,
        trace: BinaryIO | Trace | None = None,
        command: Sequence[str] = HOSTD,
        *,
        bind: str | None = None,
        route: Route | None = None,
        capture: Capture | None = None,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        """`changed` is called, on the session's thread, after any change to the room or hostd."""
        self._usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        self._trace = trace if trace is None or isinstance(trace, Trace) else Trace(trace)
        self._feed, self._steering = Feed(self._trace), Steering()
        self.recorder: Recorder | None = None
        self._changed = changed
        self._hosting = Hosting(self._feed, command, capture, self._note_change)
        bind = None if bind == EVERY_INTERFACE else bind
        route = msgspec.structs.replace(route or Route(), bind=bind)
        self._machine = Machine(
            self._feed, self._hosting, self._steering, route, capture, self._note_change
        )
        self.online = Online(self._machine, self._call)
        self.phone_line = PhoneLine(self._machine, self._call)
        self._compere = Compere(self._machine, self.online, self._play_alone)
        self._input_wait = trio.CancelScope()
        self._closing = trio.Event()
        self._token: Future[trio.lowlevel.TrioToken] = Future()
        self._thread = threading.Thread(
            target=trio.run, args=(self._serve,), name="session", daemon=True
        )
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.online.leave()
        self._call(self._closing.set)
        self._thread.join()
        if self._trace:
            self._trace.close()
        if self.recorder:
            self.recorder.close()
        sys.setswitchinterval(self._usual_interval)

    def record_with(self, recorder: "Recorder") -> None:
        """From now on, each run is kept as a replay. Closing the session closes the recorder."""
        self.recorder = recorder
        self._feed.record = lambda run, packets: recorder.add(run, packets, bool(self.seats))

    def count_from(self, tick: int) -> None:
        """Call before opening a room, which then carries on from this tick."""
        self._feed.tick = tick

    def start(self, level: Level, players: tuple[Player, ...], recorded: bool = True) -> None:
        """Begins a new run, unpaused, in place of any other. In a room, only its host can."""
        self.set_players(players)
        if self.online.room:
            self.online.choose(level, now=True)
        else:
            run = Run.alone(PackedLevel(level), self._steering)
            run.recorded = recorded
            self._play_alone(run)

    def start_match(
        self, rules: Rules, players: tuple[Player, ...], own: Sequence[Level] = (), now: bool = True
    ) -> bool:
        """As `start`, for Showdown. The `own` arenas join the playlist of a casual match.

        In a room, it can wait until everyone is ready, instead of starting `now`. False if no
        arena suits it.
        """
        self.set_players(players)
        return self._compere.open(rules, players, own, now)

    def stop(self) -> None:
        if room := self.online.room:
            if room.hosting:
                self.online.tell(control.Stop())
        else:
            self._play_alone(None)

    def set_players(self, players: tuple[Player, ...]) -> None:
        """Numbered as they are at this screen, as for `steer`."""

        def seat() -> None:
            self._hosting.set_players(players)
            if membership := self.online.membership:
                membership.sit()
            else:
                self._steering.seat({player.seat: player.seat for player in players})
                self._input_wait.cancel()

        if self._machine.room is None:  # at once, so that the very next frame knows its own
            self._steering.seat({player.seat: player.seat for player in players})
        self._call(seat)

    def set_paused(self, paused: bool) -> None:
        """A guest's pause is its own affair."""
        if room := self.online.room:
            if room.hosting:
                self.online.tell(control.SetPaused(paused))
        elif run := self.run:
            self._call(lambda: self._hosting.set_paused(run, paused))

    def steer(self, seat: int, intent: Intent, swept: tuple[bool, bool] = (False, False)) -> None:
        """Call on every change. A swept aim is eight-way keys, and turns as a stick would."""
        if self._steering.steer(seat, intent, swept, time.perf_counter()):
            self._call(self._hurry_input)

    def present(self, now: float) -> Moment | None:
        """What to draw at this `time.perf_counter()`. None until the run's first snapshot."""
        if (run := self.run) is None or (moment := run.timeline.moment(now)) is None:
            return None
        return run.own_arms.lead(moment, now)

    @property
    def run(self) -> Run | None:
        """In a room, the relay decides it."""
        leaving = self._machine.room and not self.online.room
        return self._machine.next_run if leaving else self._feed.run

    @property
    def seats(self) -> dict[int, int]:
        """The seat in the run of each player at this screen who has one."""
        return self._steering.seats

    @property
    def outfits(self) -> dict[int, Outfit]:
        """What each seat in the run is wearing."""
        seated = room.state.seats if (room := self.online.room) else self._hosting.players
        return {each.seat: each.outfit for each in seated}

    @property
    def clears(self) -> dict[str, Result]:
        """The latest, by run, including any that were made while this machine was cut off."""
        return self._feed.clears

    @property
    def route(self) -> Route:
        return self._machine.route

    @property
    def result(self) -> Result | None:
        return run.result if (run := self.run) else None

    @property
    def match(self) -> Match | None:
        return run.match if (run := self.run) else None

    @property
    def recovering(self) -> bool:
        """True while play is held up by the loss of a hostd, a host or a relay."""
        run = self.run
        if (room := self.online.room) is None:
            return run is not None and run.recovering
        stalled = run is not None and run.timeline.stalled_s(time.perf_counter()) > STALLED_S
        return room.reconnecting or stalled

    @property
    def failure(self) -> str | None:
        """Why there will be no more play alone until the next `start`, which tries again."""
        if self.online.room:
            return None
        return run.failure if (run := self.run) else self._hosting.failure

    @property
    def hostd_pid(self) -> int | None:
        return self._hosting.hostd_pid

    def _play_alone(self, run: Run | None) -> None:
        machine = self._machine

        def direct() -> None:
            if membership := self.online.membership:  # we are leaving, or were just let in
                membership.refresh()
            else:
                self._feed.run, machine.next_run = run, None
                self._hosting.direct()
            self._note_run()

        machine.next_run = run
        if machine.room is None:
            self._feed.run = run
        self._call(direct)

    def _note_change(self) -> None:
        self._input_wait.cancel()
        self._note_run()
        self.phone_line.wake()
        self._changed()

    def _note_run(self) -> None:
        self._compere.wake()
        if self.recorder:
            self.recorder.follow(self._feed.run)

    def _call(self, job: Callable[[], None]) -> None:
        with suppress(trio.RunFinishedError):  # a window's last events may follow the close
            self._token.result().run_sync_soon(job)

    async def _serve(self) -> None:
        self._token.set_result(trio.lowlevel.current_trio_token())
        async with trio.open_nursery() as nursery:
            for task in (
                self._hosting.serve,
                self.online.serve,
                self._send_inputs,
                self._compere.serve,
                self._machine.relay.serve,
            ):
                nursery.start_soon(task)
            nursery.start_soon(self.phone_line.serve, lambda: self.online.needs_relay)
            await self._closing.wait()
            await self.online.left()
            nursery.cancel_scope.cancel()

    async def _send_inputs(self) -> None:
        """Between runs too, or presses made in a menu would all play as the next began."""
        steering = self._steering
        while True:
            with trio.CancelScope() as self._input_wait:
                if not steering.seats:
                    await trio.sleep_forever()
                self._send_input_if_due()
                await trio.sleep(max(0.0, steering.due - time.perf_counter()))

    def _hurry_input(self) -> None:
        """A press goes from here, since waking the task that sends would hold it up."""
        if not self._send_input_if_due():
            self._input_wait.cancel()

    def _send_input_if_due(self) -> bool:
        steering, feed, now = self._steering, self._feed, time.perf_counter()
        if due := bool(steering.seats) and now >= steering.due:
            seen_tick = run.timeline.seen_tick if (run := feed.run) else 0
            self._send_input(wire.encode(steering.packet(feed.epoch, seen_tick, now)))
        return due

    def _send_input(self, packet: bytes) -> None:
        room, membership = self._machine.room, self.online.membership
        ours = room is None or (room.hosting and room.state.epoch >= self._feed.epoch)
        if membership and not ours and (carrier := membership.carrier()):
            carrier.send_hot(packet)
        else:
            self._hosting.send_input(packet)
