"""Settings survive a restart, and no state of the disk stops play or loses a file."""

import errno
import os

import orjson
import pytest

from client.settings import VERSION, Settings, SettingsFile


def write(home, content):
    home.mkdir()
    path = home / "settings.json"
    path.write_bytes(content)
    return path


def test_a_first_launch_has_the_defaults_and_writes_nothing(home):
    file = SettingsFile()
    assert file.values == Settings(
        mouse_aim=False, toggle_grip=False, rumble=True, fullscreen=False
    )
    assert file.notices == []
    assert not home.exists()


def test_settings_come_back_from_a_folder_with_a_non_ascii_name(home):
    file = SettingsFile()
    file.values.mouse_aim, file.values.rumble = True, False
    file.save()
    assert not home.name.isascii()
    assert SettingsFile().values == Settings(mouse_aim=True, rumble=False)
    assert [path.name for path in home.iterdir()] == ["settings.json"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "damaged"),
        (b'{"version": 1, "sett', "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "damaged"),
        (b'{"settings": {}}', "damaged"),
        (b'{"version": 1, "settings": {"rumble": "yes"}}', "damaged"),
        (b'{"version": 99, "settings": {"rumble": 0.5}}', "newer version"),
        (b'{"version": 99, "settings": ["another shape"]}', "newer version"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(home, content, complaint):
    path = write(home, content)
    file = SettingsFile()
    assert file.values == Settings()
    file.values.fullscreen = True
    file.save()
    [notice] = file.notices
    assert str(path) in notice
    assert complaint in notice
    assert "left as it is" in notice
    assert path.read_bytes() == content


def test_a_file_that_cannot_be_read_is_named(home):
    (home / "settings.json").mkdir(parents=True)
    [notice] = SettingsFile().notices
    assert "cannot be read" in notice


def test_a_setting_from_a_later_release_is_kept(home):
    path = write(home, orjson.dumps({"version": VERSION, "settings": {"volume": 3}}))
    file = SettingsFile()
    file.save()
    assert file.notices == []
    assert orjson.loads(path.read_bytes())["settings"]["volume"] == 3


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_full_or_read_only_disk_keeps_the_old_file_and_tells_once(home, monkeypatch, call, code):
    file = SettingsFile()
    file.save()
    before = file.path.read_bytes()

    def refuse(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    file.values.toggle_grip = True
    with monkeypatch.context() as disk:
        disk.setattr(os, call, refuse)
        file.save()
        file.save()
    [notice] = file.notices
    assert str(file.path) in notice
    assert os.strerror(code) in notice
    assert file.values.toggle_grip
    assert file.path.read_bytes() == before
    assert list(home.iterdir()) == [file.path]

    file.save()
    assert SettingsFile().values.toggle_grip


def test_a_file_in_the_data_folders_place_does_not_stop_play(home):
    home.write_text("in the way")
    file = SettingsFile()
    file.save()
    assert "cannot be saved" in file.notices[0]


def test_an_override_for_one_launch_is_not_saved_with_other_changes():
    SettingsFile().toggle("fullscreen")
    file = SettingsFile()
    file.override("fullscreen", False)
    file.toggle("rumble")
    assert not file.values.fullscreen
    assert SettingsFile().values == Settings(fullscreen=True, rumble=False)
