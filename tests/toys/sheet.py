"""Draws exhibits: the contact sheet of the docs, or a strip of each one of a kind.

python -m tests.toys.sheet OUT.png [--family NAME] [--kind KIND] [--ticks 0 30 60]
"""

import argparse
import os

from PIL import Image

from client.session.stride import figure_of
from levels.set_pieces import Tilts
from protocol.vocabulary import TICK_RATE
from tests.toys.exhibit import exhibits

CELL = (480, 320)
COLUMNS = 4


class Projector:
    """Plays a take to the game's own stage, so that effects and puppets are as they would be."""

    def __init__(self, window, size=CELL):
        from client.render.canvas import Canvas

        context = window.ctx
        self._size, self._canvas = size, Canvas(context)
        self._target = context.framebuffer(color_attachments=[context.texture(size)])

    def picture(self, take, tick, caption=""):
        from client.render.scene import Scene
        from client.render.stage import Stage

        stage = Stage(take.level)
        for event in take.events:
            if event.tick <= tick:
                seats = take.snapshots[event.tick].seats
                stage.show(event, [figure_of(seat) for seat in seats], event.tick / TICK_RATE)
        snapshot, now = take.snapshots[tick], tick / TICK_RATE
        figures = [figure_of(seat) for seat in snapshot.seats]
        marks = {mark.toy: mark for mark in snapshot.marks}
        scene = Scene(
            figures, take.poses(tick), marks, now, snapshot.checkpoint, dict.fromkeys(range(4), "E")
        )
        return self.draw(stage, scene, now, caption)

    def draw(self, stage, scene, now, caption=""):
        from client.screens.writing import fitting
        from levels.framing import Frame

        canvas, pixels, page = self._canvas, complex(*self._size), stage.page
        frame = Frame(page.centre, min(pixels.real / page.size.real, pixels.imag / page.size.imag))
        frame = frame._replace(turn=Tilts(stage.layout).turn(scene.poses))
        with self._target.activate():
            canvas.begin(pixels.real, 0, pixels)
            stage.paint_level(canvas, frame, page, scene, now)
            stage.paint_players(canvas, scene, now, 1.0, entrances=False)
            if caption:
                canvas.look(Frame(pixels / 2, 1.0))
                canvas.put(_slip(pixels), 0j)
                canvas.put(
                    fitting(caption, 26, pixels.real - 20),
                    complex(pixels.real / 2, pixels.imag - 17),
                )
            canvas.finish()
            picture = Image.frombytes("RGB", self._size, self._target.read(components=3))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _slip(pixels):
    from client.render.colours import WHITE
    from client.render.sketch import Sketch
    from levels.polygons import rectangle

    sketch = Sketch()
    sketch.fill(rectangle((pixels.imag - 34) * 1j, pixels.real + 34j), WHITE)
    return sketch.done()


def tiled(pictures, columns, gap=4):
    width, height = (side + gap for side in pictures[0].size)
    sheet = Image.new(
        "RGB", (columns * width - gap, -(-len(pictures) // columns) * height - gap), "#555"
    )
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at % columns * width, at // columns * height))
    return sheet


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("--family", default="*")
    parser.add_argument("--kind", help="draw each exhibit of this kind, large")
    parser.add_argument("--ticks", type=int, nargs="+", help="in place of the busiest")
    options = parser.parse_args()
    shown = [it for it in exhibits(options.family) if options.kind in (None, it.kind)]
    projector = Projector(open_hidden_window(), (840, 560) if options.kind else CELL)
    pictures = [
        projector.picture(take, min(tick, take.tick), f"{exhibit.kind}: {exhibit.title}")
        for exhibit in shown
        for take in [exhibit.play()]
        for tick in options.ticks or [exhibit.busiest]
    ]
    tiled(pictures, min(len(pictures), 2 if options.kind else COLUMNS)).save(options.out)


if __name__ == "__main__":
    main()
