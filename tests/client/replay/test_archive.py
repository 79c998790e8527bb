"""Which replays are kept, which is the best, and what a bad disk does."""

import errno
import shutil
from pathlib import Path

import pytest

from client.replay import file
from client.replay.archive import Archive
from client.replay.file import ReplayError
from client.replay.recorder import Recorder
from levels.records import record_key
from tests.client.replay.rig import FIXTURE, record, stroll
from tests.sample_levels import level, rect


def test_a_best_run_is_ours_whole_and_of_that_content_and_that_many_players():
    edited = level(goal={"shape": rect(2000, 880, 150, 120), "requires": "all"})
    record(stroll(300), cleared=True)
    solo = record(stroll(290), level(name="Renamed"), cleared=True)
    record(stroll(295), cleared=True)
    pair, other = record(stroll(50, 2), cleared=True), record(stroll(40), edited, cleared=True)
    record(stroll(30))
    record(stroll(30), cleared=True, seated=False)
    record(stroll(250)[200:], cleared=True)
    shutil.copy(FIXTURE, solo.parent)
    key = record_key(level())
    bests = {key: each.path for key, each in Archive().bests().items()}
    assert bests == {(key, 1): solo, (key, 2): pair, (record_key(edited), 1): other}


def test_the_oldest_make_way_but_no_best_no_live_one_and_nothing_of_the_players(tmp_path):
    best = record(stroll(60), cleared=True)
    folder = best.parent
    renamed = record(stroll(60)).rename(folder / "keep me.bumsreplay")
    live = record(stroll(90))
    live.write_bytes(live.read_bytes()[:-30])
    elsewhere = Archive()
    elsewhere.folder = tmp_path / "a friend's"
    given = Path(shutil.copy(record(stroll(60), recorder=Recorder(elsewhere)), folder))
    (junk := folder / "20200101-000000-yard-abcdef.bumsreplay").write_text("mine")
    old = [record(stroll(60)) for _ in range(4)]
    room = sum(path.stat().st_size for path in [best, live, *old[1:]]) + 200
    newest = record(stroll(60), recorder=Recorder(Archive(room)))
    spared = {best, renamed, live, given, junk}
    assert set(folder.glob("*.bumsreplay")) == {*spared, *old[2:], newest}
    newest = record(stroll(60), recorder=Recorder(Archive(0)))
    assert set(folder.glob("*.bumsreplay")) == {*spared, newest}


def test_a_folder_that_cannot_be_written_is_told_of_once(home, caplog):
    home.write_text("a file, where the folder should be")
    with pytest.raises(ReplayError, match=r"not recorded \(Not a directory\)"):
        record(stroll(300))
    assert len(caplog.records) == 1
    assert Archive().replays() == []


def test_a_disk_that_fills_leaves_what_was_written_playable(monkeypatch):
    real, appends = Path.open, iter(range(2))

    def filling(path, mode="r", *more, **options):
        if mode == "r+b" and next(appends, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", filling)
    replay = file.read(record(stroll(600), cleared=True))
    assert (replay.film.length, replay.ending, Archive().bests()) == (179, None, {})
