"""Draws exhibits: a close-up of each kind for the docs, or the whole page of some of them.

python -m tests.toys.sheet docs/toys.jpg
python -m tests.toys.sheet OUT.png [--family NAME] [--kind KIND] [--ticks 0 30 60]
"""

import argparse
import os

from PIL import Image

from client.session.stride import figure_of
from levels.set_pieces import Tilts
from protocol.vocabulary import TICK_RATE
from tests.toys.close_up import close_up, one_of_each
from tests.toys.exhibit import exhibits

CELL = (480, 320)
CONTACT_CELL = (420, 300)
CAPTION = 34  # px
COLUMNS = 4


class Projector:
    """Plays a take to the game's own stage, so that effects and puppets are as they would be."""

    def __init__(self, window, size=CELL):
        from client.render.canvas import Canvas

        context = window.ctx
        self._size, self._canvas = size, Canvas(context)
        self._target = context.framebuffer(color_attachments=[context.texture(size)])

    def picture(self, take, tick, caption="", view=None):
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
        return self.draw(stage, scene, now, caption, view)

    def draw(self, stage, scene, now, caption="", view=None):
        from client.screens.kit.writing import fitting
        from levels.framing import Frame

        canvas, pixels, page = self._canvas, complex(*self._size), stage.page
        view = view or page
        frame = Frame(view.centre, min(pixels.real / view.size.real, pixels.imag / view.size.imag))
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
                    complex(pixels.real / 2, pixels.imag - CAPTION / 2),
                )
            canvas.finish()
            picture = Image.frombytes("RGB", self._size, self._target.read(components=3))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _slip(pixels):
    from client.render.colours import WHITE
    from client.render.sketch import Sketch
    from levels.polygons import rectangle

    sketch = Sketch()
    sketch.fill(rectangle((pixels.imag - CAPTION) * 1j, pixels.real + CAPTION * 1j), WHITE)
    return sketch.done()


def tiled(pictures, columns, gap=4):
    width, height = (side + gap for side in pictures[0].size)
    sheet = Image.new(
        "RGB", (columns * width - gap, -(-len(pictures) // columns) * height - gap), "#555"
    )
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at % columns * width, at // columns * height))
    return sheet


def contact_sheet(window):
    projector, pictures = Projector(window, CONTACT_CELL), []
    for exhibit in one_of_each():
        take = exhibit.play()
        view = close_up(exhibit, take, complex(*CONTACT_CELL), CAPTION)
        pictures.append(projector.picture(take, exhibit.busiest, exhibit.kind, view))
    return tiled(pictures, COLUMNS)


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("--family", default="*")
    parser.add_argument("--kind", help="draw each exhibit of this kind, large")
    parser.add_argument("--ticks", type=int, nargs="+", help="in place of the busiest")
    options = parser.parse_args()
    if options.family == "*" and not options.kind and not options.ticks:
        contact_sheet(open_hidden_window()).save(options.out, quality=72, optimize=True)
        return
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
