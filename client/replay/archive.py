"""The folder of replays: what is in it, which are best runs, and which make way for new ones."""

import re
import secrets
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from client.replay import file
from client.replay.file import SUFFIX, Ending, Heading, ReplayError
from levels.files import data_folder

MAX_BYTES = 200 << 20
MAX_FILES = 500  # so that the list opens quickly
LIVE_S = 24 * 60 * 60  # one with no ending that is newer than this may be another window's
_TAG = ".archive-"  # an empty file, whose name goes in the heading of each replay recorded here


class Archived(NamedTuple):
    path: Path
    size: int
    touched: float
    heading: Heading
    ending: Ending | None
    made_here: bool  # and never renamed: any other is the player's, to be listed and left alone


class Archive:
    """It reads the disk, so keep it off the frame's thread. Windows may share its folder."""

    def __init__(self, most_bytes: int = MAX_BYTES) -> None:
        self.folder, self._most_bytes = data_folder() / "replays", most_bytes

    def new_place(self, level_id: str) -> tuple[Path, str]:
        """A path that nobody has used, and the archive's name. Raises OSError."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self._names():
            (self.folder / f"{_TAG}{secrets.token_hex(8)}").touch()
        label = re.sub(r"[^A-Za-z0-9-]", "", level_id)[:32]
        name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{label}-{secrets.token_hex(3)}{SUFFIX}"
        return self.folder / name, min(self._names(), default="")

    def replays(self) -> list[Archived]:
        """The newest first. Whatever cannot be read is left out."""
        found, names = [], self._names()
        for path in self._paths(f"*{SUFFIX}"):
            with suppress(OSError, ReplayError):
                status = path.stat()
                heading, ending = _glance(path, status.st_size, status.st_mtime_ns)
                here = heading.archive in names and heading.name == path.name
                here = here and not path.is_symlink()
                found.append(Archived(path, status.st_size, status.st_mtime, heading, ending, here))
        return sorted(found, key=lambda each: each.heading.began, reverse=True)

    def bests(self, replays: list[Archived] | None = None) -> dict[tuple[str, int], Archived]:
        """By the level's digest and the number of players. The earlier of two equals stands."""
        names, bests = self._names(), {}
        clears = [
            (each.ending, each)
            for each in (self.replays() if replays is None else replays)
            if each.ending and each.ending.ours and each.heading.archive in names
        ]
        for ending, each in sorted(clears, key=lambda it: -it[0].cleared_in):
            bests[each.heading.digest, ending.players] = each
        return bests

    def thin_out(self, newest: Path) -> None:
        """The newest is spared by name, as the clock may have been put back."""
        replays = self.replays()
        spared = {newest, *(each.path for each in self.bests(replays).values())}
        ours = [each for each in replays if each.made_here]
        size, count = sum(each.size for each in ours), len(ours)
        for each in reversed(ours):
            if size <= self._most_bytes and count <= MAX_FILES:
                return
            if each.path not in spared and (each.ending or time.time() - each.touched > LIVE_S):
                with suppress(OSError):  # it is locked
                    each.path.unlink(missing_ok=True)
                    size, count = size - each.size, count - 1

    def _names(self) -> set[str]:
        """Several, if two windows began at once."""
        return {path.name.removeprefix(_TAG) for path in self._paths(f"{_TAG}*")}

    def _paths(self, pattern: str) -> list[Path]:
        try:
            return list(self.folder.glob(pattern))
        except OSError:
            return []


@lru_cache(maxsize=2 * MAX_FILES)
def _glance(path: Path, _size: int, _touched: int) -> tuple[Heading, Ending | None]:
    return file.glance(path)
