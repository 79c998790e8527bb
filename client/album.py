"""Keeps the newest photos as PNG files in the data folder."""

import io
import logging
import re
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngImageFile, PngInfo

from levels.files import data_folder, replace_whole

log = logging.getLogger(__name__)

KEPT = 50
MOST_PIXELS = 40_000_000  # of a file that is worth opening: more than any screen has
MAKER = "Bum's Rush"  # in each file's Software field
BORDER, FOOT = 0.05, 0.18  # of the picture's width: the paper round it, and below it
PAPER = "#fffdf7"
_STAMP = "%Y%m%d-%H%M%S-%f"  # in UTC, so that names sort by age all year round
_NAME = re.compile(r"photo-\d{8}-\d{6}-\d{6}\.png")
_NO_PNG = (OSError, SyntaxError, ValueError)  # Pillow's ways of saying so

_clerk = ThreadPoolExecutor(1, "album")  # Python waits for it before exiting


def folder() -> Path:
    return data_folder() / "photos"


def keep(picture: Image.Image) -> Future[str | None]:
    """Saves it on another thread. The outcome is why that failed, if it did."""
    name = f"photo-{datetime.now(UTC):{_STAMP}}.png"
    return _clerk.submit(_save, picture, folder() / name)


def photos() -> list[Path]:
    """With any that the player has renamed."""
    return newest_first(folder(), "*.[pP][nN][gG]")


def newest_first(place: Path, pattern: str) -> list[Path]:
    """The files there that can be found. It waits for the disk."""
    dated = []
    with suppress(OSError):
        for path in place.glob(pattern):
            with suppress(OSError):  # a second game has just removed it
                if path.is_file():
                    dated.append((path.stat().st_mtime, path))
    return [path for _when, path in sorted(dated, reverse=True)]


def thumbnail(path: Path, size: tuple[int, int]) -> Image.Image | None:
    """Without its paper, or None if it cannot be shown. It waits for the disk."""
    try:
        with PngImageFile(path) as image:
            if image.width * image.height > MOST_PIXELS:
                return None
            picture = image.convert("RGB")
            if image.info.get("Software") == MAKER:
                left, top, right, foot = _margins(picture.width / (1 + 2 * BORDER))
                picture = picture.crop((left, top, picture.width - right, picture.height - foot))
        picture = ImageOps.fit(picture, size)
    except (*_NO_PNG, ZeroDivisionError):  # the last, if it is all paper
        return None
    return picture


def caption(path: Path) -> str:
    """When it was taken, or else what the player has called it."""
    try:
        taken = datetime.strptime(path.stem, f"photo-{_STAMP}").replace(tzinfo=UTC)
        return f"{taken.astimezone():%Y-%m-%d  %H:%M}"
    except (ValueError, OverflowError, OSError):
        return path.stem


def _margins(width: float) -> tuple[int, int, int, int]:
    border = round(width * BORDER)
    return border, border, border, round(width * FOOT)


def _save(picture: Image.Image, path: Path) -> str | None:
    content, notes = io.BytesIO(), PngInfo()
    notes.add_text("Software", MAKER)
    framed = ImageOps.expand(picture, _margins(picture.width), PAPER)
    framed.save(content, "PNG", pnginfo=notes)
    try:
        replace_whole(path, content.getvalue())
    except OSError as error:
        log.warning("%s cannot be saved: %s", path, error.strerror or error)
        return error.strerror or str(error)
    _thin_out(path)
    return None


def _thin_out(newest: Path) -> None:
    """The newest is spared by name, as the clock may have been put back."""
    others = sorted(path for path in newest.parent.glob("*.png") if path != newest and _ours(path))
    for path in others[: 1 - KEPT]:
        with suppress(OSError):  # one that is locked, or that a second game has just removed
            path.unlink()


def _ours(path: Path) -> bool:
    """A photo that the player has renamed is theirs, as is anything else that is in the folder."""
    if not _NAME.fullmatch(path.name) or path.is_symlink() or not path.is_file():
        return False
    try:
        with PngImageFile(path) as image:
            return bool(image.info.get("Software") == MAKER)
    except _NO_PNG:
        return False
