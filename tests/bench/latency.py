"""From a change of input to the snapshot that shows it, and what hostd holds in memory."""

import queue
import random
import statistics
import time

import orjson
import psutil

from client.session.session import Session
from levels import loader
from protocol.control import Player
from protocol.vocabulary import MAX_SEATS, TICK_RATE, Intent
from tests import sample_levels

SAMPLES = 800  # the wait for a tick is spread over 17 ms, so a median of few would wander
PLAY_S = 3.0
PATIENCE_S = 20.0
PARTY = tuple(Player(seat) for seat in range(MAX_SEATS))
DOWN = (1j, 1j)


class _Arrivals:
    """Stands where a trace's reader would, and notes when each line comes."""

    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def write(self, line: bytes) -> int:
        self._lines.put((time.perf_counter(), line))
        return len(line)

    def flush(self) -> None:
        pass

    def first(self, gripping: bool) -> float:
        deadline = time.perf_counter() + PATIENCE_S
        while (patience := deadline - time.perf_counter()) > 0:
            arrival, line = self._lines.get(timeout=patience)
            if bool(orjson.loads(line)["seats"][0]["grips"][0]) == gripping:
                return arrival
        raise TimeoutError("the input never showed")


def measure() -> list[tuple[str, float, float, str]]:
    """Each figure's name, value, target and unit."""
    chance, arrivals = random.Random(1), _Arrivals()
    with Session(arrivals) as session:
        session.start(sample_levels.level(), PARTY)
        latencies = [_time_a_grab(session, arrivals, chance) for _ in range(SAMPLES + 1)][1:]
        session.start(loader.load(loader.shipped_ids()[0]), PARTY)
        _flail(session, chance)
        memory = psutil.Process(session.hostd_pid).memory_info().rss
    return [
        ("input to its snapshot, median", statistics.median(latencies) * 1000, 12.0, "ms"),
        ("hostd's memory, four players", memory / 1e6, 60.0, "MB"),
    ]


def _time_a_grab(session: Session, arrivals: _Arrivals, chance: random.Random) -> float:
    """A hand that lies on the floor grips it on the tick that the press is applied."""
    time.sleep(chance.uniform(1, 2) / TICK_RATE)
    pressed = time.perf_counter()
    session.steer(0, Intent(DOWN, (1.0, 0.0)))
    latency = arrivals.first(gripping=True) - pressed
    session.steer(0, Intent(DOWN, (0.0, 1.0)))  # with no other hold, a release would linger
    arrivals.first(gripping=False)
    return latency


def _flail(session: Session, chance: random.Random) -> None:
    for _ in range(round(PLAY_S * 10)):
        for player in PARTY:
            aim = complex(chance.uniform(-1, 1), chance.uniform(-1, 1))
            session.steer(player.seat, Intent((aim, aim), (chance.random(), chance.random())))
        time.sleep(0.1)
