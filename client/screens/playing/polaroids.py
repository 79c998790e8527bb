"""A run's photos: the click of the shutter, and the prints that slide out and develop."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from functools import cache

from PIL import Image

from client import album
from client.render import camera, photos, stationery
from client.render.canvas import Canvas
from client.render.colours import INK, PENCIL, RED, WHITE
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.screens.kit.writing import clock_text, fitting
from client.session.moment import Moment
from client.words import _
from levels.framing import STAGE, Frame
from levels.polygons import rectangle
from protocol.vocabulary import SeatState

CLOSE_UP = 630 + 420j  # px of the page that a photo holds, at least
ELBOW_ROOM = 170.0  # px round each head: an arm and its hand
PICTURE = 300 + 200j  # px of the stage, on a print
PAPER = 330 + 276j
PICTURE_OFFSET = -23j  # from the middle of the paper
SHOWN = 4  # the newest, on the results card
SHUTTER_S = 0.45
RELOAD_S = 0.7  # between photos, whatever a host sends: the flash limit, and the disk's sake
SLIDE_S, DEVELOP_S, LINGER_S = 0.35, 1.8, 4.5
RESTING_PLACE = 1715 + 835j


class Print:
    def __init__(self, canvas: Canvas, picture: Image.Image, caption: str, now: float) -> None:
        self.taken = now
        self.failure = album.keep(picture)
        self._photo, self._caption = photos.Photo(canvas.context, picture), caption

    def paint(self, canvas: Canvas, at: complex, turn: complex, now: float) -> None:
        developed = min(1.0, (now - self.taken) / DEVELOP_S)
        canvas.put(_paper(), at, turn)
        self._photo.paint(canvas, at + PICTURE_OFFSET * turn, PICTURE, turn, developed)
        canvas.put(_trimmings(), at, turn)
        if self.failure.done() and (reason := self.failure.result()):
            caption = fitting(_("Not saved: {reason}").format(reason=reason), 26, 305, RED)
        else:
            caption = fitting(self._caption, 34, 300, PENCIL, Font.HEADING)
        canvas.put(caption, at + 107j * turn, turn)


class Polaroids:
    def __init__(self, title: str) -> None:
        self.prints: deque[Print] = deque(maxlen=SHOWN)
        self._title = title
        self._subject, self._width, self._clicked = 0j, 1.0, -math.inf

    def take(
        self, canvas: Canvas, frame: Frame, subject: complex, moment: Moment, now: float
    ) -> None:
        """Of what has been put so far, and wide enough for everyone who is in view."""
        if now - self._clicked < RELOAD_S:
            return
        heads = [each.head for each in moment.figures if each.state != SeatState.DEAD]
        seen = [head for head in heads if not camera.edge_indicator(frame, head)]
        self._subject, self._clicked = subject, now
        self._width = _widening([(head - subject) * frame.turn for head in seen])
        size = CLOSE_UP * self._width * frame.zoom
        picture = photos.capture(canvas, camera.on_stage(frame, subject), size)
        caption = f"{clock_text(moment.seconds)}  {self._title}"
        self.prints.append(Print(canvas, picture, caption, now))

    def paint(self, canvas: Canvas, frame: Frame, now: float) -> None:
        age = now - self._clicked
        if age < SHUTTER_S:
            left = 1 - age / SHUTTER_S
            at = camera.on_stage(frame, self._subject)
            canvas.put(_viewfinder(), at, frame.zoom * self._width * (1 + 0.08 * left**4), left)
        if age < LINGER_S:
            away = (1 - min(1.0, age / SLIDE_S, (LINGER_S - age) / SLIDE_S)) ** 3
            at = RESTING_PLACE + 1j * (STAGE.imag + PAPER.imag - RESTING_PLACE.imag) * away
            self.prints[-1].paint(canvas, at, cmath.rect(1, 0.3 * away - 0.05), now)


def _widening(heads: Sequence[complex]) -> float:
    """How many times a close-up it takes to hold these, which are given from its middle."""
    across = max((abs(head.real) for head in heads), default=0.0) + ELBOW_ROOM
    down = max((abs(head.imag) for head in heads), default=0.0) + ELBOW_ROOM
    return max(1.0, 2 * across / CLOSE_UP.real, 2 * down / CLOSE_UP.imag)


@cache
def _paper() -> Drawing:
    sketch = Sketch()
    stationery.card(sketch, 0j, PAPER, 0, WHITE)
    return sketch.done()


@cache
def _trimmings() -> Drawing:
    """The line hides the picture's edge, which nothing smooths."""
    sketch = Sketch()
    corners = stationery.centred(PICTURE_OFFSET, PICTURE)
    sketch.outline(corners, INK, 3.2, grain=0, graphite=False)
    stationery.tape(sketch, -0.5j * PAPER.imag, 0.05, 90)
    return sketch.done()


@cache
def _viewfinder() -> Drawing:
    """A faint veil, not a flash."""
    sketch = Sketch()
    sketch.fill(rectangle(-CLOSE_UP / 2, CLOSE_UP), WHITE.faded(0.22))
    for colour, width in ((WHITE, 15), (INK, 7)):  # one or the other shows on any paper
        for corner in stationery.centred(0j, CLOSE_UP):
            sketch.marker(corner, corner - math.copysign(80, corner.real), colour, width)
            sketch.marker(corner, corner - math.copysign(80, corner.imag) * 1j, colour, width)
    return sketch.done()
