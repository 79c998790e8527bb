"""What the party board asks of each kind of database, and the way there from earlier versions."""

from datetime import UTC, datetime, timedelta
from functools import partialmethod

import pytest
from tortoise.migrations.executor import MigrationExecutor, MigrationTarget

from db import tonight
from db.location import locate
from db.models import Finish, Run
from db.opening import APP, STEPS, writing
from tests.db import matches
from tests.db.callers import Caller, honest, office
from tests.db.test_store import opened

NOW = datetime.now(UTC)
EARLIER = sorted(name for _, name in STEPS)[:-1]


def finish(desk, result, names, hours_ago=0.0):
    desk.do(desk.desk.keep, result, NOW - timedelta(hours=hours_ago), None, names)


def times(desk):
    return [(it.level_id, it.ticks, it.party) for it in desk.do(tonight.best_times, NOW, 10)]


def test_each_board_shows_its_best_of_the_last_twelve_hours(db):
    with office(db) as desk:
        finish(desk, honest("yesterday", 2000), {0: "Old"}, hours_ago=13)
        finish(desk, honest("best", 3000), {0: "Ann", 1: "Sat out"}, hours_ago=11)
        finish(desk, honest("other", 4000, "w1-02"), {0: "Bo"})
        finish(desk, honest("pair", 5000, seats=(2, 0)), {0: "Ann", 2: "Cy"})
        finish(desk, honest("equal", 3000), {0: "Late"})
        finish(desk, honest("best", 2500), {0: "Twice"})
        finish(desk, honest("impossible", 1), {0: "Cheat"})
        assert times(desk) == [
            ("w1-01", 3000, [(0, "Ann")]),
            ("w1-01", 5000, [(0, "Ann"), (2, "Cy")]),
            ("w1-02", 4000, [(0, "Bo")]),
        ]
        assert desk.do(lambda: Finish.all().count()) == 4


def test_a_clear_from_a_room_that_has_moved_takes_its_names_from_claims(db):
    with office(db) as desk:
        finish(desk, result := honest("moved"), {})
        assert times(desk) == [("w1-01", 3000, [])]
        Caller(desk, "Ann").claim(result)
        assert times(desk) == [("w1-01", 3000, [(None, "Ann")])]


def test_wins_are_tallied_by_name(db):
    with office(db) as desk:
        for people, rounds in ((2, "11111"), (3, "11111"), (2, "00000")):
            matches.keep(desk, matches.after(matches.begun(people, ranked=False), rounds))
        assert desk.do(tonight.tallies, NOW, 9) == [("P1", 2, 3), ("P0", 1, 3), ("P2", 0, 1)]
        assert desk.do(tonight.tallies, NOW + timedelta(days=1), 9) == []


@pytest.mark.parametrize("version", EARLIER)
def test_each_earlier_version_keeps_its_runs_and_takes_tonights(db, version, monkeypatch):
    async def add_a_run():
        columns = "run_id, level_id, player_count, ticks, deaths, objectives, seats, reported_at"
        values = "'old', 'w1-01', 1, 600, 0, '[]', '[0]', '2026-01-01 00:00:00+00:00'"
        async with writing() as transaction:
            await transaction.execute_query(f"INSERT INTO run ({columns}) VALUES ({values})")

    so_far = partialmethod(MigrationExecutor.migrate, [MigrationTarget(APP, version)])
    with monkeypatch.context() as patch:
        patch.setattr(MigrationExecutor, "migrate", so_far)
        with opened(locate(db)) as clerk:
            clerk.ask(add_a_run).result()
            assert "finish" in str(clerk.ask(lambda: Finish.all().count()).exception())
    with office(db) as desk:
        finish(desk, honest("new"), {0: "Ann"})
        assert times(desk) == [("w1-01", 3000, [(0, "Ann")])]
        kept = desk.do(lambda: Run.all().order_by("id").values_list("run_id", "ticks"))
    assert kept == [("old", 600), ("new", 3000)]
