"""Profiles on a real disk: two windows, a bad disk, a bad file, and moving them."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from client.profiles.register import Register
from client.profiles.sofa import Sofa
from client.settings import SettingsFile
from protocol.assists import Assists
from protocol.outfits import Outfit
from protocol.progress import Counts, Progress
from tests.db.commands import COMMANDS, query, wait_until
from tests.db.test_relay import FAULTS

HERE = Path(__file__).parent


@contextmanager
def window():
    with closing(Register()) as register:
        yield register


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def parcel(name):
    return Progress(parcels=frozenset([name]))


def until(register, condition):
    wait_until(lambda: register.poll(reread=True) or condition())


def profiles(*words, status=0):
    done = subprocess.run(
        [COMMANDS / "bumsrush", "profiles", *words], capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return (done.stderr if status else done.stdout).splitlines()


@pytest.fixture
def saved(home):
    with window() as register:
        zoe = register.create(" Zoë\n庭 ")
        register.absorb(zoe, parcel("crab"))
        register.count(zoe, Counts(deaths=3))
        register.wear(zoe, Outfit(gloves="claw"))
    return zoe


def test_a_profile_is_there_next_time_in_a_file_that_only_its_owner_reads(saved, home):
    with window() as register:
        (zoe,) = register.everyone
    assert (zoe.name, zoe.outfit.gloves, zoe.progress) == ("Zoë 庭", "claw", saved.progress)
    assert (home / "saves.db").stat().st_mode & 0o077 == 0


def test_two_windows_lose_nothing_of_each_others(saved):
    with window() as one, window() as two:
        for number in range(20):
            for register, mark in ((one, "a"), (two, "b")):
                register.count(register.everyone[0], Counts(deaths=1))
                register.absorb(register.everyone[0], parcel(f"{mark}{number}"))
        two.create("Bo")
        for register in (one, two):
            zoe = register.everyone[0]
            until(
                register,
                lambda zoe=zoe: (zoe.career.totals.deaths, len(zoe.progress.parcels)) == (43, 41),
            )
            assert register.notices == []
        until(one, lambda: len(one.everyone) == 2)


def test_a_full_disk_is_told_of_and_what_waited_is_written_once_there_is_room(saved, home):
    with window() as register:
        with full_disk():
            register.absorb(zoe := register.everyone[0], parcel("anchor"))
            register.count(zoe, Counts(deaths=1))
            until(register, lambda: register.notices)
        assert f"{home / 'saves.db'} cannot be saved" in register.notices.pop()
        assert zoe.progress.parcels == {"crab", "anchor"}
        until(register, lambda: register.notices)
        assert register.notices == ["Your progress is being saved again."]
    with window() as register:
        assert register.everyone[0].progress == zoe.progress
        assert zoe.career.totals.deaths == 4


def test_a_disk_that_cannot_be_written_from_the_start_still_shows_the_old_progress(saved, home):
    before = (home / "saves.db").read_bytes()
    with full_disk(), window() as register:
        (zoe,) = register.everyone
        assert zoe.progress == saved.progress
        register.absorb(zoe, parcel("anchor"))
    (notice,) = register.notices
    assert f"{home / 'saves.db'} cannot be saved" in notice
    assert (home / "saves.db").read_bytes() == before


def test_a_file_that_another_window_keeps_locked_still_shows_what_that_one_saved(home):
    with window() as first:
        first.create("Ann")
        wait_until(lambda: query(home / "saves.db", "SELECT * FROM own"))
        with closing(sqlite3.connect(home / "saves.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with window() as second:
                assert [it.name for it in second.everyone] == ["Ann"]
                assert "locked" in second.notices[0]


def test_a_locked_file_holds_up_no_call(saved, home):
    with window() as register, closing(sqlite3.connect(home / "saves.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        register.absorb(zoe := register.everyone[0], parcel("anchor"))
        register.poll(reread=True)
        assert "anchor" in zoe.progress.parcels
        assert "anchor" not in other.execute("SELECT progress FROM own").fetchone()[0]
    assert "anchor" in query(home / "saves.db", "SELECT progress FROM own")[0]["progress"]


@pytest.mark.parametrize(("spoil", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_bad_file_is_named_and_left_alone_while_play_goes_on(saved, home, spoil, cause):
    spoil(path := home / "saves.db")
    before = path.read_bytes()
    with window() as register:
        register.absorb(lead := Sofa(register, SettingsFile()).lead, parcel("anchor"))
        register.poll(reread=True)
        assert lead.progress.parcels == {"anchor"}
    (notice,) = register.notices
    assert all(words in notice for words in (str(path), cause, "left as it is"))
    assert path.read_bytes() == before


def test_a_damaged_profile_costs_no_other_and_an_export_brings_it_back(saved, home, tmp_path):
    profiles("export", backup := tmp_path / "backup.bumsprofiles")
    with window() as register:
        register.create("Bo")
    with closing(sqlite3.connect(path := home / "saves.db")) as file, file:
        file.execute("UPDATE own SET progress = '{torn' WHERE secret = ?", [saved.secret])
    with window() as register:
        register.poll(reread=True)
        assert [it.name for it in register.everyone] == ["Bo"]
    (notice,) = register.notices
    assert all(words in notice for words in (str(path), "damaged", "left as it is"))
    profiles("import", backup)
    with window() as register:
        assert [it.name for it in register.everyone] == ["Zoë 庭", "Bo"]
        assert (register.everyone[0].progress, register.notices) == (saved.progress, [])
    assert query(path, "SELECT 1 FROM own WHERE progress = '{torn'")


def test_a_profile_that_is_put_away_keeps_everything(saved):
    with window() as register:
        register.retire(register.everyone[0])
    with window() as register:
        assert register.everyone == []
        register.retire(register.retired[0], False)
        assert register.everyone[0].progress == saved.progress


def test_each_place_keeps_its_profile_and_settings_follow_the_profile(saved):
    sticky = Assists(sticky_grip=True)
    with window() as register:
        sofa = Sofa(register, file := SettingsFile())
        sofa.follow([0, 1])
        zoe, visitor = sofa.seated.values()
        assert (zoe.id, len(register.everyone)) == (saved.id, 2)
        file.values.assists["pad1"] = sticky
        file.toggle("rumble")
        sofa.remember_settings()
        sofa.sit(0, visitor)
        assert (file.values.rumble, file.values.assists) == (True, {"pad2": sticky})
    with window() as register:
        sofa = Sofa(register, file := SettingsFile())
        sofa.follow([0, 1])
        assert [it.id for it in sofa.seated.values()] == [visitor.id, zoe.id]
        sofa.sit(0, sofa.seated[1])
        assert (file.values.rumble, file.values.assists) == (False, {"pad1": sticky})


def test_an_export_moves_profiles_and_importing_twice_counts_nothing_twice(
    saved, tmp_path, monkeypatch
):
    file, line = tmp_path / "ōurs.bumsprofiles", "Zoë 庭: 0 levels, 0 objectives, 1 parcels"
    assert profiles("export", file, "--name", "zoë 庭") == [line]
    assert file.stat().st_mode & 0o077 == 0
    file.write_text(file.read_text().replace("\n", "\r\n"), "utf-8-sig")
    monkeypatch.setenv("BUMSRUSH_HOME", str(tmp_path / "laptop"))
    assert profiles("import", file) == [line]
    with window() as register:
        register.count(register.everyone[0], Counts(deaths=2))
    assert profiles("import", file) == profiles() == [line]
    with window() as register:
        (zoe,) = register.everyone
        assert (zoe.secret, zoe.career.totals.deaths) == (saved.secret, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("milk, eggs", "damaged, or is not"),
        ('{"format": "bumsrush-profiles", "version": 2, "profiles": 7}', "newer version"),
        ('{"format": "bumsrush-profiles", "version": 1, "profiles": [{"secret": "x"}]}', "secret"),
        ("[" * 100_000, "damaged"),
    ],
    ids=["text", "newer", "bad secret", "nested"],
)
def test_another_kind_of_file_is_neither_imported_nor_written_over(saved, tmp_path, text, cause):
    (file := tmp_path / "other").write_text(text)
    for verb in ("import", "export"):
        (line,) = profiles(verb, file, status=2)
        assert str(file) in line
        assert cause in line
    assert file.read_text() == text


def test_the_saves_and_the_export_of_this_format_open_whole(home):
    """Both fixtures are as released, and are never made again."""
    home.mkdir()
    shutil.copy(HERE / "saves-3.db", path := home / "saves.db")
    tables = [it["name"] for it in query(path, "SELECT name FROM sqlite_master WHERE type='table'")]
    old = {it: query(path, f"SELECT * FROM {it}") for it in tables if it != "sqlite_sequence"}
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index'"
    old_indexes = query(path, indexes)
    assert all(old.values())
    line = "Zoë 庭: 2 levels, 2 objectives, 1 parcels"
    assert profiles() == [line]
    for table, rows in old.items():
        now = query(path, f"SELECT * FROM {table}")
        assert all(any(row.items() <= it.items() for it in now) for row in rows), table
    assert all(index in query(path, indexes) for index in old_indexes)
    path.unlink()
    assert profiles("import", HERE / "version-1.bumsprofiles") == [line]
