"""Keeps drawings on the GPU, so that a frame sends little more than where each one goes."""

import struct
from collections.abc import Sequence

from arcade.gl import BufferDescription, Context, Program, Texture2D
from pyglet import gl

from client.render.sketch import MARK, Drawing

PLACING = struct.Struct("8f")  # two axes, the origin, opacity and boil
ADDRESSES = struct.Struct("2i")  # of a mark and its placing: see ink.vert
UNIT = 2  # the texture unit through which ink.vert reads the depot
WIDTH, TEXEL = 1024, 16  # texels in a row, as ink.vert has it, and bytes in a texel
MARK_TEXELS, PLACING_TEXELS = MARK.size // TEXEL, PLACING.size // TEXEL
ROW = WIDTH * TEXEL
LEAST_ROWS = 512  # which play fills in a few seconds
VERTICES = 18  # of a mark's triangle strip


class Depot:
    """A texture of marks and placings. It is only added to, and begun afresh when it is full."""

    def __init__(self, context: Context) -> None:
        self._context, self._most_rows = context, context.info.MAX_TEXTURE_SIZE
        self._texture = self._blank(LEAST_ROWS)
        # By `id`, since to compare drawings would cost as much as to send them. Each is held, or
        # another could be given its id.
        self._spans: dict[int, tuple[int, int, Drawing]] = {}  # its first texel, and its marks
        self._rows = 0  # that are in use
        self._instances = context.buffer(reserve=ADDRESSES.size, usage="stream")
        self._geometry = context.geometry(
            [BufferDescription(self._instances, "2i", ["addresses"], instanced=True)],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(
        self, program: Program, drawings: Sequence[Drawing], placings: Sequence[bytes]
    ) -> None:
        """Each drawing at its placing, in order, with one call."""
        instances, rows = self._lay_out(drawings, placings)
        if self._rows + len(rows) // ROW > self._texture.height:
            self._spans, self._rows = {}, 0
            instances, rows = self._lay_out(drawings, placings)
            if len(rows) // ROW > self._most_rows:
                self._spans = {}
                for half in _halves(drawings, placings):
                    self.draw(program, *half)
                return
            # With room to spare, or it would soon be full again.
            roomy = min(max(LEAST_ROWS, 3 * len(rows) // ROW), self._most_rows)
            if roomy != self._texture.height:
                self._texture = self._blank(roomy)
        height = len(rows) // ROW
        # arcade's own ways to write a texture and to replace a buffer take twice the calls.
        self._texture.use(UNIT)
        area = 0, self._rows, WIDTH, height
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *area, gl.GL_RGBA, gl.GL_FLOAT, rows)
        self._rows += height
        if instances:
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._instances.glo)  # type: ignore[attr-defined]
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(instances), instances, gl.GL_STREAM_DRAW)
            marks = len(instances) // ADDRESSES.size
            self._geometry.render(program, vertices=VERTICES, instances=marks)

    def _lay_out(
        self, drawings: Sequence[Drawing], placings: Sequence[bytes]
    ) -> tuple[bytes, bytes]:
        """Each mark's addresses, and whole rows to add: the placings, then any new drawings."""
        spans, pack, unsent, runs = self._spans, ADDRESSES.pack, [*placings], []
        placing, before = self._rows * WIDTH, 0
        end = placing + len(placings) * PLACING_TEXELS
        for drawing in drawings:
            if (span := spans.get(id(drawing))) is None:
                span = spans[id(drawing)] = end, len(drawing) // MARK.size, drawing
                unsent.append(drawing)
                end += len(drawing) // TEXEL
            first, marks, _held = span
            runs.append(pack(first - before * MARK_TEXELS, placing) * marks)
            before += marks
            placing += PLACING_TEXELS
        unsent.append(bytes(-end % WIDTH * TEXEL))
        return b"".join(runs), b"".join(unsent)

    def _blank(self, rows: int) -> Texture2D:
        nearest = self._context.NEAREST
        return self._context.texture((WIDTH, rows), dtype="f4", filter=(nearest, nearest))


def _halves(
    drawings: Sequence[Drawing], placings: Sequence[bytes]
) -> list[tuple[Sequence[Drawing], Sequence[bytes]]]:
    if middle := len(drawings) // 2:
        return [(drawings[:middle], placings[:middle]), (drawings[middle:], placings[middle:])]
    middle = len(drawings[0]) // MARK.size // 2 * MARK.size
    return [([half], placings) for half in (drawings[0][:middle], drawings[0][middle:])]
