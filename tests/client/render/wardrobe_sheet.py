"""Draws everything that can be worn.

python -m tests.client.render.wardrobe_sheet docs/cosmetics.jpg
python -m tests.client.render.wardrobe_sheet OUT.png --page fittings --zoom 1.5
"""

import argparse
import os

os.environ["ARCADE_HEADLESS"] = "1"  # before anything imports Arcade

import numpy as np
from PIL import Image

from client.render import puppet
from client.render.canvas import Canvas
from client.render.colours import INK, PAPER, WHITE, Colour, Pens
from client.render.cosmetics import cosmetic_name, swatch
from client.render.sketch import Sketch
from client.session.moment import Figure
from client.shot import open_hidden_window
from levels import loader
from levels.framing import Frame
from levels.polygons import rectangle
from protocol.outfits import GLOVES, HATS, HEADS, INKS, SLOTS, Outfit
from protocol.packets import Hand
from protocol.vocabulary import HEAD_RADIUS, LEFT, RIGHT, HandPose, SeatState

WIDTH = 1200  # px of the page
SILHOUETTE_ZOOM = 16 / HEAD_RADIUS  # which makes a plain head 32 px across
SILHOUETTE_CELL = 60  # px
FACES = ("calm", "keen", "glee", "cheer", "strain", "wheee", "fright")


class Easel:
    def __init__(self, window):
        self._context, self._canvas = window.ctx, Canvas(window.ctx)

    def picture(self, paint, size, zoom=1.0, paper=PAPER):
        """`size` is in px of the page, whose origin is in the middle."""
        context, canvas = self._context, self._canvas
        pixels = (round(size.real * zoom), round(size.imag * zoom))
        target = context.framebuffer(color_attachments=[context.texture(pixels)])
        with target.activate():
            canvas.begin(pixels[0], 0, complex(*pixels))
            canvas.look(Frame(0j, zoom))
            sketch = Sketch()
            sketch.fill(rectangle(-size, 2 * size), paper)
            canvas.put(sketch.done())
            canvas.put(paint) if isinstance(paint, bytes) else paint(canvas)
            canvas.finish()
            picture = Image.frombytes("RGB", pixels, target.read(components=3))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def silhouette(self, drawing):
        """True wherever more than half of the paper is covered."""
        size = SILHOUETTE_CELL / SILHOUETTE_ZOOM * (1 + 1j)
        on_white, on_black = (
            np.asarray(self.picture(drawing, size, SILHOUETTE_ZOOM, Colour(*[shade] * 3)), int)
            for shade in (1, 0)
        )
        return (on_white - on_black).mean(axis=2) < 128

    def grid(self, cells, columns, height, zoom, paper=PAPER):
        """Each cell is a caption, and what paints it round a point."""
        rows, width = -(-len(cells) // columns), WIDTH / columns
        size = complex(WIDTH, rows * height)

        def paint(canvas):
            for number, (caption, paint_cell) in enumerate(cells):
                row, column = divmod(number, columns)
                at = complex((column + 0.5) * width, (row + 0.5) * height) - size / 2
                paint_cell(canvas, at)
                sketch, ink = Sketch(), INK if paper.red > 0.5 else WHITE
                sketch.text(caption, at + (height / 2 - 11) * 1j, 15, ink, width=width - 8)
                canvas.put(sketch.done())

        return self.picture(paint, size, zoom, paper)


def portrait(seat, outfit, face="calm", drop=0j):
    drawing = puppet.head(seat, face, outfit) + puppet.pupils(face)
    return lambda canvas, at: canvas.put(drawing, at + drop)


def player(seat, outfit, state=SeatState.ALIVE):
    def paint(canvas, at):
        left, right = (Hand(at + to, 0, 0, HandPose.OPEN) for to in (-66 - 34j, 70 - 16j))
        figure = Figure(seat, state, False, at, 0j, (left, right))
        doll = puppet.Puppet(figure, -9, outfit)
        doll.paint(canvas, figure, 1, 1)

    return paint


def poses(seat, gloves):
    def paint(canvas, at):
        for side, y in ((LEFT, -36j), (RIGHT, 20j)):
            for place, pose in enumerate(HandPose):
                glove = puppet.mitten(seat, side, pose, Outfit(gloves=gloves))
                canvas.put(glove + puppet.initial(side), at + 66 * (place - 1.55) + y)

    return paint


def heads(easel, zoom):
    cells = [
        (cosmetic_name("head", id), portrait(number % 4, Outfit(head=id), FACES[number % 7], -6j))
        for number, id in enumerate(HEADS)
    ]
    strip = Image.new("RGB", (round(WIDTH * zoom), SILHOUETTE_CELL), "white")
    for number, id in enumerate(HEADS):
        shape = Image.fromarray(easel.silhouette(puppet.head(0, "calm", Outfit(head=id))))
        x = round((number + 0.5) * strip.width / len(HEADS)) - SILHOUETTE_CELL // 2
        strip.paste("black", (x, 0), shape)
    return [easel.grid(cells, 8, 122, zoom), strip]


def hats(easel, zoom):
    cells = [
        (cosmetic_name("hat", id), portrait(number % 4, Outfit(hat=id), drop=15j))
        for number, id in enumerate(HATS)
    ]
    return [easel.grid(cells, 9, 130, zoom)]


def gloves(easel, zoom):
    cells = [(cosmetic_name("gloves", id), poses(at % 4, id)) for at, id in enumerate(GLOVES)]
    return [easel.grid(cells, 4, 130, zoom)]


def inks(easel, zoom):
    dark = Pens.of(loader.load("w8-01").palette).paper
    plain = [(cosmetic_name("ink", id), player(1, Outfit(ink=id))) for id in INKS]
    dressed = [
        ("", player(at % 4, Outfit(HEADS[at + 4], HATS[at * 3 + 1], GLOVES[at], id)))
        for at, id in enumerate(INKS)
    ]
    return [easel.grid(plain, 6, 112, zoom), easel.grid(dressed, 6, 150, zoom, dark)]


def fittings(easel, zoom):
    """Every head in a few hats, and in stone."""
    tried = ("viking", "headphones", "headband", "snorkel", "clown-wig")
    cells = [("", portrait(1, Outfit(id, hat), drop=10j)) for hat in tried for id in HEADS[1:]]
    cells += [("", portrait(1, Outfit(id), puppet.STATUE)) for id in HEADS[1:]]
    flying = [("", player(1, Outfit(id, "wizard"), SeatState.DRONE)) for id in HEADS[2:]]
    return [easel.grid(cells, 15, 105, zoom), easel.grid(flying, 7, 140, zoom)]


def swatches(easel, zoom):
    cells = [
        (id, lambda canvas, at, slot=slot, id=id: canvas.put(swatch(slot, id), at - 9j))
        for slot, ids in SLOTS.items()
        for id in ids
    ]
    return [easel.grid(cells, 12, 112, zoom)]


PAGES = {page.__name__: page for page in (heads, hats, gloves, inks, fittings, swatches)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("--page", nargs="+", choices=PAGES, default=list(PAGES)[:4])
    parser.add_argument("--zoom", type=float, default=1.4)
    options = parser.parse_args()
    easel = Easel(open_hidden_window())
    strips = [strip for page in options.page for strip in PAGES[page](easel, options.zoom)]
    sheet = Image.fromarray(np.vstack([np.asarray(strip) for strip in strips]))
    sheet.save(options.out, quality=76, optimize=True)


if __name__ == "__main__":
    main()
