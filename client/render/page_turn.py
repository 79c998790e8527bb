"""Turns the page: the last frame of one screen is peeled off the next, which is already live."""

import math
from functools import cache

from arcade.gl import Context, Framebuffer, Geometry, Program, geometry

from client.render.canvas import SHADERS, Canvas

TURN_S = 0.5


class PageTurn:
    def __init__(self) -> None:
        self._page: Framebuffer | None = None
        self._began, self._backward = -math.inf, False

    def begin(self, canvas: Canvas, now: float, backward: bool = False) -> None:
        """Before anything is drawn in this frame."""
        size = canvas.pixels
        if self._page is None or self._page.size != size:
            context = canvas.context
            self._page = context.framebuffer(color_attachments=[context.texture(size)])
        with self._page.activate():
            canvas.repeat_last_frame()
        self._began, self._backward = now, backward

    def paint(self, canvas: Canvas, now: float) -> None:
        """Over all that has been put so far."""
        if self._page is None or (share := (now - self._began) / TURN_S) >= 1:
            return
        canvas.finish()
        program, quad = _peeler(canvas.context)
        program["progress"], program["backward"] = share * (0.55 + 0.45 * share), self._backward
        self._page.color_attachments[0].use(0)
        quad.render(program)


@cache
def _peeler(context: Context) -> tuple[Program, Geometry]:
    program = context.program(
        vertex_shader=(SHADERS / "page.vert").read_text(encoding="utf-8"),
        fragment_shader=(SHADERS / "page.frag").read_text(encoding="utf-8"),
    )
    return program, geometry.quad_2d_fs()
