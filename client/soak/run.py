"""Opens the rooms, kills a host on the clock, watches memory, and closes everything down."""

import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from client.drill import warden
from client.drill.machine import last_words
from client.drill.party import SLOW_POLL_S, Party
from client.drill.warden import Warden
from client.soak.record import Record, Score
from client.soak.room import Room
from protocol.control import Route
from protocol.counters import TICK
from protocol.vocabulary import TICK_RATE

WRAPS = (0.2, 0.6)  # the shares of the soak between which the rooms' counters wrap, one by one
SAMPLES = 120  # of memory, unless that would be more than one a second
NEWS_S = 60.0
TURN_S = 0.1
MB = 1e6

_STORED = "SELECT run_id, level_id, ticks, deaths FROM run"


class Plan(NamedTuple):
    rooms: int
    seconds: float
    kill_every_s: float
    seed: int
    out: Path | None

    def first_tick(self, room: int) -> int:
        share = WRAPS[0] + (WRAPS[1] - WRAPS[0]) * room / self.rooms
        return TICK.wrap(-round(share * self.seconds * TICK_RATE))


def run(plan: Plan, say: Callable[[str], None]) -> Record:
    """Raises OSError, and StuckError if the relay does not start."""
    record = Record(plan.seed)
    with Warden() as watch:
        try:
            _soak(plan, Party(watch, Route(), False, None), record, say)
            record.crashes += _tracebacks(watch.folder)
        finally:
            if plan.out:
                unwanted = shutil.ignore_patterns("homes", "*.json")
                shutil.copytree(watch.folder, plan.out, ignore=unwanted, dirs_exist_ok=True)
    return record


def _soak(plan: Plan, venue: Party, record: Record, say: Callable[[str], None]) -> None:
    """`venue` has the relay, and no bots."""
    venue.wait("the relay to listen", venue.start_relay(), SLOW_POLL_S)
    assert venue.relay
    relay = psutil.Process(venue.relay.pid)
    rooms = [
        Room(venue.warden, venue.url, index + 1, plan.seed, plan.first_tick(index))
        for index in range(plan.rooms)
    ]
    record.rooms = [room.diary for room in rooms]
    with ThreadPoolExecutor(plan.rooms) as threads:
        try:
            for room in rooms:  # one by one, since starting a bot is most of its cost
                room.attempt(Room.open)
                say(f"{room.diary.name} is open")
            list(threads.map(partial(Room.attempt, step=Room.warm_up), rooms))
            playing = threads.map(partial(Room.attempt, step=Room.play), rooms)
            _preside(plan, relay, rooms, record, say)
            for room in rooms:
                room.closing, room.called_off = True, not warden.is_alive(relay)
            list(playing)
            list(threads.map(Room.close, rooms))
        finally:
            for room in rooms:
                room.called_off = True
    seen = [process for room in rooms for process in room.seen]
    record.processes = len(seen) + 1
    record.orphans = [f"process {process.pid}" for process in warden.lingering(seen)]
    record.crashes += _stop(venue, relay)
    record.stored = [(run, Score(*score)) for run, *score in venue.stored(_STORED)]


def _preside(
    plan: Plan,
    relay: psutil.Process,
    rooms: Sequence[Room],
    record: Record,
    say: Callable[[str], None],
) -> None:
    """Returns when the time is up, or nothing is left to soak."""
    watched = {("relay", "the relay"): relay}
    for room in (room for room in rooms if not room.diary.stuck):
        for kind, process in zip(("bot", "hostd"), room.resident.family(), strict=False):
            watched[kind, f"the resident's {kind} in {room.diary.name}"] = process
    began, sample_s = time.monotonic(), max(1.0, plan.seconds / SAMPLES)
    kills = samples = bulletins = 0
    while record.seconds < plan.seconds and warden.is_alive(relay):
        if not (going := [room for room in rooms if not room.diary.stuck]):
            return
        if record.seconds >= (kills + 0.5) * plan.kill_every_s:
            going[kills % len(going)].kills_due += 1
            kills += 1
        if record.seconds >= samples * sample_s:
            samples += 1
            for key, process in watched.items():
                with suppress(psutil.NoSuchProcess):  # which is a crash, and reported as one
                    record.memory[key].append(process.memory_info().rss / MB)
        if record.seconds >= (bulletins + 1) * NEWS_S:
            bulletins += 1
            clears = sum(len(room.cleared) for room in record.rooms)
            say(f"{record.seconds:.0f} s: {len(going)} rooms, {clears} clears, {kills} kills")
        time.sleep(TURN_S)
        record.seconds = time.monotonic() - began


def _stop(venue: Party, relay: psutil.Process) -> Iterator[str]:
    """As its keeper would. It writes what it still holds before it exits."""
    assert venue.relay
    early = venue.relay.poll() is not None
    venue.relay.terminate()
    if warden.lingering([relay]):
        yield "the relay would not stop"
    elif (status := venue.relay.wait()) or early:
        yield f"the relay exited with status {status}: {last_words(*venue.folder.glob('*.log'))}"


def _tracebacks(folder: Path) -> Iterator[str]:
    """The relay and hostd log an exception and carry on, so nothing else would show it."""
    for log in sorted(folder.rglob("*.log")):
        if b"Traceback (most recent call last)" in log.read_bytes():
            yield f"{log.relative_to(folder).as_posix()} has a traceback"
