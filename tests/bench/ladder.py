"""Lets the quality ladder meet a slow machine: the real loop, drawn by Mesa's software renderer."""

import statistics
import time
from collections import defaultdict
from itertools import pairwise

import pyglet

from client.render.quality import RUNGS
from client.window import FASTEST_FRAME_S
from levels import loader
from tests.bench.foursome import foursome

SIZE, LONGEST_S = (1280, 720), 120
FRAMES = 20  # on the last rung


def measure():
    frames, reads = defaultdict(list), defaultdict(list)
    with foursome(SIZE, drawn=True) as four:
        window, controls = four.window, four.game.controls
        four.play(loader.load("w1-01"))
        flip, update = window.flip, controls.update

        def noted(times, call):
            def note(*arguments):
                call(*arguments)
                times[window.ladder.rung].append((time.perf_counter(), time.process_time()))

            return note

        window.flip, controls.update = noted(frames, flip), noted(reads, update)
        end = time.monotonic() + LONGEST_S

        def stop_if_done(_seconds):
            if len(frames.get(len(RUNGS) - 1, ())) >= FRAMES or time.monotonic() > end:
                pyglet.app.exit()

        pyglet.clock.schedule_interval(stop_if_done, 0.2)
        pyglet.app.run(FASTEST_FRAME_S)
    for rung, times in frames.items():
        if len(times) < 2:
            continue
        quality = RUNGS[rung]
        name = f"rung {rung}, {quality.resolution:.0%} across"
        for what, figure in (("between frames", 0), ("of processor a frame", 1)):
            each = [at[figure] for at in times]
            gaps = [after - before for before, after in pairwise(each)]
            yield f"{name}: {what}", statistics.median(gaps) * 1000, None, "ms"
        yield f"{name}: device reads a frame", len(reads[rung]) / len(times), None, ""
