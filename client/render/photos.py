"""Takes pictures of what has been drawn, and draws pictures."""

from functools import cache

from arcade.gl import Context, Geometry, Program, geometry
from PIL import Image

from client.render.canvas import SHADERS, Canvas
from levels.framing import STAGE
from levels.polygons import Box


def capture(canvas: Canvas, middle: complex, size: complex) -> Image.Image:
    """That part of the stage as it is so far, slid and shrunk if need be to lie inside it."""
    with canvas.in_full():
        return _cut_out(canvas.context, middle, size)


def _cut_out(context: Context, middle: complex, size: complex) -> Image.Image:
    size *= min(1.0, STAGE.real / size.real, STAGE.imag / size.imag)
    spare = STAGE - size
    corner = Box(0, 0, spare.real, spare.imag).nearest(middle - size / 2)
    target = context.active_framebuffer
    ratio = context.window.get_pixel_ratio() if target.is_default else 1.0
    left, bottom, across, _ = (round(side * ratio) for side in target.viewport)
    scale = across / STAGE.real
    x, y = left + int(corner.real * scale), bottom + int((spare.imag - corner.imag) * scale)
    pixels = max(1, int(size.real * scale)), max(1, int(size.imag * scale))
    rows_upward = target.read(viewport=(x, y, *pixels), components=3)
    return Image.frombytes("RGB", pixels, rows_upward, "raw", "RGB", 0, -1)


class Photo:
    def __init__(self, context: Context, picture: Image.Image) -> None:
        self._program, self._quad = _projector(context)
        self._texture = context.texture(
            picture.size,
            components=3,
            data=picture.tobytes(),
            wrap_x=context.CLAMP_TO_EDGE,
            wrap_y=context.CLAMP_TO_EDGE,
            filter=(context.LINEAR_MIPMAP_LINEAR, context.LINEAR),
        )
        self._texture.build_mipmaps()

    def paint(
        self, canvas: Canvas, at: complex, size: complex, turn: complex, developed: float
    ) -> None:
        """On the stage, over all that has been put so far."""
        canvas.finish()
        across, down = size.real / 2 * turn, size.imag / 2 * 1j * turn
        for name, point in (("stage", STAGE), ("middle", at), ("across", across), ("down", down)):
            self._program[name] = (point.real, point.imag)
        self._program["developed"] = developed
        self._texture.use(0)
        self._quad.render(self._program)


@cache
def _projector(context: Context) -> tuple[Program, Geometry]:
    program = context.program(
        vertex_shader=(SHADERS / "photo.vert").read_text(encoding="utf-8"),
        fragment_shader=(SHADERS / "photo.frag").read_text(encoding="utf-8"),
    )
    return program, geometry.quad_2d_fs()
