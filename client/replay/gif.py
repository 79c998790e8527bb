"""Makes a GIF of a span of a film: drawn a frame at a time, and encoded on another thread."""

import io
import math
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from arcade.gl import Context
from PIL import Image

from client.render.canvas import Canvas
from client.replay.projector import Projector
from client.replay.span import Span
from levels.files import replace_whole
from protocol.vocabulary import TICK_RATE

SIZE = (640, 360)
FRAME_MS = 40  # a GIF counts in hundredths of a second
COLOURS = 127  # and one more for what has not changed since the frame before
SWATCHES = 6  # frames from which the one palette is chosen
MAX_WAITING = 8  # frames that are drawn but not yet reduced

_clerk = ThreadPoolExecutor(1, "gif")  # Python waits for it before exiting


class Export:
    """It moves the projector. `saved` is set after the last frame, and may hold an OSError."""

    def __init__(
        self, context: Context, projector: Projector, span: Span, path: Path, speed: float = 1.0
    ) -> None:
        self.path = path
        self.saved: Future[None] | None = None
        self._projector, self._step = projector, speed * TICK_RATE * FRAME_MS / 1000
        self._count = max(1, math.ceil((span.end - span.start) / self._step - 1e-6))
        self._frames: list[Future[Image.Image]] = []
        self._canvas = Canvas(context)
        self._target = context.framebuffer(color_attachments=[context.texture(SIZE)])
        self._drawing = self._draw(span)

    @property
    def share_drawn(self) -> float:
        return len(self._frames) / self._count

    def draw_frame(self, wait: bool = False) -> None:
        """Unless it may wait, it does nothing while the encoder is behind."""
        for behind in self._frames[-MAX_WAITING : 1 - MAX_WAITING]:
            if not (wait or behind.done()):
                return
            behind.result()
        next(self._drawing, None)

    def _draw(self, span: Span) -> Iterator[None]:
        swatches = []
        for number in reversed(range(SWATCHES)):
            self._projector.seek(span.start + (span.end - span.start) * number / (SWATCHES - 1))
            swatches.append(self._pixels())
            yield
        palette = _clerk.submit(_palette, swatches)
        for _ in range(self._count):
            self._frames.append(_clerk.submit(_reduced, self._pixels(), palette))
            yield
            self._projector.advance(self._step)
        self.saved = _clerk.submit(_save, self._frames, self.path)

    def _pixels(self) -> bytes:
        """Its rows run upward."""
        with self._target.activate():
            self._canvas.begin(SIZE[0], 0.0)  # ink that boiled would make every frame wholly new
            self._projector.paint(self._canvas)
            self._canvas.finish()
            return self._target.read(components=3)


def _palette(swatches: list[bytes]) -> Image.Image:
    sheet = Image.frombytes("RGB", (SIZE[0], SIZE[1] * len(swatches)), b"".join(swatches))
    return sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE)


def _reduced(pixels: bytes, palette: Future[Image.Image]) -> Image.Image:
    picture = Image.frombytes("RGB", SIZE, pixels, "raw", "RGB", 0, -1)
    return picture.quantize(palette=palette.result(), dither=Image.Dither.NONE)


def _save(frames: list[Future[Image.Image]], path: Path) -> None:
    first, *rest = (frame.result() for frame in frames)
    content = io.BytesIO()
    first.save(content, "GIF", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
    replace_whole(path, content.getvalue())
