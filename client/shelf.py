"""The player's own levels: one file each, in the data folder's levels/."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from levels import loader
from levels.faults import LevelError
from levels.file_layout import laid_out
from levels.files import data_folder, replace_whole
from levels.records import record_key
from levels.schema import Level

LONGEST_SLUG = 48
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")

_sources: dict[Level, Path] = {}


class Shelved(NamedTuple):
    path: Path
    level: Level | None
    trouble: str = ""  # why it cannot be played


def folder() -> Path:
    return data_folder() / "levels"


def files() -> list[Path]:
    found = [path for path in folder().glob("*.[jJ][sS][oO][nN]") if path.name[0] != "."]
    return sorted(filter(Path.is_file, found), key=lambda path: path.stem.casefold())


def read(path: Path) -> Shelved:
    try:
        return Shelved(path, load(str(path)))
    except LevelError as error:
        where, cause, _fatal = error.faults[0]
        return Shelved(path, None, f"{where}: {cause}" if where else cause)


def slug(name: str) -> str:
    """Fit for a level's id, and for a file's name on any system."""
    plain = "".join(it for it in unicodedata.normalize("NFKD", name) if it.isascii())
    words = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:LONGEST_SLUG].strip("-")
    taken = _WINDOWS_DEVICE.fullmatch(words) or loader.shipped_path(words)
    return f"my-{words}" if taken else words or "level"


def free_path(name: str, own: Path | None = None) -> Path:
    """A file for a level of this name that is no other level's."""
    return next(it for it in _numbered(slug(name)) if not it.exists() or it.resolve() == own)


def load(name: str) -> Level:
    """As `loader.load`, and remembers the file for `source_of`."""
    level = loader.load(name)
    if not is_shipped(level):
        _sources[level] = Path(name).resolve()
    return level


def source_of(level: Level) -> Path | None:
    """The file that a custom level was read from, beside which its playthroughs lie."""
    return _sources.get(level)


def is_shipped(level: Level) -> bool:
    """A guest's copy has no plans."""
    if loader.shipped_path(level.id) is None:
        return False
    shipped = loader.load(level.id)
    return level is shipped or loader.pack(shipped) == loader.pack(level)


def holds(level: Level) -> bool:
    kept = itertools.takewhile(Path.exists, _kept_names(level))
    return any(read(path).level == level for path in kept)


def keep(level: Level) -> Path:
    """Shelves a level that a host sent, under a name that no word of theirs is in.

    Raises OSError.
    """
    path = next(it for it in _kept_names(level) if not it.exists() or read(it).level == level)
    if not path.exists():
        compact = _whole_numbers(msgspec.json.encode(level))
        readable = laid_out(msgspec.json.decode(compact))
        fits = len(readable) <= loader.MAX_FILE_BYTES
        replace_whole(path, readable if fits else compact)
    return path


def _whole_numbers(text: bytes) -> bytes:
    """3.0 as 3, outside strings."""
    return re.sub(rb'("(?:[^"\\]|\\.)*")|\.0(?=[,}\]])', lambda it: it[1] or b"", text)


def _kept_names(level: Level) -> Iterator[Path]:
    return _numbered(f"kept-{record_key(level)[:10]}")


def _numbered(stem: str) -> Iterator[Path]:
    yield folder() / f"{stem}.json"
    yield from (folder() / f"{stem}-{number}.json" for number in itertools.count(2))
