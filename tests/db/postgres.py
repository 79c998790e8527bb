"""A real PostgreSQL, from Debian's package, on a free port of loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.db.commands import PATIENCE_S, wait_until

PASSWORD = "hunter2"


class Postgres:
    def __init__(self, folder):
        self._programs = max(Path("/usr/lib/postgresql").glob("*/bin/postgres")).parent
        self._folder, self._names = folder, itertools.count()
        self._as = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}  # never root
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._as["user"]:
            shutil.chown(folder, "postgres")
        options = ["-U", "ann", "--pwfile", "password", "-A", "scram-sha-256", "-E", "UTF8", "-N"]
        initdb = [self._programs / "initdb", "data", "--no-locale", *options]
        subprocess.run(initdb, check=True, capture_output=True, **self._as)

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self._process = subprocess.Popen(
            [self._programs / "postgres", *options], stderr=subprocess.DEVNULL, **self._as
        )
        ready = [self._programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.call(ready) == 0)

    def stop(self):
        self._process.send_signal(signal.SIGINT)  # without waiting for its clients
        self._process.wait(PATIENCE_S)

    def new_database(self):
        name = f"test{next(self._names)}"
        self.query(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def url(self, name):
        return f"postgres://ann:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def query(self, url, sql):
        psql = [self._programs / "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url, "-c", sql]
        return subprocess.run(psql, check=True, capture_output=True, text=True).stdout.splitlines()


@contextmanager
def running():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
