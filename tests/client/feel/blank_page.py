"""A small sheet of paper to draw on, and to read back in shades of grey."""

from random import Random

import numpy as np

from client.render.canvas import Canvas
from client.render.colours import PAPER
from client.render.effects import Effects
from client.render.flourishes import Spot, throw
from levels.framing import Frame
from levels.polygons import Box

SIDE = 160


class BlankPage:
    def __init__(self, window):
        self._canvas = Canvas(window.ctx)
        self._target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((SIDE, SIDE))])

    def painted(self, paint):
        canvas = self._canvas
        with self._target.activate():
            canvas.begin(SIDE, 0, SIDE + SIDE * 1j)
            canvas.look(Frame(0j, 1))
            canvas.lay_paper(PAPER, 1000)
            paint(canvas)
            canvas.finish()
            return np.frombuffer(self._target.read(), np.uint8).reshape(SIDE, SIDE, 3).mean(axis=2)

    def with_picture(self, flourishes, age):
        effects = Effects()
        throw(flourishes, effects, Spot(0j, 0.0, Random(0), Box(-999, -999, 999, 999)))
        return self.painted(
            lambda canvas: [effects.paint_particles(canvas, age, it) for it in (True, False)]
        )
