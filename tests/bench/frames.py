"""Times the client's own work in a frame of four-player play, in the real window."""

import random
import statistics
import time
from unittest.mock import patch

import pyglet

from client.session.session import Session
from client.window import GameWindow
from levels import loader
from protocol.vocabulary import MAX_SEATS
from tests.client.input.rig import FakePad, FakePorts
from tests.toys.jumble import jumble

WARM_UP, FRAMES = 60, 400
DRAW_CALLS = ("glDrawArraysInstanced", "glDrawElementsInstanced")

FULLEST = 3  # of the shipped levels are timed: those with the most props and hazards


def measure():
    """Processor time on the drawing thread, less that inside GL's draw calls and the swap.

    Those are where a software rasteriser works, and a graphics card would not use this thread.
    """
    pads, in_gl = [FakePad() for _ in range(MAX_SEATS)], [0.0]

    def timed(call):
        def timed_call(*arguments):
            began = time.thread_time()
            call(*arguments)
            in_gl[0] += time.thread_time() - began

        return timed_call

    draw_calls = {name: timed(getattr(pyglet.gl, name)) for name in DRAW_CALLS}
    with (
        Session(bind="127.0.0.1") as session,
        patch("client.input.controls.system_pads", lambda: FakePorts(pads)),
        patch.multiple(pyglet.gl, **draw_calls),
    ):
        window = GameWindow(session, (320, 180))
        shipped = sorted(map(loader.load, loader.shipped_ids()), key=_things)[-FULLEST:]
        alone = [_frames(window, pads, in_gl, level) for level in shipped]
        every_kind = [_frames(window, pads, in_gl, jumble())]
        window.game.host_room()
        while not window.game.room:
            window.on_draw()
        hosting = [_frames(window, pads, in_gl, level) for level in shipped]
        window.close()
    return [
        *_rows("four players, slowest level", alone),
        *_rows("four in a room, slowest level", hosting),
        *_rows("four players, every kind at once", every_kind),
    ]


def _things(level):
    return len(level.props) + len(level.hazards)


def _rows(who, levels):
    median = max(map(statistics.median, levels))
    p99 = max(statistics.quantiles(frames, n=100)[-1] for frames in levels)
    return [
        (f"Python in a frame, {who}, median", median, 2.5, "ms"),
        (f"Python in a frame, {who}, p99", p99, 2.5, "ms"),
    ]


def _frames(window, pads, in_gl, level):
    luck, times = random.Random(0), []
    window.game.to_level(level)
    for pad in pads:
        pad.tap("a", "a")
    while len(times) < WARM_UP + FRAMES:
        in_gl[0], began = 0.0, time.thread_time()
        window.dispatch_events()
        for pad in pads:
            if luck.random() < 0.1:
                pad.push(complex(luck.uniform(-0.2, 1), luck.uniform(-0.7, 0.7)))
                pad.set(leftshoulder=(left := luck.random() < 0.5), rightshoulder=not left)
        window.on_draw()
        if len(window.game.heads) == MAX_SEATS:
            times.append((time.thread_time() - began - in_gl[0]) * 1000)
        window.flip()
    return times[WARM_UP:]
