"""Finds each loop in the cache, or has the band play it in a process of low priority."""

import hashlib
import io
import logging
import os
import queue
import subprocess
import sys
import threading
import wave
import zlib
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import numpy as np
import platformdirs

from client.audio.catalogue import FOLDER, music_names
from client.audio.jukebox import Loop
from client.audio.score import score
from client.audio.waves import RATE
from levels.files import replace_whole

BAND = (sys.executable, "-P", "-m", "client.audio.band")
SYNTH = ("band", "foley", "instruments", "notation", "score", "waves")
KEPT = 3  # loops in memory, at about 5 MB each

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    if home := os.environ.get("BUMSRUSH_HOME"):
        return Path(home) / "cache" / "music"
    return platformdirs.user_cache_path("bumsrush", appauthor=False) / "music"


def digest(name: str) -> str:
    """Of all that decides how the piece sounds."""
    sources = [FOLDER / f"{book}.toml" for book in (f"scores/{name}", "instruments", "drums")]
    sources += [Path(__file__).with_name(f"{module}.py") for module in SYNTH]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def _path(name: str, content: bytes) -> Path:
    """The name holds a checksum, since a damaged file could play as a blast of noise."""
    return cache_folder() / f"{name}.{digest(name)}.{zlib.crc32(content):08x}.wav"


def _cached(name: str) -> bytes | None:
    for path in cache_folder().glob(f"{name}.*.wav"):
        with suppress(OSError):
            if path == _path(name, content := path.read_bytes()):
                with wave.open(io.BytesIO(content)) as file:
                    return bytes(file.readframes(file.getnframes()))
    return None


def _store(name: str, sound: bytes) -> None:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound)
    with suppress(OSError):  # it will be played afresh next time
        for outdated in cache_folder().glob(f"{name}.*"):
            outdated.unlink()
        replace_whole(_path(name, content.getvalue()), content.getvalue())


def fetch(name: str) -> Loop:
    """Takes a second or so if it is not in the cache."""
    if (sound := _cached(name)) is None:
        # If the game quits first, the band's broken pipe is nothing to tell the player about.
        sound = subprocess.check_output([*BAND, name], stdin=DEVNULL, stderr=DEVNULL)
        _store(name, sound)
    piece = score(name)
    return Loop(np.frombuffer(sound, np.int16).reshape(-1, 2), piece.bpm, piece.beats)


class Library:
    """Its thread fetches what is asked for, and between requests fills the cache with the rest."""

    def __init__(self) -> None:
        self._loops: dict[str, Loop | None] = {}  # None until it is ready
        self._requests: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._serve, name="library", daemon=True).start()

    def find(self, name: str) -> Loop | None:
        """Never waits: ask again."""
        if name not in self._loops:
            self._loops[name] = None
            self._requests.put(name)
            if len(self._loops) > KEPT:
                del self._loops[next(iter(self._loops))]
        return self._loops[name]

    def _serve(self) -> None:
        unseen = set(music_names())
        name = self._requests.get()
        while True:
            try:
                loop = fetch(name)
            except (OSError, subprocess.CalledProcessError) as error:
                log.warning("sound: the music %s stays silent: %s", name, error)
            else:
                if name in self._loops:
                    self._loops[name] = loop
            unseen.discard(name)
            idle = self._requests.empty() and os.access(cache_folder(), os.W_OK)
            name = min(unseen) if idle and unseen else self._requests.get()
