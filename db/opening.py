"""Opens a database file for Tortoise: checks it, then brings it up to this version."""

import pkgutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.context import TortoiseContext
from tortoise.migrations.executor import MigrationExecutor
from tortoise.migrations.recorder import MigrationRecorder
from tortoise.migrations.schema_editor import SqliteSchemaEditor
from tortoise.transactions import in_transaction

from db import migrations
from db.errors import UnusableError

APP = "bumsrush"  # stored beside the name of each applied migration
APPS = {APP: {"models": ["db.models"], "migrations": migrations.__name__}}
LEDGER = "tortoise_migrations"
LOCK_WAIT_S = 5.0  # for another process to finish writing; sqlite3's default, which Tortoise keeps
LOCK_POLL_S = 0.02
SMALLEST_PAGE_BYTES = 512  # SQLite would take a file of one byte as empty, and overwrite it


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[None]:
    """The models work inside this. It blocks, so it needs a thread to itself."""
    _check_place(path)
    with closing(sqlite3.connect(path, LOCK_WAIT_S, isolation_level=None)) as file:
        _check_contents(file)
        _start_write_ahead_log(file)
    # Not as a URL, in which Tortoise would give a meaning to a path's ? and #.
    sqlite = {"engine": "tortoise.backends.sqlite", "credentials": {"file_path": str(path)}}
    async with TortoiseContext() as context:
        await context.init({"connections": {"default": sqlite}, "apps": APPS})
        connection = context.db()
        # If a query has to connect and cannot, it keeps a lock, and the next one waits for ever.
        await connection.create_connection(with_db=True)
        await _migrate(connection)
        yield


def _check_place(path: Path) -> None:
    if not path.parent.is_dir():
        raise UnusableError(f"there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise UnusableError("it is a folder" if path.is_dir() else "it is not an ordinary file")
    if path.exists() and 0 < path.stat().st_size < SMALLEST_PAGE_BYTES:
        raise UnusableError("file is not a database")


def _check_contents(file: sqlite3.Connection) -> None:
    """Only reads, so that a file which is refused is left as it was."""
    if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise UnusableError("database disk image is malformed")  # as SQLite says when it raises
    tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type='table'")}
    applied = set(file.execute(f"SELECT app, name FROM {LEDGER}")) if LEDGER in tables else set()
    if tables - {LEDGER, "sqlite_sequence"} and not any(app == APP for app, _ in applied):
        raise UnusableError("it is another program's database")
    if applied - {(APP, step.name) for step in pkgutil.iter_modules(migrations.__path__)}:
        raise UnusableError("it is from a newer version of Bum's Rush")


def _start_write_ahead_log(file: sqlite3.Connection) -> None:
    """Tortoise would do it, but here SQLite fails at once if another process is doing the same."""
    deadline = time.monotonic() + LOCK_WAIT_S
    while True:
        try:
            file.execute("PRAGMA journal_mode=WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(LOCK_POLL_S)


class _ExistingLedger(MigrationRecorder):
    async def ensure_schema(self, schema_editor: object) -> None:
        """Tortoise's own would commit the transaction in progress."""


async def _migrate(connection: BaseDBAsyncClient) -> None:
    """In one transaction.

    Tortoise's `migrate` commits a step and then records it. A kill between the two, or a second
    process, would leave a step that can neither be skipped nor run again.
    """
    await MigrationRecorder(connection).ensure_schema(SqliteSchemaEditor(connection, atomic=False))
    async with in_transaction() as transaction:
        # Writing first takes the file's lock, and shows at once whether it can be written.
        await transaction.execute_query(f"DELETE FROM {LEDGER} WHERE 0")
        executor = MigrationExecutor(transaction, APPS)
        executor.recorder = _ExistingLedger(transaction)
        await executor.migrate(direction="forward")
