"""A page of a board, as the boards grow, through a real relay on loopback."""

import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import trio

from client.profiles import line
from protocol import ledger
from protocol.control import Route
from protocol.invites import parse_address
from tests.db.callers import Caller, board, honest, office
from tests.db.commands import Relay
from tests.db.postgres import running

SIZES = (100_000, 1_000_000)
ASKS = 200
# All on one board, each by a profile of its own, which is the worst case.
FILL = """
INSERT INTO profile (id, name, progress) SELECT n, 'Player ' || n, '{{}}' FROM {numbers};
INSERT INTO best (profile_id, board, score) SELECT n, '{board}', 2000 + n * 7919 % 20011
  FROM {numbers};
INSERT INTO run (id, run_id, level_id, player_count, ticks, deaths, objectives, seats, reported_at)
  SELECT n, 'run' || n, 'w1-01', 2, 3000, 0, '[]', '[0,1]', '2027-01-01 00:00:00+00:00'
  FROM {numbers};
INSERT INTO credit (profile_id, run_id) SELECT n, n FROM {numbers};
INSERT INTO credit (profile_id, run_id) SELECT 1, n FROM {numbers} WHERE n BETWEEN 10 AND 59;
"""


def fill(run_sql, first, last):
    up = f"SELECT CAST({first} AS bigint) UNION ALL SELECT n + 1 FROM up WHERE n < {last}"
    numbers = f"(WITH RECURSIVE up(n) AS ({up}) SELECT n FROM up) AS numbers"
    run_sql(FILL.format(numbers=numbers, board=board()) + "ANALYZE;")


async def time_pages(url, secret):
    luck, times = random.Random(0), {}
    kinds = {
        "first page": lambda: ledger.AskBoard(board()),
        "any page": lambda: ledger.AskBoard(
            board(), after=ledger.Cursor(luck.randrange(2000, 22_000), 0, 0)
        ),
        "played with 50": lambda: ledger.AskBoard(board(), played_with=True),
    }
    async with trio.open_nursery() as nursery:
        for kind, asked in kinds.items():
            for number in range(ASKS):
                if number % 100 == 0:  # a connection's allowance
                    to_relay = line.Line(parse_address(url), Route(), nursery)
                    await to_relay.key()
                began = time.perf_counter()
                page = await to_relay.ask(secret, asked(), ledger.Page)
                times.setdefault(kind, []).append(1000 * (time.perf_counter() - began))
                assert len(page.rows) == ledger.PAGE_ROWS
        nursery.cancel_scope.cancel()
    return times


def grow(name, db, run_sql):
    with office(db) as desk:
        (ann := Caller(desk)).claim(honest("mine"))
    for before, size in zip((9, *SIZES), SIZES, strict=False):
        fill(run_sql, before + 1, size)
        with Relay("--db", db) as relay:
            for kind, times in trio.run(time_pages, relay.url, ann.secret).items():
                median, worst = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                figure = f"{name}, {size:,} clears, {kind}"
                yield f"{figure}, median", median, 5, "ms"
                yield f"{figure}, p95", worst, None, "ms"


def measure():
    line.GAP_S = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(path := Path(folder) / "relay.db")) as file,
    ):
        yield from grow("SQLite", str(path), file.executescript)
    with running() as server:
        yield from grow(
            "PostgreSQL", url := server.new_database(), lambda sql: server.query(url, sql)
        )
