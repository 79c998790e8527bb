"""The Scrapbook's Polaroids, read from the album a page at a time."""

import cmath
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path

from PIL import Image

from client import album
from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED, WHITE
from client.render.lettering import Font
from client.render.photos import Photo
from client.render.sketch import Drawing, Sketch
from client.render.toys.items.cut_outs import cut_out
from client.replay.background import in_background
from client.screens.kit.menu import Choice, Pager
from client.screens.kit.writing import fitting, paragraph, slip
from client.words import _

COLUMNS, ROWS = 4, 2
FIRST, STEP = 415 + 345j, 412 + 365j
PRINT, PICTURE, PICTURE_OFFSET = 380 + 316j, 345 + 230j, -26j
SHARPNESS = (690, 460)  # px of a picture that are kept


class PhotosPage:
    def __init__(self) -> None:
        self._paths = in_background(album.photos)
        self._pager = Pager(COLUMNS * ROWS, 1035 + 915j)
        self._pictures: dict[Path, Future[Image.Image | None]] = {}  # of this page
        self.shown: dict[Path, Photo | None] = {}  # None for a damaged file

    def choices(self) -> list[Choice]:
        if self._paths.done():
            self._pictures = {
                path: self._pictures.get(path)
                or in_background(partial(album.thumbnail, path, SHARPNESS))
                for path in self._pager.page_of(self._paths.result())
            }
            self.shown = {path: it for path, it in self.shown.items() if path in self._pictures}
        return self._pager.choices()

    def paint(self, canvas: Canvas) -> None:
        for number, path in enumerate(self._pictures):
            row, column = divmod(number, COLUMNS)
            at = FIRST + complex(STEP.real * column, STEP.imag * row)
            self._paint_print(canvas, path, at, cmath.rect(1, 0.035 * (-1) ** (row + column)))
        if self._paths.done() and not self._paths.result():
            canvas.put(cut_out("camera"), 1035 + 430j, cmath.rect(3.4, -0.1))
            text = _("No photos yet. Some levels have a camera lying about: pick it up, and snap!")
            canvas.put(paragraph(text, 48, 900, colour=BLUE), 1035 + 630j)
        self._pager.paint(canvas)
        where = _("Each is one file in {folder}").format(folder=album.folder())
        canvas.put(fitting(where, 26, 1500, PENCIL), 1035 + 968j)

    def _paint_print(self, canvas: Canvas, path: Path, at: complex, turn: complex) -> None:
        reading = self._pictures[path]
        picture = reading.result() if reading.done() and not reading.exception() else None
        if reading.done() and path not in self.shown:
            self.shown[path] = Photo(canvas.context, picture) if picture else None
        canvas.put(slip(PRINT, WHITE), at, turn)
        if photo := self.shown.get(path):
            photo.paint(canvas, at + PICTURE_OFFSET * turn, PICTURE, turn, 1.0)
        elif path in self.shown:
            canvas.put(paragraph(_("This one cannot be read."), 34, 300, 2, RED), at - 20j, turn)
        caption = fitting(album.caption(path), 36, PRINT.real - 40, PENCIL, Font.HEADING)
        canvas.put(caption, at + 122j * turn, turn)
        canvas.put(_trimmings(), at, turn)


@cache
def _trimmings() -> Drawing:
    """The line hides the picture's edge, which nothing smooths."""
    sketch = Sketch("photo")
    sketch.outline(stationery.centred(PICTURE_OFFSET, PICTURE), width=3.2, grain=0, graphite=False)
    stationery.tape(sketch, -0.5j * PRINT.imag, 0.05, 110)
    return sketch.done()
