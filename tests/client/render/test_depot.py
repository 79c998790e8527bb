"""Drawings are kept on the GPU between frames, which must never show."""

import numpy as np
import pytest

from client.render import depot
from client.render.canvas import Canvas
from client.render.colours import INK, PAPER
from client.render.sketch import Sketch
from levels.framing import Frame

SIDE = 64


def dot(at):
    sketch = Sketch()
    sketch.disc(at, 3 + 3j, INK)
    return sketch.done()


OUT_OF_SIGHT = dot(900 + 900j)


@pytest.fixture
def inked(hidden_window, monkeypatch):
    """Paints on a canvas with a small depot, and says which of the places across it have ink."""
    monkeypatch.setattr(depot, "LEAST_ROWS", 4)
    context = hidden_window.ctx
    monkeypatch.setattr(context.info, "MAX_TEXTURE_SIZE", 64)  # rows, of some 200 marks each
    canvas = Canvas(context)
    target = context.framebuffer(color_attachments=[context.texture((SIDE, SIDE))])

    def inked(paint):
        with target.activate():
            canvas.begin(SIDE, 0.0, SIDE + SIDE * 1j)
            canvas.look(Frame(SIDE / 2, 1))
            paint(canvas)
            canvas.finish()
            row = np.frombuffer(target.read(), np.uint8).reshape(SIDE, SIDE, 3)[SIDE // 2]
        return [x for x in range(8, SIDE, 8) if row[x].mean() < 100]

    return inked


def page(*puts):
    def paint(canvas):
        canvas.lay_paper(PAPER, 1000)
        for put in puts:
            canvas.put(*put)

    return paint


def test_old_and_new_drawings_are_where_they_were_put_as_the_depot_fills_again_and_again(inked):
    old = dot(0j)
    for frame in range(30):
        x = 16 + frame % 4 * 8  # a new drawing each time, likely at the address of the last
        assert inked(page((old, 8), (b"",), (dot(x),), (old, 56))) == [8, x, 56]


@pytest.mark.parametrize("marks", [5000, 30_000], ids=["did", "ever can"])
def test_a_frame_may_hold_more_than_the_depot(inked, marks):
    first = dot(8)
    assert inked(page((first,))) == [8]
    vast = OUT_OF_SIGHT * marks + dot(24)
    for _ in range(2):
        assert inked(page((first,), (vast,), (first, 32))) == [8, 24, 40]


def test_a_frame_of_several_calls_is_repeated_whole_though_the_depot_filled_within_it(inked):
    def in_several_calls(canvas):
        page()(canvas)
        for x in range(8, SIDE, 8):
            canvas.put(dot(x))
            canvas.finish()

    assert inked(in_several_calls) == inked(Canvas.repeat_last_frame) == [*range(8, SIDE, 8)]
