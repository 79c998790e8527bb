"""The store on a real file: peers' text, the backlog's bound, and migration."""

import asyncio
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from tortoise.context import TortoiseContext
from tortoise.migrations.autodetector import MigrationAutodetector

from db import runs as kept_runs
from db.clerk import MAX_BACKLOG, Clerk
from db.errors import UnusableError
from db.location import locate
from db.models import Run
from db.opening import APPS
from protocol import messages
from protocol.control import Result
from tests.db.commands import clear, query, run_ids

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


def keep(clerk, result):
    clerk.insist(result.run_id, partial(kept_runs.keep, result, datetime.now(UTC), None))


def opened(path):
    clerk = Clerk(path)
    clerk.start()
    if error := clerk.opened.exception():
        clerk.close()
        raise error
    return closing(clerk)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(RESULTS, unique_by=lambda result: result.run_id.replace("\0", "\ufffd")))
@example([Result(text, text, 0, 0, (text,), ()) for text in AWKWARD])
def test_whatever_the_wire_allows_is_kept_exactly_but_for_a_null(db, results):
    with opened(locate(db)) as clerk:
        clerk.insist("afresh", lambda: Run.all().delete())
        for result in results:
            keep(clerk, messages.decode(messages.encode(result)))
        kept = clerk.ask(lambda: Run.all().order_by("id")).result()
    no_nulls = (
        re.sub(r"(?<!\\)((?:\\\\)*)\\u0000", "\\1\ufffd", messages.encode(it)) for it in results
    )
    assert list(map(kept_runs.result_of, kept)) == list(map(messages.decode, no_nulls))


def test_a_question_that_fails_costs_nothing_else(db):
    with opened(locate(db)) as clerk:
        with pytest.raises(UnusableError, match="nothing"):
            clerk.ask(lambda: Run.filter(nothing=1)).result()
        keep(clerk, clear("one"))
        assert clerk.ask(lambda: Run.all().count()).result() == 1


def test_a_full_backlog_keeps_the_oldest_and_counts_the_rest(tmp_path, caplog):
    path = tmp_path / "clears.db"
    with opened(path) as clerk, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        for number in [*range(MAX_BACKLOG + 7), 0]:
            keep(clerk, clear(str(number)))
    assert run_ids(path) == [str(number) for number in range(MAX_BACKLOG)]
    lost = [record.args[-1] for record in caplog.records if "lost" in record.msg]
    assert sum(lost) == 7


def test_a_migration_that_fails_at_its_last_write_leaves_nothing_half_done(tmp_path):
    path = tmp_path / "clears.db"
    query(path, "CREATE TABLE tortoise_migrations (id, app, name, applied_at)")
    fail = "BEFORE INSERT ON tortoise_migrations BEGIN SELECT RAISE(ABORT, 'power cut'); END"
    query(path, f"CREATE TRIGGER fail {fail}")
    with pytest.raises(UnusableError, match="power cut"):
        opened(path)
    query(path, "DROP TRIGGER fail")
    with opened(path) as clerk:
        keep(clerk, clear("one"))
    assert run_ids(path) == ["one"]


def test_the_migrations_build_what_the_models_describe():
    async def missing_migrations():
        async with TortoiseContext() as context:
            await context.init({"connections": {"default": "sqlite://:memory:"}, "apps": APPS})
            return await MigrationAutodetector(context.apps, APPS).changes()

    assert [writer.as_string() for writer in asyncio.run(missing_migrations())] == []
