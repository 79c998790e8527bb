"""Kills a writer in mid-write, again and again, and prints the id of each run it acknowledged.

python -m tests.db.victim saves|DATABASE KILLS

Each writer is a fork of this process, which saves it most of a second of imports.
"""

import itertools
import os
import random
import signal
import sys
import time
from functools import partial

from client.profiles.register import Register
from db import opening, saves  # noqa: F401 (before any fork)
from protocol.progress import Counts
from tests.db.callers import Caller, honest, office

SECRET = "ab" * 32


def write_saves(ids):
    register = Register()
    assert not register.notices, register.notices

    async def keep(id_):
        await saves.change(SECRET, lambda it: it.counted("here", Counts(deaths=1)))
        await saves.earn(SECRET, honest(id_), 0, saves.Whereabouts(), False)

    for id_ in ids:
        register.save(partial(keep, id_)).result()
        yield id_


def write_claims(db, ids):
    with office(db) as desk:
        ann = Caller(desk, secret=SECRET)
        for id_ in ids:
            assert ann.claim(honest(id_)) == ""
            yield id_


def main(db, kills):
    luck, writer = random.Random(0), write_saves if db == "saves" else partial(write_claims, db)
    from relay import plausibility

    plausibility.key_of(honest("").level_id)
    for life in range(int(kills)):
        reading, writing = os.pipe()
        if (pid := os.fork()) == 0:
            for id_ in writer(f"{life}-{number}" for number in itertools.count()):
                os.write(writing, f"{id_}\n".encode())
        os.close(writing)
        with os.fdopen(reading) as told:
            first = told.readline()
            time.sleep(luck.uniform(0, 0.02))
            os.kill(pid, signal.SIGKILL)
            assert os.waitpid(pid, 0)[1] == signal.SIGKILL
            print(first + told.read(), end="", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
