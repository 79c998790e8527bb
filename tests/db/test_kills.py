"""A process that does nothing but write is killed 50 times."""

import subprocess
import sys
from pathlib import Path

from db import saves
from db.models import Credit, Earned
from tests.db.callers import office
from tests.db.victim import SECRET

KILLS = 50


def acknowledged(db):
    command = [sys.executable, "-m", "tests.db.victim", db, str(KILLS)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    ids = set(done.stdout.split())
    assert len({it.partition("-")[0] for it in ids}) == KILLS
    return ids


def test_a_relay_loses_no_claim_that_it_acknowledged(db):
    ids = acknowledged(db)
    with office(db) as desk:
        assert ids <= set(desk.do(lambda: Credit.all().values_list("run__run_id", flat=True)))


def test_a_game_loses_no_clear_that_it_called_saved_and_keeps_no_half_of_one(home):
    ids = acknowledged("saves")
    with office(str(home / "saves.db")) as desk:
        kept = set(desk.do(lambda: Earned.all().values_list("run__run_id", flat=True)))
        assert ids <= kept
        assert desk.do(saves.everyone)[SECRET].progress.totals.deaths == len(kept)
