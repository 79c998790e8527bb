"""Reads a frame's text back from the marks that draw it, and finds what is badly set."""

import cmath
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from client.render import lettering
from client.render.canvas import SCREEN, Canvas
from client.render.lettering import Font
from client.render.sketch import LETTER, OVAL, TRIANGLE
from client.screens.kit.writing import ELLIPSIS
from levels.framing import STAGE
from levels.polygons import box_round, encloses, rectangle

SLACK = 0.07  # of the text's size: a letter's box has blank corners
KIND, ALPHA = 12, 11  # among a mark's numbers


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    letters: tuple  # the corners of each one's ink

    @cached_property
    def box(self):
        return box_round([corner for letter in self.letters for corner in letter])


class Panel(NamedTuple):
    """A filled rectangle: a card, a slip or a button, or the shade beneath a card."""

    corners: tuple
    opaque: bool
    round: bool = False  # an oval, such as a postmark: it matters only to the text within it


def read(drawing, at=0j, turn=1):
    """Its lines and panels, from the bottom up."""

    def placed(corners):
        return tuple(at + turn * corner for corner in corners)

    return [
        Line(it.text, it.size * abs(turn), tuple(map(placed, it.letters)))
        if isinstance(it, Line)
        else it._replace(corners=placed(it.corners))
        for it in _read(drawing)
    ]


@lru_cache(maxsize=2048)
def _read(drawing):
    marks, found = np.frombuffer(drawing, np.float32).reshape(-1, 20), []
    pen = scale = last_font = None
    for number in np.flatnonzero(np.isin(marks[:, KIND], (LETTER, OVAL, TRIANGLE))):
        mark = marks[number].tolist()
        a, b = complex(*mark[:2]), complex(*mark[2:4])
        if mark[KIND] == TRIANGLE:
            found += _panel(marks[number : number + 2].tolist())
            continue
        if mark[KIND] == OVAL:
            found.append(Panel(tuple(rectangle(a - b, 2 * b)), mark[ALPHA] > 0.5, round=True))
            continue
        font, character, letter = _letters(len(lettering.sheet().placed))[tuple(mark[16:])]
        turn = b / letter.size.real
        start, space = a - letter.corner * turn, lettering.advance(font, " ")
        rim = lettering.GUTTER / 2 / font.value[1] + SLACK
        extent = complex(max(0, letter.size.real - 2 * rim), max(0, letter.size.imag - 2 * rim))
        ink = tuple(rectangle(a + rim * (1 + 1j) * turn, extent, turn))
        follows = font is last_font and isinstance(found[-1], Line) and abs(turn - scale) < 0.01
        gap = (start - pen) / turn / space if follows else -1
        if 0 <= round(gap.real) < 10 and abs(gap - round(gap.real)) < 0.02:
            line, more = found.pop(), " " * round(gap.real) + character
            found.append(Line(line.text + more, line.size, (*line.letters, ink)))
        else:
            found.append(Line(character, abs(turn), (ink,)))
        pen, scale, last_font = start + lettering.advance(font, character) * turn, turn, font
    return found


@lru_cache(maxsize=1)
def _letters(_count):
    fonts = {lettering.own_face(font): font for font in Font}
    return {
        tuple(np.float32(letter.place).tolist()): (fonts.get(face, Font.BODY), character, letter)
        for (face, character), letter in lettering.sheet()._letters.items()
    }


def _panel(pair):
    points = {complex(*mark[first : first + 2]) for mark in pair for first in (0, 2, 4)}
    if len(pair) < 2 or pair[0][8:] != pair[1][8:] or len(points) != 4:
        return []
    centre = sum(points) / 4
    reaches = [abs(point - centre) for point in points]
    if max(reaches) - min(reaches) > 0.5:
        return []
    corners = sorted(points, key=lambda point: cmath.phase(point - centre))
    return [Panel(tuple(corners), pair[0][ALPHA] > 0.9)]


class ProofCanvas(Canvas):
    """Keeps what is put on the stage, as against in a level or a portrait."""

    def begin(self, *arguments):
        super().begin(*arguments)
        self.contents = []

    def put(self, drawing, at=0j, turn=1, opacity=1.0, skew=0j):
        super().put(drawing, at, turn, opacity, skew)
        if self.frame == SCREEN and not skew and opacity > 0.3:
            for it in read(drawing, at, turn):
                if isinstance(it, Panel) and box_round(it.corners).size.real > STAGE.real:
                    self.contents.clear()  # what is under a card's shade is not for reading
                elif isinstance(it, Line) or it.opaque:
                    self.contents.append(it)

    def paste(self, painter, *arguments):
        painter(self, *arguments)

    @property
    def lines(self):
        return [it for it in self.contents if isinstance(it, Line)]


def _share_within(line, panel):
    if not line.box.overlaps(box_round(panel.corners)):
        return 0
    corners = [corner for letter in line.letters for corner in letter]
    share = sum(encloses([*panel.corners, panel.corners[0]], it) for it in corners) / len(corners)
    return int(share) if panel.round else share


def collide(one, other):
    return one.box.overlaps(other.box) and any(
        box_round(a).overlaps(box_round(b)) for a in one.letters for b in other.letters
    )


def faults(contents, page=Panel(tuple(rectangle(0j, STAGE)), True)):  # noqa: B008
    """A sentence for each."""
    seen = []
    for place, line in enumerate(contents):
        if not isinstance(line, Line):
            continue
        above, beneath = (
            [_share_within(line, it) for it in part if isinstance(it, Panel)]
            for part in (contents[place:], [page, *contents[:place]][::-1])
        )
        if 1 in above:
            continue
        seen.append(line)
        if any(above):
            yield f"{line.text!r} is partly hidden"
        if next(filter(None, beneath), 0) < 1:
            yield f"{line.text!r} crosses an edge"
        if line.size < lettering.LEGIBLE - 0.01:
            yield f"{line.text!r} is only {line.size:.0f} px"
        if line.text.endswith(ELLIPSIS):
            yield f"{line.text!r} is cut short"
    for one, other in combinations(seen, 2):
        if one.text != other.text and collide(one, other):  # or it is its own outline
            yield f"{one.text!r} collides with {other.text!r}"
