"""Opens a database for Tortoise: checks it, backs it up, and brings it up to this version."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.context import TortoiseContext
from tortoise.migrations.executor import MigrationExecutor
from tortoise.migrations.recorder import MigrationRecorder
from tortoise.transactions import in_transaction

from db import migrations
from db.engines import LEDGER, Engine, Postgres, Sqlite
from db.errors import ForeignError
from db.location import Place, Server

APP = "bumsrush"  # stored beside the name of each applied migration
APPS: dict[str, Any] = {APP: {"models": ["db.models"], "migrations": migrations.__name__}}
STEPS = frozenset((APP, step.name) for step in pkgutil.iter_modules(migrations.__path__))


@asynccontextmanager
async def opened(place: Place) -> AsyncIterator[None]:
    """The models work inside this. It blocks, so it needs a thread to itself."""
    engine = Postgres(place) if isinstance(place, Server) else Sqlite(place)
    engine.prepare(_check_history)
    async with TortoiseContext() as context:
        name = type(engine).__name__  # by which Tortoise caches its SQL, for the whole process
        apps = {APP: APPS[APP] | {"default_connection": name}}
        await context.init({"connections": {name: engine.settings()}, "apps": apps})
        connection = context.db()
        # If a query has to connect and cannot, it keeps a lock, and the next one waits for ever.
        await connection.create_connection(with_db=True)
        await _migrate(engine, connection, apps)
        yield


@asynccontextmanager
async def writing() -> AsyncIterator[BaseDBAsyncClient]:
    """A transaction. On SQLite, one that read first would fail if another process then wrote."""
    async with in_transaction() as transaction:
        await transaction.execute_query(f"DELETE FROM {LEDGER} WHERE 0 = 1")
        yield transaction


def _check_history(tables: set[str], applied: set[tuple[str, str]]) -> None:
    if tables - {LEDGER, "sqlite_sequence"} and not any(app == APP for app, _ in applied):
        raise ForeignError("it is another program's database")
    if applied - STEPS:
        raise ForeignError("it is from a newer version of Bum's Rush")


class _ExistingLedger(MigrationRecorder):
    async def ensure_schema(self, schema_editor: object) -> None:
        """Tortoise's own would commit the transaction in progress."""


async def _migrate(engine: Engine, connection: BaseDBAsyncClient, apps: dict[str, Any]) -> None:
    """In one transaction.

    Tortoise's `migrate` commits a step and then records it. A kill between the two, or a second
    process, would leave a step that can neither be skipped nor run again.
    """
    await engine.start_ledger(connection, _check_history)
    async with writing() as transaction:
        await engine.lock(transaction)
        executor = MigrationExecutor(transaction, apps)
        executor.recorder = _ExistingLedger(transaction)
        applied = {(it.app_label, it.name) for it in await executor.recorder.applied_migrations()}
        if applied != STEPS:
            if applied:
                await engine.back_up(transaction, f"v{len(applied)}")
            await executor.migrate(direction="forward")
