"""What the window calls in order to play: no call waits for hostd, and any thread may make one."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import BinaryIO, Self

import trio

from client.session.child import HOSTD
from client.session.hosting import Hosting
from client.session.moment import Moment
from client.session.own_arms import OwnArms
from client.session.run import Run
from client.session.trace import Trace
from levels.schema import Level
from protocol.control import Player, Result
from protocol.vocabulary import Intent

SWITCH_INTERVAL_S = 0.001  # Python's default lets a busy frame hold up a packet for 5 ms


class Session:
    """Spawns hostd in the background at once. Leaving the `with` block ends it."""

    def __init__(self, trace: BinaryIO | None = None, command: Sequence[str] = HOSTD) -> None:
        self._usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        self._trace = None if trace is None else Trace(trace)
        self._hosting = Hosting(self._trace, command)
        self._playing: tuple[Run, OwnArms] | None = None
        self._scope = trio.CancelScope()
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
        self._call(self._scope.cancel)
        self._thread.join()
        if self._trace:
            self._trace.close()
        sys.setswitchinterval(self._usual_interval)

    def start(self, level: Level, players: tuple[Player, ...]) -> None:
        """Begins a new run, unpaused, in place of any other."""
        run = Run(level, players)
        self._playing = (run, OwnArms(level, self._hosting.steering))
        self._call(lambda: self._hosting.start(run))

    def set_players(self, players: tuple[Player, ...]) -> None:
        self._call(lambda: self._hosting.set_players(players))

    def set_paused(self, paused: bool) -> None:
        self._call(lambda: self._hosting.set_paused(paused))

    def stop(self) -> None:
        self._playing = None
        self._call(self._hosting.stop)

    def steer(self, seat: int, intent: Intent, swept: tuple[bool, bool] = (False, False)) -> None:
        """Call on every change. A swept aim is eight-way keys, and turns as a stick would."""
        if self._hosting.steering.steer(seat, intent, swept, time.perf_counter()):
            self._call(self._hosting.send_input)

    def present(self, now: float) -> Moment | None:
        """What to draw at this `time.perf_counter()`. None until the run's first snapshot."""
        if (playing := self._playing) is None:
            return None
        run, arms = playing
        moment = run.timeline.moment(now)
        return None if moment is None else arms.lead(moment, now)

    @property
    def result(self) -> Result | None:
        return playing[0].result if (playing := self._playing) else None

    @property
    def recovering(self) -> bool:
        """True from the loss of a hostd until its successor's first snapshot."""
        return playing[0].recovering if (playing := self._playing) else False

    @property
    def failure(self) -> str | None:
        """Why there will be no more play until the next `start`, which tries again."""
        return playing[0].failure if (playing := self._playing) else self._hosting.failure

    @property
    def hostd_pid(self) -> int | None:
        return self._hosting.hostd_pid

    def _call(self, job: Callable[[], None]) -> None:
        with suppress(trio.RunFinishedError):  # a window's last events may follow the close
            self._token.result().run_sync_soon(job)

    async def _serve(self) -> None:
        with self._scope:
            self._token.set_result(trio.lowlevel.current_trio_token())
            await self._hosting.serve()
