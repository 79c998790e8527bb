"""Font files: the game's own, and those from which it borrows the letters that they lack."""

import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from PIL import ImageFont

import assets

Face = ImageFont.FreeTypeFont

FONTS = Path(assets.__file__).parent / "fonts"
BORROWED_SIZE = 64  # px
IN_ARCADE = "arcade/resources/system/fonts/ttf/Liberation/Liberation_Sans_Regular.ttf"
# For Arabic, Chinese, Japanese, Korean and Thai. Pillow looks for each in the system's folders.
INSTALLED = {
    "win32": ("segoeui.ttf", "msyh.ttc", "malgun.ttf", "LeelawUI.ttf"),
    "darwin": ("Arial Unicode.ttf",),
    "linux": (
        "DejaVuSans.ttf",
        "NotoSansArabic-Regular.ttf",
        "NotoSansCJK-Regular.ttc",
        "NotoSansCJK-VF.ttc",
        "DroidSansFallbackFull.ttf",
        "NotoSansThai-Regular.ttf",
    ),
}
_NO_CHARACTER = "\uffff"


@cache
def opened(file: Path | str, size: int) -> Face:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def has(face: Face, character: str) -> bool:
    """A font draws whatever it lacks as its one placeholder, which may be blank."""
    if character.isascii() or character.isspace():
        return True
    if face.getbbox(character) != face.getbbox(_NO_CHARACTER):  # which spares drawing both
        return True
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_CHARACTER))


def lender_of(character: str) -> Face | None:
    return next((face for face in _lenders() if has(face, character)), None)


@cache
def _lenders() -> list[Face]:
    """Handwriting first. The first two are on every machine, for Cyrillic, Greek and Hebrew."""
    shipped = FONTS / "Caveat-Bold.ttf", str(distribution("arcade").locate_file(IN_ARCADE))
    faces = [opened(file, BORROWED_SIZE) for file in shipped]
    for name in INSTALLED.get(sys.platform, ()):
        with suppress(OSError):
            faces.append(opened(name, BORROWED_SIZE))
    return faces
