"""Measures how the four seats differ on rendered frames, with each kind of colour blindness.

python -m tests.client.render.seat_sight [OUT.png]
"""

import argparse
import os
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from PIL import Image

from client.trace_file import TracedSeat
from levels import loader
from levels.framing import PARTY_ZOOM, Frame
from protocol.vocabulary import MAX_SEATS
from tests.client.render.sight import TO_XYZ, VISIONS, lab, linear

WORLDS = range(1, 9)
SMALLEST = PARTY_ZOOM[0] * 720 / 1080  # pixels to a px: the widest view, in a 720p window
CELL = 200 + 110j  # px of the page for each player
HEAD, HAND = 70 + 60j, 95  # in a cell, and from the head
# Boxes from the middle of the head, in px.
CHEEKS, MITTEN, FOREHEAD = (-19 + 6j, 19 + 18j), (HAND - 9 - 9j, HAND + 9 + 9j), (-6 - 23j, 6 - 12j)
SHIFTS = (0, 0.5, 0.5j, 0.25 + 0.75j, 0.75 + 0.25j)  # of a pixel
PAIRS = list(combinations(range(MAX_SEATS), 2))


class Figures(NamedTuple):
    faces: float  # ΔE*ab between the nearest two
    mittens: float
    mark_contrast: float  # the least, as WCAG's ratio
    marks_read: float  # the share that are nearest to their own seat's shape


class LineUp:
    """The four, undressed and in a row, on a world's paper."""

    def __init__(self, window, world, scale, shift=0j):
        from client.render.canvas import Canvas
        from client.render.colours import Colour
        from client.render.papers import PAPERS
        from client.render.puppet import Puppet

        size = round(CELL.real * MAX_SEATS * scale), round(CELL.imag * scale)
        self._scale, self._shift = scale, shift
        canvas, paper = Canvas(window.ctx), loader.load(f"w{world}-01").palette.paper
        target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])
        with target.activate():
            canvas.begin(size[0], abs(shift), complex(*size))
            canvas.look(Frame((complex(*size) / 2 - shift) / scale, scale))
            canvas.lay_paper(Colour.of(paper), -100, PAPERS[world])
            for seat in range(MAX_SEATS):
                x, y = HEAD.real + CELL.real * seat, HEAD.imag
                figure = TracedSeat(seat, (x, y), hands=((x - 50, y + 25), (x + HAND, y))).figure()
                Puppet(figure, -10).paint(canvas, figure, 1, 10)
            canvas.finish()
            pixels = np.frombuffer(target.read(components=3), np.uint8)
        self.pixels = pixels.reshape(size[1], size[0], 3)[::-1]

    def seen(self, vision, seat, box, side=12):
        """That part of a player in linear RGB, on a grid that is the same at any scale."""
        start, end = ((HEAD + CELL.real * seat + it) * self._scale + self._shift for it in box)
        edges = (start.real, start.imag, end.real, end.imag)
        part = Image.fromarray(self.pixels).resize((side, side), Image.Resampling.BILINEAR, edges)
        return linear(np.asarray(part), vision).reshape(-1, 3)


def measure(window, world, scale):
    """By vision. A mark is read by its luminance alone, against the same drawn four times life."""
    large = LineUp(window, 1, 4)
    shapes = [large.seen("typical", seat, FOREHEAD) @ TO_XYZ[1] for seat in range(MAX_SEATS)]
    line_ups = [LineUp(window, world, scale, shift) for shift in SHIFTS]
    figures = {}
    for vision in VISIONS:
        contrasts, read = [], []
        for line_up, seat in product(line_ups, range(MAX_SEATS)):
            mark = line_up.seen(vision, seat, FOREHEAD) @ TO_XYZ[1]
            contrasts.append((mark.max() + 0.05) / (mark.min() + 0.05))
            read.append(np.argmax(np.corrcoef([mark, *shapes])[0, 1:]) == seat)
        colours = (_nearest(line_ups[0], vision, box) for box in (CHEEKS, MITTEN))
        figures[vision] = Figures(*colours, min(contrasts), np.mean(read))
    return figures


def _nearest(line_up, vision, box):
    colours = [lab(np.median(line_up.seen(vision, it, box), axis=0)) for it in range(MAX_SEATS)]
    return min(np.linalg.norm(colours[one] - colours[other]) for one, other in PAIRS)


def _sheet(window):
    rows = [LineUp(window, world, 0.6).pixels for world in (1, 4, 8)]
    light = np.vstack([np.hstack([linear(row, vision) for row in rows]) for vision in VISIONS])
    return Image.fromarray((255 * light ** (1 / 2.2)).astype(np.uint8))


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?")
    out, window = parser.parse_args().out, open_hidden_window()
    print(f"{'The least on any paper':<26}", *(f"{name:>13}" for name in Figures._fields))
    for scale in (1.0, PARTY_ZOOM[0], SMALLEST):
        worlds = [measure(window, world, scale) for world in WORLDS]
        for vision in VISIONS:
            least = np.min([world[vision] for world in worlds], axis=0)
            print(f"{vision:<14}at {scale:<9.2f}", *(f"{figure:13.2f}" for figure in least))
    if out:
        _sheet(window).save(out)


if __name__ == "__main__":
    main()
