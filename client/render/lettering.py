"""Handwriting: measures and wraps text, and keeps each letter in one texture."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

import assets

FONTS = Path(assets.__file__).parent / "fonts"
SHEET_SIZE = 2048  # px
GUTTER = 8  # px round each letter, so that mipmaps do not bleed
LINE_HEIGHT = 1.15  # of the text's size
LEGIBLE = 18.0  # px on the stage, and so 12 in a window of 1280 by 720
LARGE_ENOUGH = 70.0  # px: the setting for larger text takes nothing past this

_SPACES = re.compile(r"[^\S\u00a0]+")  # where a line may break


class Font(Enum):
    """A file, and the size in px at which its letters are kept."""

    BODY = ("PatrickHand-Regular.ttf", 80)
    HEADING = ("Caveat-Bold.ttf", 128)
    LOGO = ("Caveat-Bold.ttf", 300)


class Letter(NamedTuple):
    corner: complex  # from the pen on the baseline, for text of size 1
    size: complex
    place: tuple[float, float, float, float]  # on the sheet


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    file, size = font.value
    return ImageFont.truetype(FONTS / file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _drawable(font: Font, character: str) -> str:
    """A font draws whatever it lacks as its one placeholder, which may be blank."""

    def picture(text: str) -> bytes:
        return bytes(_face(font).getmask(text))

    lacking = not character.isascii() and not character.isspace()
    return "?" if lacking and picture(character) == picture("\uffff") else character


class LetterSheet:
    """Letters are added as they are first used. A canvas uploads what is new in `placed`."""

    def __init__(self) -> None:
        self.placed: list[tuple[int, int, Image.Image]] = []
        self._letters: dict[tuple[Font, str], Letter] = {}
        self._shelves: dict[Font, tuple[int, int]] = {}
        self._floor = GUTTER  # strokes sample the top left texel, which stays blank

    def letter(self, font: Font, character: str) -> Letter:
        character = _drawable(font, character)  # first, or strangers' names could fill the sheet
        if (font, character) not in self._letters:
            self._letters[font, character] = self._add(font, character)
        return self._letters[font, character]

    def _add(self, font: Font, character: str) -> Letter:
        face, scale = _face(font), font.value[1]
        left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
        width, height = right - left + GUTTER, bottom - top + GUTTER
        x, y = self._shelves.get(font, (SHEET_SIZE, 0))
        if x + width > SHEET_SIZE:
            x, y = 0, self._floor
            self._floor += int(scale * 1.2) + GUTTER
        if y + height > SHEET_SIZE:  # the sheet is full: leave a gap in the text
            return Letter(0j, 0j, (0, 0, 0, 0))
        self._shelves[font] = (x + width, y)
        corner = complex(left - GUTTER // 2, top - GUTTER // 2)
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-corner.real, -corner.imag), character, 255, face, "ls")
        self.placed.append((x, y, image))
        u0, v0, u1, v1 = (edge / SHEET_SIZE for edge in (x, y, x + width, y + height))
        return Letter(corner / scale, complex(width, height) / scale, (u0, v0, u1, v1))


@cache
def sheet() -> LetterSheet:
    return LetterSheet()


@lru_cache(maxsize=8192)
def advance(font: Font, character: str) -> float:
    """How far the pen moves on, for text of size 1."""
    return _face(font).getlength(_drawable(font, character)) / font.value[1]


_scale = 1.0


def choose_scale(scale: float) -> bool:
    """The player's size of text. Says whether that is a change."""
    global _scale
    changed, _scale = scale != _scale, scale
    return changed


def enlarged(size: float) -> float:
    """What text that is designed at this size becomes, where there is room."""
    return max(size, min(size * _scale, LARGE_ENOUGH))


def measure(text: str, size: float, font: Font = Font.BODY) -> float:
    return size * sum(advance(font, character) for character in text)


def fitted(text: str, size: float, width: float, font: Font = Font.BODY) -> float:
    """The largest size, up to `size`, at which one line fits the width."""
    return min(size, width / max(measure(text, 1, font), 1e-6))


def wrap(text: str, size: float, width: float, font: Font = Font.BODY) -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in _words(paragraph, size, width, font):
            if line and measure(f"{line} {word}", size, font) > width:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def wrap_within(
    text: str, sizes: tuple[float, float], room: complex, font: Font = Font.BODY
) -> tuple[list[str], float]:
    """The lines and the size: the largest from the first of `sizes` to the second that fits.

    At the second, they may be too many for the room, and a word may be cut in two.
    """
    size, least = sizes
    longest = max((measure(word, 1, font) for word in _SPACES.split(text)), default=0)
    while size > least:
        lines = wrap(text, size, room.real, font)
        if size * longest <= room.real and len(lines) * size * LINE_HEIGHT <= room.imag + 0.01:
            return lines, size
        size -= 1
    return wrap(text, least, room.real, font), least


def _words(paragraph: str, size: float, width: float, font: Font) -> Iterator[str]:
    """A word too long for any line is cut into pieces that fit."""
    for word in filter(None, _SPACES.split(paragraph)):
        piece, used = "", 0.0
        for character in word:
            step = size * advance(font, character)
            if piece and used + step > width:
                yield piece
                piece, used = "", 0.0
            piece, used = piece + character, used + step
        yield piece
