"""Holds 100 rooms in play on one relay: how long it takes to forward, and whether it grows."""

import statistics

from tests.bench import load, tape
from tests.bench.party import RELAY, serving
from tests.bench.stand_ins import OurRoom

ROOMS = 100
FILLING_S = 60  # for each room's bounded histories of events and round trips to fill
STEADY_S = 60


def measure():
    traffic = tape.record()
    with serving(*RELAY) as relay:
        outcome = load.run(OurRoom, *relay, traffic, ROOMS, FILLING_S + STEADY_S)
    cores, waited, memory, delays_ns, _ = outcome
    steady = memory[round(FILLING_S / load.SAMPLE_S) :]
    percentiles = statistics.quantiles(delays_ns, n=100)
    return [
        (f"forwarding time with {ROOMS} rooms, 99th percentile", percentiles[98] / 1e6, 5, "ms"),
        ("  median", percentiles[49] / 1e6, None, "ms"),
        ("  share of a core", cores * 100, None, "%"),
        ("  time for which other programs held its core", waited * 100, None, "%"),
        (f"the relay's growth in the last {STEADY_S} s", (max(steady) - steady[0]) / 1e6, 1, "MB"),
        (f"  in the {FILLING_S} s before that", (steady[0] - memory[0]) / 1e6, None, "MB"),
        ("  its memory at the end", memory[-1] / 1e6, None, "MB"),
    ]
