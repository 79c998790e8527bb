"""Rooms a core: our relay against a minimal socket.io one, on the same traffic. It needs npm."""

import statistics
from pathlib import Path

from tests.bench import load, tape
from tests.bench.figures import AtLeast
from tests.bench.npm import node_with
from tests.bench.party import RELAY, serving
from tests.bench.stand_ins import OurRoom, SocketIoRoom

SOCKET_IO = "socket.io@4.8"
YARDSTICK = ("node", str(Path(__file__).with_name("yardstick.js")))
LOADS = (1, 5, 20, 50)  # rooms
HEADLINE = 20  # a busy relay, but one that neither program is near being swamped by
HEADLINE_ROUNDS = 5  # the median is taken: one round can be a quarter out on a virtual machine
PLAY_S = tape.TAPE_S  # so that every room plays the whole tape, wherever it starts


def measure():
    with node_with(SOCKET_IO) as node:
        traffic = tape.record()
        for rooms in LOADS:
            rounds = HEADLINE_ROUNDS if rooms == HEADLINE else 1
            pairs = [_side_by_side(traffic, rooms, node) for _ in range(rounds)]
            pairs.sort(key=_ratio)
            yield from _figures(rooms, *pairs[rounds // 2])
            if rounds > 1:
                yield f"  the lowest ratio of {rounds} rounds", _ratio(pairs[0]), None, "x"
                yield "  the highest", _ratio(pairs[-1]), None, "x"


def _side_by_side(traffic, rooms, node):
    with serving(*RELAY) as relay:
        ours = load.run(OurRoom, *relay, traffic, rooms, PLAY_S)
    with serving(*YARDSTICK, env=node) as relay:
        return ours, load.run(SocketIoRoom, *relay, traffic, rooms, PLAY_S)


def _ratio(pair):
    ours, theirs = pair
    return theirs.cores / ours.cores


def _figures(rooms, ours, theirs):
    target = AtLeast(2.5) if rooms == HEADLINE else None
    yield f"rooms a core against socket.io, with {rooms}", _ratio((ours, theirs)), target, "x"
    for name, outcome in (("ours", ours), ("socket.io", theirs)):
        label = f"  {name}, a room's second ({outcome.delivered} messages delivered)"
        yield label, outcome.cores / rooms * 1000, None, "ms"
    yield "  ours, median forwarding time", statistics.median(ours.delays_ns) / 1e6, None, "ms"
    waited = max(ours.crowded_out, theirs.crowded_out)
    yield "  time for which other threads held a relay's core, at most", waited * 100, None, "%"
