"""Films the README's GIF from rounds between computers: python -m tests.showdown.trailer OUT"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageSequence

from client import display
from client.replay.film import Film
from client.replay.span import Span
from hostd.sim import view
from hostd.workshop.sparring import bouts
from levels import loader
from levels.parts import Layout
from protocol.vocabulary import TICK_RATE

SCENES = {"w1-a": (9.6, 12.9), "w5-b": (6.5, 9.5), "w2-e": (10.5, 13.5)}  # from and to, in s
SEED = 1


def filmed(arena):
    snapshots, events = [], []

    def watch(world, happened):
        events.extend((len(snapshots), event) for event in happened)
        snapshots.append(view.snapshot(world, 1, world.clock, 0, {}, False))

    bouts.play_round(arena, bouts.drawn(["hard"] * 4, SEED), watch=watch)
    clocks = [it.clock for it in snapshots]
    return Film(Layout(arena), range(len(clocks)), clocks, snapshots.__getitem__, events)


def main(out):
    window, frames = display.open_offscreen(), []
    from client.replay.gif import FRAME_MS, Export
    from client.replay.projector import Projector

    with tempfile.TemporaryDirectory() as folder:
        for name, seconds in SCENES.items():
            projector = Projector(filmed(loader.load(name)))
            span = Span(*(it * TICK_RATE for it in seconds))
            export = Export(window.ctx, projector, span, Path(folder, "scene.gif"))
            while export.saved is None:
                export.draw_frame(wait=True)
            export.saved.result()
            with Image.open(export.path) as scene:
                frames += [it.convert("RGB") for it in ImageSequence.Iterator(scene)]
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
