"""A whole run: starts the processes, plays every target's bouts at once, and weighs any alarm."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AsyncExitStack
from itertools import chain
from typing import TYPE_CHECKING, Any

import trio

from client.drill.warden import Warden
from client.fuzz import cases
from client.fuzz.cases import AlarmError, Bout, Finding, Step, Tally, Target
from client.fuzz.inputs.bouts import steps_of
from client.fuzz.live import processes

if TYPE_CHECKING:
    from client.fuzz.live.casting import Parts
    from client.fuzz.live.player import Player

KEPT_BOUTS = 3  # of each target, for a finding's file: harm can be slow to show
CONFIRMATIONS = 2  # replays that must raise a doubtful alarm again
AFTERMATH_S = 0.3  # for the last case to take effect

Plans = Mapping[Target, Iterator[Bout]]


def replay_of(bouts: Iterable[Bout]) -> Plans:
    plans: dict[Target, list[Bout]] = {}
    for bout in bouts:
        plans.setdefault(bout.target, []).append(bout)
    return {target: iter(its) for target, its in plans.items()}


class Campaign:
    def __init__(self, warden: Warden, plans: Plans, seconds: float | None = None) -> None:
        self.tallies = {target: Tally() for target in plans}
        self.honest = Tally()
        self.finding: Finding | None = None
        self.finished = False
        self._plans, self._seconds = plans, math.inf if seconds is None else seconds
        self._warden = warden
        self._ends_at: float | None = None
        self._cut_short: dict[Target, tuple[Bout, int, int]] = {}  # with the tally before it
        self._recent: dict[Target, deque[tuple[Bout, list[Step]]]] = {}

    async def run(self) -> None:
        """Until the first finding, or until the cases or the seconds are spent."""
        while alarm := await self._round():
            bouts = alarm.finding.bouts or tuple(self._latest_bouts(alarm.targets))
            if not alarm.doubtful or await self._happens_again(bouts):
                self.finding = alarm.finding._replace(bouts=bouts)
                break
            self.honest.answers["disturbances that a replay did not repeat"] += 1
        self.finished = True

    def _latest_bouts(self, targets: Iterable[Target]) -> Iterator[Bout]:
        for target in targets:
            for bout, played in self._recent.get(target, ()):
                if steps := tuple(steps_of(bout) if target is Target.DECODERS else played):
                    yield bout._replace(steps=steps)

    async def _happens_again(self, bouts: tuple[Bout, ...]) -> bool:
        for _ in range(CONFIRMATIONS):
            if not await Campaign(self._warden, replay_of(bouts))._round():
                return False
        return True

    async def _round(self) -> AlarmError | None:
        """On fresh processes, which are all gone when it returns."""
        self._recent, alarm = {}, None
        try:
            async with AsyncExitStack() as started:
                await self._play_all(await self._cast(started))
        except* AlarmError as alarms:
            # The death of a relay disturbs the honest room too, and says more.
            alarm = min(_leaves(alarms), key=lambda each: each.doubtful)
        return alarm

    async def _play_all(self, parts: "Parts") -> None:
        """Nobody begins until all have started, nor ends until all have played."""
        go, over = trio.Event(), trio.Event()
        ready, done = set[object](), set[object]()

        async def take_part(target: Target | None) -> None:
            async with parts[target] as player:
                ready.add(target)
                await go.wait()
                if target is Target.DECODERS:
                    await self._decode(player)
                elif target:
                    await self._play(target, player)
                done.add(target)
                await over.wait()

        async with trio.open_nursery() as nursery:
            for part in parts:
                nursery.start_soon(take_part, part)
            while len(ready) < len(parts):
                await trio.sleep(processes.POLL_S)
            self._ends_at = self._ends_at or trio.current_time() + self._seconds
            go.set()
            while len(done) < len(parts):
                await trio.sleep(AFTERMATH_S / 10)
            await trio.sleep(AFTERMATH_S)
            over.set()

    async def _cast(self, started: AsyncExitStack) -> "Parts":
        warden, target = self._warden, Target.DECODERS
        parts: Parts = {}
        if target in self._plans:
            worker = processes.program("client.fuzz.worker")
            parts[target] = processes.start(warden, "the decoders' process", worker, target)
        if self._plans.keys() - parts.keys():
            from client.fuzz.live.casting import cast  # the decoders need none of the network

            parts |= await started.enter_async_context(cast(warden, self.tallies, self.honest))
        return parts

    def _in_time(self) -> bool:
        return self._ends_at is None or trio.current_time() < self._ends_at

    def _bouts(self, target: Target, kept: int) -> Iterator[tuple[Bout, list[Step]]]:
        recent = self._recent[target] = deque(maxlen=kept)
        tally, plan = self.tallies[target], self._plans[target]
        if target in self._cut_short:  # by a false alarm, which must not change the run's cases
            again, tally.cases, tally.fingerprint = self._cut_short.pop(target)
            plan = chain([again], plan)
        while self._in_time() and (bout := next(plan, None)):
            recent.append((bout, []))
            self._cut_short[target] = (bout, tally.cases, tally.fingerprint)
            yield recent[-1]
            del self._cut_short[target]

    async def _play(self, target: Target, player: "Player") -> None:
        for bout, played in self._bouts(target, KEPT_BOUTS):
            await player.begin()
            for step in steps_of(bout):
                if not self._in_time():
                    return
                self.tallies[target].count(step)
                played.append(await player.prepare(step))
                await player.play(played[-1])
                await player.process.calm()
            await player.settle()

    async def _decode(self, worker: processes.Process) -> None:
        tally, replies = self.tallies[Target.DECODERS], list[dict[str, Any]]()
        worker.hear = replies.append
        for bout, _ in self._bouts(Target.DECODERS, kept=1):
            await worker.write(cases.dump(Finding("", bouts=(bout,))))
            await worker.until(lambda: replies, "the end of a bout")
            reply = replies.pop()
            tally.add(reply["cases"], reply["fingerprint"], reply["answers"])
            if reply["finding"]:
                raise AlarmError(cases.load(reply["finding"].encode()), ())


def _leaves(error: BaseException) -> Iterator[AlarmError]:
    if isinstance(error, AlarmError):
        yield error
    elif isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _leaves(inner)
