import shutil
import sys
import time

import numpy as np
import pytest

from client.audio import library
from tests.client.audio.desk import performed
from tests.e2e.driver import PATIENCE_S

NAME = "w3"
BROKEN_BAND = (sys.executable, "-c", "raise SystemExit(1)")


def is_right(loop):
    return np.array_equal(loop.samples, performed(NAME).samples)


def test_a_loop_is_cached_under_the_home_and_mended_if_damaged(home, monkeypatch):
    assert is_right(library.fetch(NAME))
    [path] = (home / "cache" / "music").iterdir()
    whole = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(library, "BAND", BROKEN_BAND)
        assert is_right(library.fetch(NAME))

    path.write_bytes(whole[:9000] + b"\x7f" * 100 + whole[9100:])
    outdated = path.with_name(f"{NAME}.0123.4567.wav")
    outdated.write_bytes(whole)
    assert is_right(library.fetch(NAME))
    assert path.read_bytes() == whole
    assert not outdated.exists()


def test_a_cache_that_cannot_be_written_still_gives_music(home):
    home.write_text("a file where the folder should be")
    shelf, deadline = library.Library(), time.monotonic() + PATIENCE_S
    while not (loop := shelf.find(NAME)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert is_right(loop)


@pytest.mark.parametrize("edited", [f"scores/{NAME}", "instruments", "drums"])
def test_the_digest_follows_the_score_and_the_instruments(edited, tmp_path, monkeypatch):
    before = library.digest(NAME)
    shutil.copytree(library.FOLDER, tmp_path / "sounds")
    monkeypatch.setattr(library, "FOLDER", tmp_path / "sounds")
    assert library.digest(NAME) == before
    with (library.FOLDER / f"{edited}.toml").open("a") as file:
        file.write("\n")
    assert library.digest(NAME) != before
