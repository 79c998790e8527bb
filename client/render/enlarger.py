"""Has a frame drawn with fewer pixels than the window has, and stretches it to fit."""

from collections.abc import Iterator
from contextlib import contextmanager

from arcade.gl import Context, Framebuffer
from pyglet import gl


class Enlarger:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._small: Framebuffer | None = None

    @contextmanager
    def enlarging(self, area: tuple[int, int, int, int], share: float) -> Iterator[None]:
        """`area` is the active framebuffer's viewport, in pixels."""
        if share == 1:
            yield
            return
        left, bottom, width, height = area
        context, size = self._context, (round(width * share), round(height * share))
        if self._small is None or self._small.size != size:
            self._small = context.framebuffer(color_attachments=[context.texture(size)])
        with self._small.activate():
            yield
        # arcade's own copy cannot scale.
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._small.glo)  # type: ignore[attr-defined]
        corners = (left, bottom, left + width, bottom + height)
        gl.glBlitFramebuffer(0, 0, *size, *corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR)
        context.active_framebuffer.use(force=True)
