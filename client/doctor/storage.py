"""Checks of the data folder, and of the settings and saves in it."""

import tempfile
from contextlib import closing

from client.doctor.finding import Finding, failure, ok
from client.profiles.register import Register
from client.settings import SettingsFile
from levels.files import data_folder


def check_folder() -> Finding:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
    except OSError as error:
        advice = "Free some space or mend its permissions, or set BUMSRUSH_HOME to another."
        return failure(f"{folder} cannot be written ({error.strerror}). {advice}")
    return ok(str(folder))


def check_settings() -> Finding:
    file = SettingsFile()
    if file.notices:
        return failure(f"{file.notices[0]} Move it away to start afresh.")
    return ok(str(file.path) if file.path.is_file() else "the defaults")


def check_saves() -> Finding:
    if not (data_folder() / "saves.db").is_file():
        return ok("none yet")
    with closing(Register()) as register:
        if register.notices:
            return failure(f"{register.notices[0]} Keep a copy of it before you try any repair.")
        count = len(register.everyone)
        return ok(f"{count} profile{'s' * (count != 1)} in {register.path}")
