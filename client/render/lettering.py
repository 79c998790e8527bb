"""Handwriting: measures and wraps text, and keeps each letter in one texture."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from client.render import faces
from client.render.faces import Face
from client.render.right_to_left import as_set

SHEET_WIDTH, SHEET_HEIGHT = 2048, 3072  # px
OWN_HEIGHT = 2048  # px of that for the game's own fonts: the rest is for borrowed letters
UNKNOWN = "?"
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


GAP = Letter(0j, 0j, (0, 0, 0, 0))


@cache
def own_face(font: Font) -> Face:
    file, size = font.value
    return faces.opened(faces.FONTS / file, size)


@lru_cache(maxsize=8192)
def _source(font: Font, character: str) -> tuple[Face, str]:
    """What is drawn for it, and from which face."""
    own = own_face(font)
    face = own if faces.has(own, character) else faces.lender_of(character)
    return (face, character) if face else (own, UNKNOWN)


class _Shelves:
    """A band of the sheet, in which each size of letter has shelves of its own."""

    def __init__(self, top: int, bottom: int) -> None:
        self._floor, self._bottom = top, bottom
        self._ends: dict[float, tuple[int, int]] = {}

    def take(self, scale: float, width: int, height: int) -> tuple[int, int] | None:
        if height > (pitch := int(scale * 1.2) + GUTTER):
            return None
        x, y = self._ends.get(scale, (SHEET_WIDTH, 0))
        if x + width > SHEET_WIDTH:
            x, y = 0, self._floor
            self._floor += pitch
        if y + height > self._bottom:
            return None
        self._ends[scale] = (x + width, y)
        return x, y


class LetterSheet:
    """Letters are added as they are first used. A canvas uploads what is new in `placed`."""

    def __init__(self) -> None:
        self.placed: list[tuple[int, int, Image.Image]] = []
        self._letters: dict[tuple[Face, str], Letter] = {}
        # Apart, or strangers' names could crowd out the game's own words.
        self._own = _Shelves(GUTTER, OWN_HEIGHT)  # strokes sample the top left texel: it is blank
        self._borrowed = _Shelves(OWN_HEIGHT, SHEET_HEIGHT)

    def letter(self, font: Font, character: str) -> Letter:
        face, character = source = _source(font, character)
        if letter := self._letters.get(source):
            return letter
        own = face is own_face(font)
        if letter := self._add(face, character, self._own if own else self._borrowed):
            self._letters[source] = letter
        return letter or (GAP if own else self.letter(font, UNKNOWN))

    def _add(self, face: Face, character: str, shelves: _Shelves) -> Letter | None:
        """None if there is no room for it."""
        left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
        width, height = right - left + GUTTER, bottom - top + GUTTER
        if not (place := shelves.take(face.size, width, height)):
            return None
        (x, y), corner = place, complex(left - GUTTER // 2, top - GUTTER // 2)
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-corner.real, -corner.imag), character, 255, face, "ls")
        self.placed.append((x, y, image))
        u0, u1 = x / SHEET_WIDTH, (x + width) / SHEET_WIDTH
        v0, v1 = y / SHEET_HEIGHT, (y + height) / SHEET_HEIGHT
        return Letter(corner / face.size, complex(width, height) / face.size, (u0, v0, u1, v1))


@cache
def sheet() -> LetterSheet:
    return LetterSheet()


@lru_cache(maxsize=8192)
def advance(font: Font, character: str) -> float:
    """How far the pen moves on, for text of size 1."""
    face, drawn = _source(font, character)
    return face.getlength(drawn) / face.size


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
    return size * sum(advance(font, character) for character in as_set(text))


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
