"""The store on a real file: peers' text, the backlog's bound, and migration."""

import asyncio
import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tortoise.context import TortoiseContext
from tortoise.migrations.autodetector import MigrationAutodetector

from db.errors import UnusableError
from db.opening import APPS
from db.store import MAX_BACKLOG, Store
from protocol import messages
from protocol.control import Result
from tests.db.commands import clear, query, run_ids, runs

WORDS = st.text(max_size=100)
COUNTS = st.integers(0, 2**52 - 1)
OBJECTIVES = st.lists(WORDS, max_size=3).map(tuple)
SEATS = st.lists(st.integers(0, 3), max_size=4).map(tuple)
RESULTS = st.builds(
    Result, WORDS, WORDS, COUNTS, COUNTS, OBJECTIVES, SEATS, OBJECTIVES, OBJECTIVES, WORDS
)
AWKWARD = [
    "",
    "a",
    "A",
    "a ",
    "a\0b",
    "a\0c",
    "1",
    "01",
    "'); DROP TABLE run;--",
    "?%s",
    "🧤" * 100,
]


@settings(max_examples=15)
@given(st.lists(RESULTS, unique_by=lambda result: result.run_id))
@example([Result(text, text, 0, 0, (text,), ()) for text in AWKWARD])
def test_whatever_the_wire_allows_is_kept_exactly(tmp_path_factory, results):
    path = tmp_path_factory.mktemp("text") / "clears.db"
    with closing(Store(path)) as store:
        for result in results:
            store.keep(messages.decode(messages.encode(result)))
    kept = [
        {name: row[name] for name in ("run_id", "level_id", "level_key", "ticks", "deaths")}
        | {
            name: tuple(json.loads(row[name]))
            for name in ("objectives", "seats", "parcels", "assists")
        }
        for row in runs(path)
    ]
    assert kept == [msgspec.structs.asdict(result) for result in results]


def test_a_full_backlog_keeps_the_oldest_and_counts_the_rest(tmp_path, caplog):
    path = tmp_path / "clears.db"
    with closing(Store(path)) as store, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        for number in [*range(MAX_BACKLOG + 7), 0]:
            store.keep(clear(str(number)))
    assert run_ids(path) == [str(number) for number in range(MAX_BACKLOG)]
    lost = [record.args[-1] for record in caplog.records if "lost" in record.msg]
    assert sum(lost) == 7


def test_a_migration_that_fails_at_its_last_write_leaves_nothing_half_done(tmp_path):
    path = tmp_path / "clears.db"
    query(path, "CREATE TABLE tortoise_migrations (id, app, name, applied_at)")
    fail = "BEFORE INSERT ON tortoise_migrations BEGIN SELECT RAISE(ABORT, 'power cut'); END"
    query(path, f"CREATE TRIGGER fail {fail}")
    with pytest.raises(UnusableError, match="power cut"):
        Store(path)
    query(path, "DROP TRIGGER fail")
    with closing(Store(path)) as store:
        store.keep(clear("one"))
    assert run_ids(path) == ["one"]


def test_the_migrations_build_what_the_models_describe():
    async def missing_migrations():
        async with TortoiseContext() as context:
            await context.init({"connections": {"default": "sqlite://:memory:"}, "apps": APPS})
            return await MigrationAutodetector(context.apps, APPS).changes()

    assert [writer.as_string() for writer in asyncio.run(missing_migrations())] == []
