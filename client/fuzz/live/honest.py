"""Two bots that play in a private room on the fuzzed relay, and must notice nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import trio

from client.drill.warden import Warden
from client.fuzz.cases import Tally, Target
from client.fuzz.live import processes
from client.fuzz.live.processes import Process
from levels import loader

SUSPECTS = (Target.RELAY, Target.CLIENT)  # whose cases reach that relay
BEAT_S = 0.1
STALLED_BEATS = 20  # with no snapshot
LAST_SNAPSHOTS = 30  # after the last case: by then the room has heard of any change


class _Watch:
    def __init__(self, tally: Tally) -> None:
        self.snapshots = 0
        self._tally = tally
        self._rooms: dict[Process, tuple[Any, ...]] = {}

    def hear(self, bot: Process, is_guest: bool, line: dict[str, Any]) -> None:
        if "room" in line:
            now = (line["epoch"], line["hosting"], line["mySeats"])
            if self.snapshots and now != self._rooms.get(bot, now):
                bot.alarm(
                    f"was disturbed: its epoch, hosting and seats became {now}", doubtful=True
                )
            self._rooms[bot] = now
        elif is_guest:
            self.snapshots += 1
            self._tally.answers["snapshots seen by its guest"] += 1

    async def expect_snapshots(self, guest: Process) -> None:
        while True:
            before = self.snapshots
            for _ in range(STALLED_BEATS):
                await trio.sleep(BEAT_S)
            if self.snapshots == before:
                guest.alarm("was disturbed: its snapshots stopped", doubtful=True)


@asynccontextmanager
async def honest_room(warden: Warden, relay_url: str, tally: Tally) -> AsyncIterator[None]:
    watch = _Watch(tally)
    opening = processes.bot("--create", relay_url, "--private", "--level", loader.shipped_ids()[0])
    async with processes.start(warden, "the honest room's host", opening, *SUSPECTS) as host:
        host.hear = partial(watch.hear, host, False)
        await host.until(lambda: host.first_line, "a room")
        joining = processes.bot(host.first_line["invite"], "--trace")
        async with (
            processes.start(warden, "the honest room's guest", joining, *SUSPECTS) as guest,
            trio.open_nursery() as nursery,
        ):
            guest.hear = partial(watch.hear, guest, True)
            await guest.until(lambda: watch.snapshots, "a snapshot")
            nursery.start_soon(watch.expect_snapshots, guest)
            yield
            last = watch.snapshots + LAST_SNAPSHOTS
            await guest.until(lambda: watch.snapshots >= last, "a snapshot")
            nursery.cancel_scope.cancel()
