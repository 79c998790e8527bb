"""Makes a GIF of a span of a film: drawn a frame at a time, and encoded on another thread."""

import io
import math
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
COLOURS = 96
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
        projector.seek(span.start)

    @property
    def share_drawn(self) -> float:
        return len(self._frames) / self._count

    def draw_frame(self, wait: bool = False) -> None:
        """Unless it may wait, it does nothing while the encoder is behind."""
        frames, projector, canvas = self._frames, self._projector, self._canvas
        if len(frames) >= MAX_WAITING and not frames[-MAX_WAITING].done():
            if not wait:
                return
            frames[-MAX_WAITING].result()
        if frames:
            projector.advance(self._step)
        with self._target.activate():
            canvas.begin(SIZE[0], 0.0)  # ink that boiled would make every frame wholly new
            projector.paint(canvas)
            canvas.finish()
            frames.append(_clerk.submit(_reduced, self._target.read(components=3)))
        if len(frames) == self._count:
            self.saved = _clerk.submit(_save, frames, self.path)


def _reduced(rows_upward: bytes) -> Image.Image:
    picture = Image.frombytes("RGB", SIZE, rows_upward, "raw", "RGB", 0, -1)
    return picture.quantize(COLOURS, Image.Quantize.FASTOCTREE)


def _save(frames: list[Future[Image.Image]], path: Path) -> None:
    first, *rest = (frame.result() for frame in frames)
    content = io.BytesIO()
    first.save(
        content, "GIF", save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=False
    )
    replace_whole(path, content.getvalue())
