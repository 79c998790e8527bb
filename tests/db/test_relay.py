"""`bumsrush-relay --db`, as its operator meets it."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import psutil
import pytest

from tests.db.callers import honest
from tests.db.commands import (
    COMMANDS,
    PATIENCE_S,
    RELAY,
    VERSION_1,
    Relay,
    clear,
    query,
    refusal,
    run_ids,
    runs,
    wait_until,
)
from tests.sample_levels import rect, yard


@pytest.fixture
def path(tmp_path):
    return tmp_path / "clears.db"


def fill_disk(relay):
    """From now on the kernel fails the relay's every write to a file. Returns the cure."""
    process = psutil.Process(relay.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    return lambda: process.rlimit(psutil.RLIMIT_FSIZE, limits)


def test_a_bots_clear_is_kept_with_its_time(tmp_path):
    level, path = tmp_path / "yard.json", tmp_path / "ōur clears #1.db"
    level.write_text(json.dumps(yard(goal={"shape": rect(100, 850, 200, 150), "requires": "all"})))
    began = datetime.now(UTC)
    with Relay("--db", f"sqlite://{path.name}", cwd=tmp_path) as relay:
        words = ["bot", "--create", relay.url, "--bind", "127.0.0.1", "--level", level]
        with subprocess.Popen([COMMANDS / "bumsrush", *words], stdout=subprocess.DEVNULL) as bot:
            try:
                wait_until(lambda: runs(path))
            finally:
                bot.terminate()
        relay.stop()
    (row,) = runs(path)
    assert (row["level_id"], row["player_count"], row["seats"]) == ("yard", 1, "[0]")
    assert began < datetime.fromisoformat(row["reported_at"]) < datetime.now(UTC)


def test_a_run_counts_once_across_rooms_kills_and_restarts(path):
    with Relay("--db", path) as relay:
        relay.report(clear("one"), clear("one"))
        relay.report(clear("one", ticks=1), clear("two"))
        wait_until(lambda: "two" in run_ids(path))
        before = runs(path)
    with Relay("--db", path) as relay:
        relay.report(clear("two", ticks=1), clear("three"), clear("one", ticks=1))
        relay.stop()
    assert run_ids(path) == ["one", "two", "three"]
    assert runs(path)[:2] == before
    assert {row["ticks"] for row in before} == {600}
    assert [file.name for file in path.parent.iterdir()] == [path.name]


def test_relays_that_start_together_share_one_new_file(path):
    with ExitStack() as running:
        relays = [running.push(Relay("--db", path)) for _ in range(3)]
        for number, relay in enumerate(relays):
            relay.__enter__().report(clear("shared"), clear(str(number)))
        for relay in relays:
            relay.stop()
    assert sorted(run_ids(path)) == ["0", "1", "2", "shared"]


def test_a_full_disk_is_logged_and_retried_while_rooms_carry_on(path):
    with Relay("--db", path) as relay:
        make_room = fill_disk(relay)
        relay.report(clear("one"))
        wait_until(lambda: relay.said("cannot write") >= 2)
        relay.report(clear("two"))
        freed = datetime.now(UTC)
        make_room()
        wait_until(lambda: relay.said("again"))
        assert run_ids(path) == ["one", "two"]
        assert all(datetime.fromisoformat(row["reported_at"]) < freed for row in runs(path))


def test_ctrl_c_writes_what_is_waiting(path):
    with Relay("--db", path) as relay:
        make_room = fill_disk(relay)
        relay.report(*(clear(str(number)) for number in range(50)))
        wait_until(lambda: relay.said("cannot write") >= 2)
        make_room()
        relay.stop()
    assert len(runs(path)) == 50


def test_ctrl_c_on_a_disk_that_still_fails_says_what_was_lost(path):
    with Relay("--db", path) as relay:
        fill_disk(relay)
        relay.report(clear("one"), clear("two"))
        relay.stop()
    assert relay.said("cannot be written: 2") == 1
    assert runs(path) == []


def test_the_version_1_database_opens_with_its_rows_and_indexes_whole(path):
    shutil.copy(VERSION_1, path)
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index'"
    old_rows, old_indexes = runs(path), query(path, indexes)
    assert [row["level_id"] for row in old_rows] == ["w1-01", "w1-02", "Zoë's 庭"]
    with Relay("--db", path) as relay:
        relay.report(clear(old_rows[0]["run_id"]), clear("new"))
        relay.stop()
    *kept, added = runs(path)
    assert all(old.items() <= now.items() for old, now in zip(old_rows, kept, strict=True))
    assert all(index in query(path, indexes) for index in old_indexes)
    assert added["run_id"] == "new"
    assert runs(path.with_name("clears.db.v1.bak")) == old_rows


def scribble(path):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


NEWER = "INSERT INTO tortoise_migrations VALUES (99, 'bumsrush', '9999_later', '2100-01-01')"
FAULTS = {
    "one byte": (lambda path: path.write_text("\n"), "not a database"),
    "text": (lambda path: path.write_text("milk, eggs\n" * 500), "not a database"),
    "cut short": (lambda path: os.truncate(path, 6000), "malformed"),
    "bad page": (scribble, "malformed"),
    "newer": (lambda path: query(path, NEWER), "newer version"),
    "foreign": (lambda path: query(path, "DROP TABLE tortoise_migrations"), "another program"),
}


@pytest.mark.parametrize(("spoil", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, spoil, cause):
    shutil.copy(VERSION_1, path)
    spoil(path)
    before = path.read_bytes()
    line = refusal(path)
    assert str(path) in line
    assert cause in line
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("mysql://ann:hunter2@127.0.0.1/clears", "mysql:// databases are not supported"),
        ("missing/clears.db", "there is no folder"),
        (".", "it is a folder"),
        ("pipe", "not an ordinary file"),
        ("x" * 300, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_place_that_cannot_be_used_is_refused_and_nothing_is_made(tmp_path, typed, cause):
    os.mkfifo(tmp_path / "pipe")
    line = refusal(typed, cwd=tmp_path)
    assert cause in line
    assert "hunter2" not in line
    assert [file.name for file in tmp_path.iterdir()] == ["pipe"]


def test_a_file_that_stays_locked_is_refused(path):
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path, PATIENCE_S)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in refusal(path)


def test_without_db_it_keeps_a_file_in_the_data_folder_and_lists_what_it_doubts(home):
    with Relay() as relay:
        relay.report(honest("fair"), clear("\x1b[2Jodd"))
        relay.stop()
    assert run_ids(home / "relay.db") == ["fair", "\x1b[2Jodd"]
    listed = subprocess.run(
        [*RELAY, "--unranked"], capture_output=True, text=True, check=True
    ).stdout
    assert "\x1b" not in listed
    assert (
        json.loads(listed).items()
        >= {
            "runId": "\x1b[2Jodd",
            "ticks": 600,
            "why": "it is not one of the game's levels",
        }.items()
    )


def test_a_damaged_file_in_the_data_folder_is_left_alone_and_stops_no_room(home):
    home.mkdir()
    (home / "relay.db").write_text("milk, eggs")
    with Relay() as relay:
        wait_until(lambda: relay.said(f"cannot use {home / 'relay.db'}"))
        relay.report(clear("one"))
    assert (home / "relay.db").read_text() == "milk, eggs"


def test_a_games_own_relay_loads_no_database_until_there_is_a_clear(home):
    profiled = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with Relay("--spawned", env=profiled, stdin=subprocess.PIPE) as relay:
        relay.report()
        assert relay.said("relay.directory")
        assert not relay.said("tortoise")
        relay.report(clear("one"))
        wait_until(lambda: relay.said("db.runs"))
        relay.process.stdin.close()
        relay.process.wait(PATIENCE_S)
    assert run_ids(home / "relay.db") == ["one"]
