"""Collects a frame's drawings and hands them to the GPU in one call."""

import math
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVarTuple

import numpy as np
from arcade.gl import Context, Program, geometry

import assets
from client.render import depot, lettering, patterns
from client.render.colours import Colour
from client.render.depot import PLACING, Depot
from client.render.papers import EXERCISE_BOOK, Paper
from client.render.sketch import Drawing
from levels.framing import STAGE, Frame

SHADERS = Path(assets.__file__).parent / "shaders"
VIEW = struct.Struct("8f")  # see paper.vert
NOISE_SIDE = 256  # texels
BOIL_RATE = 20  # redrawings a second, whatever the frame rate
WORLD_BOIL, ACTOR_BOIL = 1.4, 0.8  # px
MAX_LIGHTS = 16  # see ink.frag

SCREEN = Frame(STAGE / 2, 1.0)  # for menus and the HUD, which are laid out on a 1920 x 1080 stage

_pack = PLACING.pack  # looked up once: `put` is the hottest call of a frame

Arguments = TypeVarTuple("Arguments")
_Call = tuple[Program, list[Drawing], list[bytes]]  # with a placing for each drawing


class Light(NamedTuple):
    at: complex
    radius: float
    strength: float = 1.0


class _Shader:
    """Setting a uniform is slow, and most are as they were in the last frame."""

    def __init__(self, context: Context, name: str, **defines: str) -> None:
        self.program = context.program(
            vertex_shader=(SHADERS / f"{name}.vert").read_text(encoding="utf-8"),
            fragment_shader=(SHADERS / f"{name}.frag").read_text(encoding="utf-8"),
            defines=defines,
        )
        self._values: dict[str, object] = {}

    def set(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self.program[name] = self._values[name] = value


class Canvas:
    def __init__(self, context: Context) -> None:
        self.context = context
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self._ink, self._paper = _Shader(context, "ink"), _Shader(context, "paper")
        self._ink.set(hatches=patterns.UNIFORMS, depot=depot.UNIT)
        self._paper.set(noise=1)
        noise = np.random.default_rng(0).bytes(NOISE_SIDE**2)
        self._noise = context.texture((NOISE_SIDE, NOISE_SIDE), components=1, data=noise)
        sheet = lettering.SHEET_WIDTH, lettering.SHEET_HEIGHT
        self._letters = context.texture(sheet, components=1, data=bytes(math.prod(sheet)))
        self._letters_uploaded = 0
        self._stock: tuple[Colour, float, Paper] | None = None  # that the shader is set for
        self._sheet = geometry.quad_2d_fs()
        self._depot = Depot(context)
        self._drawings: list[Drawing] = []
        self._placings: list[bytes] = []
        self._drawn: list[_Call] = []
        self._drawn_before = self._drawn
        self._stage, self._pixel, self._share = STAGE, 1.0, 1.0
        self._scale, self._shift = 1 + 0j, 0j
        self.frame = SCREEN
        self.boil = WORLD_BOIL
        self.opacity = 1.0  # times that of whatever is put

    def begin(
        self, pixels_across: float, now: float, stage: complex = STAGE, share: float = 1.0
    ) -> None:
        """Starts a frame that fills the current viewport, which has that `share` of the pixels."""
        self._stage, self._pixel, self._share = stage, stage.real / pixels_across / share, share
        phase = math.floor(now * BOIL_RATE) % 1000
        self._ink.set(stage=(stage.real, stage.imag), pixel=self._pixel, boil_phase=phase)
        self._drawn_before, self._drawn = self._drawn, []
        self.look(SCREEN)

    @property
    def pixels(self) -> tuple[int, int]:
        size = self._stage / self._pixel
        return max(1, round(size.real)), max(1, round(size.imag))

    def repeat_last_frame(self) -> None:
        """Less its photos. Call it before this frame lays its paper."""
        self._repeat(self._drawn_before)

    @contextmanager
    def in_full(self) -> Iterator[None]:
        """Within this, the active framebuffer holds the frame so far, with all of its pixels."""
        self.finish()
        if self._share == 1:
            yield
            return
        context, (width, height) = self.context, self.pixels
        size = round(width / self._share), round(height / self._share)
        with context.framebuffer(color_attachments=[context.texture(size)]).activate():
            self._ink.set(pixel=self._pixel * self._share)
            self._repeat(self._drawn)
            self._ink.set(pixel=self._pixel)
            yield

    def _repeat(self, calls: list[_Call]) -> None:
        self._draw_paper()
        for drawn in calls:
            self._render(*drawn)

    def look(self, frame: Frame, boil: float = ACTOR_BOIL) -> None:
        """What is put from now on is seen through this frame."""
        self._scale = frame.zoom * frame.turn
        self._shift = self._stage / 2 - frame.centre * self._scale
        self.frame, self.boil = frame, boil

    def pinned(self, share: complex) -> tuple[complex, complex]:
        """The `at` and `turn` that put a drawing upright, at its size on the stage, in the view.

        `share` is how far across and down.
        """
        at = complex(share.real * self._stage.real, share.imag * self._stage.imag)
        return (at - self._shift) / self._scale, self._stage.imag / STAGE.imag / self._scale

    def shade(
        self, shades: Iterable[tuple[Drawing, complex, complex, float]], lights: Sequence[Light]
    ) -> None:
        """Puts shade marks, as `put` would, with the first MAX_LIGHTS lights shining through."""
        numbers: list[float] = []
        for at, radius, strength in lights[:MAX_LIGHTS]:
            at = at * self._scale + self._shift
            numbers += (at.real, at.imag, radius * self.frame.zoom, strength)
        self._shading.set(
            light_count=len(numbers) // 4,
            lights=numbers + [0.0] * (4 * MAX_LIGHTS - len(numbers)),
            stage=(self._stage.real, self._stage.imag),
            pixel=self._pixel,
        )
        self.finish()
        for each in shades:
            self.put(*each)
        self._draw(self._shading.program)

    @cached_property
    def _shading(self) -> _Shader:
        shader = _Shader(self.context, "ink", SHADES="1")
        shader.set(hatches=patterns.UNIFORMS, depot=depot.UNIT)
        return shader

    def lay_paper(self, colour: Colour, margin_x: float, paper: Paper = EXERCISE_BOOK) -> None:
        """Covers the viewport at once, under whatever is put in this frame."""
        middle, half = self.frame.centre, self._stage / 2
        across, down = half.real / self._scale, half.imag * 1j / self._scale
        blur = self._pixel / self.frame.zoom
        view = across.real, across.imag, down.real, down.imag, middle.real, middle.imag, blur, 0
        self._paper.set(view=VIEW.pack(*view))
        if self._stock != (stock := (colour, margin_x, paper)):
            self._stock = stock
            self._paper.set(
                paper=colour[:3],
                rule=paper.rule,
                margin=paper.margin,
                stain=paper.stain,
                spacing=paper.spacing,
                grain=(paper.fibre, paper.clouding, paper.stain_size * NOISE_SIDE),
                margin_x=margin_x,
            )
        self._draw_paper()

    def _draw_paper(self) -> None:
        self._noise.use(1)
        self.context.disable(self.context.BLEND)  # type: ignore[no-untyped-call]
        self._sheet.render(self._paper.program)

    def put(
        self,
        drawing: Drawing,
        at: complex = 0j,
        turn: complex = 1,
        opacity: float = 1.0,
        skew: complex = 0j,
    ) -> None:
        """Draws each point z of the drawing at `at + turn * z + skew * conjugate(z)`.

        So `turn` turns and scales, and `skew` stretches or mirrors.
        """
        scale, opacity = self._scale, opacity * self.opacity
        x = y = turn * scale
        if skew:
            x, y = x + skew * scale, x - skew * scale
        at = at * scale + self._shift
        placing = _pack(x.real, x.imag, -y.imag, y.real, at.real, at.imag, opacity, self.boil)
        self._drawings.append(drawing)
        self._placings.append(placing)

    def paste(
        self, painter: Callable[["Canvas", *Arguments], None], *arguments: *Arguments
    ) -> None:
        """As `painter(self, *arguments)`, but what it puts is remembered for the next such call.

        So it may only `put`, and may depend only on its arguments and the style of text.
        """
        look = self._scale, self._shift, self.opacity, self.boil
        drawings, placings = _collage(self, look, painter, arguments)
        self._drawings += drawings
        self._placings += placings

    def finish(self) -> None:
        """Draws all that has been put. More may be put afterwards, on top of it."""
        self._draw(self._ink.program)

    def _draw(self, program: Program) -> None:
        self._upload_letters()
        if self._drawings:
            self._drawn.append(call := (program, self._drawings, self._placings))
            self._drawings, self._placings = [], []
            self._render(*call)

    def _render(self, program: Program, drawings: list[Drawing], placings: list[bytes]) -> None:
        self._letters.use(0)
        self.context.enable(self.context.BLEND)
        self._depot.draw(program, drawings, placings)

    def _upload_letters(self) -> None:
        placed = lettering.sheet().placed
        if len(placed) > self._letters_uploaded:
            for x, y, image in placed[self._letters_uploaded :]:
                self._letters.write(image.tobytes(), viewport=(x, y, *image.size))
            self._letters.build_mipmaps(max_level=3)
            self._letters.filter = self.context.LINEAR_MIPMAP_NEAREST, self.context.LINEAR
            self._letters_uploaded = len(placed)


@lru_cache(maxsize=128)
def _collage(
    canvas: Canvas, _look: object, painter: Callable[..., None], arguments: tuple[object, ...]
) -> tuple[list[Drawing], list[bytes]]:
    first = len(canvas._drawings)
    painter(canvas, *arguments)
    taken = canvas._drawings[first:], canvas._placings[first:]
    del canvas._drawings[first:], canvas._placings[first:]
    return taken
