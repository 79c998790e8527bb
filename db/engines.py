"""What opening a database takes on SQLite, and on PostgreSQL."""

import importlib.util
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.backends.base.config_generator import expand_db_url
from tortoise.migrations.recorder import MigrationRecorder
from tortoise.migrations.schema_editor import AsyncpgSchemaEditor, SqliteSchemaEditor
from tortoise.transactions import in_transaction

from db.errors import ForeignError, UnusableError
from db.location import Server

LEDGER = "tortoise_migrations"
LOCK_WAIT_S = 5.0  # for another process to finish writing; sqlite3's default, which Tortoise keeps
LOCK_POLL_S = 0.02
SMALLEST_PAGE_BYTES = 512  # SQLite would take a file of one byte as empty, and overwrite it
SERVER_WAIT_S = 10.0  # to connect
STATEMENT_WAIT_S = 120.0  # enough to back up a table of millions
MIGRATION_LOCK = 0x62756D73  # any number, so long as every relay takes the same

# Is given the names of the tables, and of the migrations that have been applied.
Vetting = Callable[[set[str], set[tuple[str, str]]], None]


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path

    def settings(self) -> dict[str, Any]:
        # Not as a URL, in which Tortoise would give a meaning to a path's ? and #.
        return {"engine": "tortoise.backends.sqlite", "credentials": {"file_path": str(self._path)}}

    def prepare(self, vet: Vetting) -> None:
        """It only reads until it has vetted the file, so one that is refused is left as it was."""
        path = self._path
        if not path.parent.is_dir():
            raise UnusableError(f"there is no folder {path.parent}")
        if not path.exists():
            path.touch(0o600)  # it will hold secrets
        if not path.is_file():
            raise UnusableError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if 0 < path.stat().st_size < SMALLEST_PAGE_BYTES:
            raise ForeignError("file is not a database")
        with closing(sqlite3.connect(path, LOCK_WAIT_S, isolation_level=None)) as file:
            try:
                self._vet(file, vet)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise ForeignError(error) from None
                raise
            self._start_write_ahead_log(file)

    async def start_ledger(self, connection: BaseDBAsyncClient, vet: Vetting) -> None:
        editor = SqliteSchemaEditor(connection, atomic=False)
        await MigrationRecorder(connection).ensure_schema(editor)

    async def lock(self, transaction: BaseDBAsyncClient) -> None:
        """A transaction that has written holds the whole file already."""

    async def back_up(self, transaction: BaseDBAsyncClient, version: str) -> None:
        kept = self._path.with_name(f"{self._path.name}.{version}.bak")
        draft = kept.with_suffix(".part")
        try:
            draft.write_bytes(b"")
            shutil.copymode(self._path, draft)
            with closing(sqlite3.connect(self._path)) as file:
                file.execute("VACUUM INTO ?", [str(draft)])
            draft.replace(kept)
        finally:
            draft.unlink(missing_ok=True)

    @staticmethod
    def _vet(file: sqlite3.Connection, vet: Vetting) -> None:
        if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ForeignError("database disk image is malformed")  # as SQLite says when it raises
        file.execute("BEGIN")  # or another process might migrate between the two questions
        tables = {it for (it,) in file.execute("SELECT name FROM sqlite_master WHERE type='table'")}
        steps = set(file.execute(f"SELECT app, name FROM {LEDGER}")) if LEDGER in tables else set()
        file.execute("END")
        vet(tables, steps)

    @staticmethod
    def _start_write_ahead_log(file: sqlite3.Connection) -> None:
        """Tortoise would, but here SQLite fails at once if another process is doing the same."""
        deadline = time.monotonic() + LOCK_WAIT_S
        while True:
            try:
                file.execute("PRAGMA journal_mode=WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(LOCK_POLL_S)


class Postgres:
    def __init__(self, server: Server) -> None:
        self._server = server

    def settings(self) -> dict[str, Any]:
        settings = expand_db_url(self._server.url)
        patience = {"timeout": SERVER_WAIT_S, "command_timeout": STATEMENT_WAIT_S}
        pool = {"minsize": 0, "maxsize": 1}  # with a floor, it would retry and log by itself
        credentials = settings["credentials"] | patience | pool | {"reset": _leave_as_it_is}
        return settings | {"credentials": credentials}

    def prepare(self, vet: Vetting) -> None:
        if not importlib.util.find_spec("asyncpg"):
            raise UnusableError("PostgreSQL needs asyncpg: install bumsrush[postgres]")

    async def start_ledger(self, connection: BaseDBAsyncClient, vet: Vetting) -> None:
        async with in_transaction() as transaction:
            await self.lock(transaction)
            tables = await self._tables(transaction)
            steps = (
                await MigrationRecorder(transaction).applied_migrations()
                if LEDGER in tables
                else []
            )
            vet(tables, {(it.app_label, it.name) for it in steps})
            editor = AsyncpgSchemaEditor(transaction, atomic=False)
            await MigrationRecorder(transaction).ensure_schema(editor)

    async def lock(self, transaction: BaseDBAsyncClient) -> None:
        await transaction.execute_query(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")

    async def back_up(self, transaction: BaseDBAsyncClient, version: str) -> None:
        schema = f"bumsrush_{version}_{time.strftime('%Y%m%d%H%M%S', time.gmtime())}"
        await transaction.execute_script(f"CREATE SCHEMA {schema}")
        for table in await self._tables(transaction):
            await transaction.execute_script(f"CREATE TABLE {schema}.{table} AS TABLE {table}")

    @staticmethod
    async def _tables(transaction: BaseDBAsyncClient) -> set[str]:
        ours = "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema()"
        return {row["quote_ident"] for row in await transaction.execute_query_dict(ours)}


async def _leave_as_it_is(connection: object) -> None:
    """asyncpg's own reset is a round trip after each query, and we set nothing on a session."""


Engine = Sqlite | Postgres
