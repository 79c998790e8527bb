"""Plays a tape in many rooms at once against one relay, and watches what that costs the relay."""

import gc
import heapq
import os
import random
import time
from bisect import bisect_left
from collections import Counter
from contextlib import ExitStack, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import psutil

from relay.server import allow_open_files
from tests.bench.tape import TAPE_S, looped

ROOMS_PER_ADDRESS = 10  # well inside the relay's limits
WARM_UP_S = 4.0  # for Node's compiler, and for Python's allocator
COLLECT_S = 0.2  # nobody waits on a socket, so neither relay pays for waking a reader
KEEP_ALIVE_S = 0.25
LAST_DELIVERIES_S = 0.2
SAMPLE_S = 1.0
LEAST_DELIVERED = 0.998  # of each kind of message

_TIME = itemgetter(0)


class Outcome(NamedTuple):
    cores: float  # the relay's processor time for each second of play, in all its threads
    crowded_out: float  # the share of the time for which it was ready to run, and had no core
    memory: list[int]  # resident bytes, each second
    delays_ns: list[int]
    delivered: int  # messages a second, in each room


def run(kind, pid, relay, tape, count, seconds):
    """`kind` is a class of stand-in, and `count` the number of rooms."""
    chance, total_s = random.Random(count), WARM_UP_S + seconds
    cues = list(looped(tape, TAPE_S + total_s))
    prepared = list(kind.prepare(cues))
    offsets = [chance.uniform(0, TAPE_S) for _ in range(count)]
    with ExitStack() as stack:
        rooms = _open_rooms(kind, relay, count, stack)
        gauge, owed, scores = _Gauge(pid, rooms), Counter(), []
        for room, offset in zip(rooms, offsets, strict=True):
            owed += kind.owed(_stretch(cues, offset, total_s))
            scores.append(_score(room, _stretch(prepared, offset, total_s), offset))
            scores.append(_collections(room, offset % COLLECT_S, total_s))
        with _apart_from(pid):
            _begin(rooms)
            _perform(heapq.merge(*scores, gauge.score(seconds), key=_TIME))
        time.sleep(LAST_DELIVERIES_S)
        delivered = _take_delivered(rooms)
    for type_, due in owed.items():
        assert delivered[type_] >= LEAST_DELIVERED * due, (
            f"{kind.__name__} got {delivered[type_]} of {due} {type_.__name__} messages, "
            f"while its relay waited for a core {_rate(gauge.waited):.0%} of the time"
        )
    delays_ns = [delay for room in rooms for delay in room.delays_ns]
    rate = round(delivered.total() / count / total_s)
    return Outcome(_rate(gauge.spent), _rate(gauge.waited), gauge.memory, delays_ns, rate)


def _open_rooms(kind, relay, count, stack):
    allow_open_files()
    rooms, kept_alive = [], time.perf_counter()
    for number in range(count):
        rooms.append(kind(f"127.0.1.{1 + number // ROOMS_PER_ADDRESS}", relay))
        for each in rooms[-1].sockets:
            stack.enter_context(each)
        if time.perf_counter() - kept_alive > KEEP_ALIVE_S:
            kept_alive = time.perf_counter()
            for room in rooms:
                room.keep_alive()
    return rooms


def _begin(rooms):
    for room in rooms:
        room.keep_alive()
        room.begin()
    _take_delivered(rooms)


def _take_delivered(rooms):
    for room in rooms:
        for connection in range(len(room.streams)):
            room.collect(connection)
    return sum((room.take_delivered() for room in rooms), Counter())


def _stretch(cues, start, seconds):
    return cues[bisect_left(cues, start, key=_TIME) : bisect_left(cues, start + seconds, key=_TIME)]


def _score(room, prepared, offset):
    return ((at - offset, send, (room, sender, data)) for at, sender, send, data in prepared)


def _collections(room, offset, seconds):
    """One connection at a time, so that no send waits long."""
    connections = len(room.streams)
    for turn in range(int(seconds / COLLECT_S * connections)):
        yield offset + turn * COLLECT_S / connections, room.collect, (turn % connections,)


def _perform(score):
    """Each packet leaves at its own instant: sending in clumps would spare the relay wake-ups."""
    began = time.perf_counter()
    for at, action, arguments in score:
        if (early_s := began + at - time.perf_counter()) > 0:
            time.sleep(early_s)
        action(*arguments)


@contextmanager
def _apart_from(pid):
    """Gives the generator one core and the relay the rest, and stops our garbage collector."""
    cores = os.sched_getaffinity(0)
    ours, *others = sorted(cores)
    os.sched_setaffinity(pid, others or cores)
    os.sched_setaffinity(0, {ours})
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        os.sched_setaffinity(0, cores)


def _rate(samples):
    return (samples[-1] - samples[0]) / ((len(samples) - 1) * SAMPLE_S)


class _Gauge:
    def __init__(self, pid, rooms):
        self.spent, self.waited, self.memory = [], [], []
        self._process, self._rooms = psutil.Process(pid), rooms
        self._clock = ~pid << 3 | 2  # clock_getcpuclockid(3): psutil counts in whole 10 ms
        self._scheduling = Path(f"/proc/{pid}/schedstat")

    def score(self, seconds):
        for sample in range(int(seconds / SAMPLE_S) + 1):
            yield WARM_UP_S + sample * SAMPLE_S, self._sample, ()

    def _sample(self):
        if not self.spent:
            for room in self._rooms:
                room.delays_ns.clear()
        self.spent.append(time.clock_gettime(self._clock))
        self.waited.append(int(self._scheduling.read_text().split()[1]) / 1e9)
        self.memory.append(self._process.memory_info().rss)
