"""Holds 100 rooms in play on one relay: how long it takes to forward, and whether it grows."""

import statistics

from tests.bench import load, tape
from tests.bench.party import RELAY, serving
from tests.bench.stand_ins import OurRoom

ROOMS = 100
PLAY_S = 60


def measure():
    traffic = tape.record()
    with serving(*RELAY) as relay:
        cores, waited, memory, delays_ns, _ = load.run(OurRoom, *relay, traffic, ROOMS, PLAY_S)
    percentiles = statistics.quantiles(delays_ns, n=100)
    return [
        (f"forwarding time with {ROOMS} rooms, 99th percentile", percentiles[98] / 1e6, 5, "ms"),
        ("  median", percentiles[49] / 1e6, None, "ms"),
        ("  share of a core", cores * 100, None, "%"),
        ("  time for which other programs held its core", waited * 100, None, "%"),
        (f"the relay's growth over {PLAY_S} s of that", (max(memory) - memory[0]) / 1e6, 1, "MB"),
        ("  from", memory[0] / 1e6, None, "MB"),
    ]
