"""Times a level's load, the editor and the replay viewer, on inputs from small to vast."""

import gc
import statistics
import time
from functools import partial

import psutil

from levels import loader
from tests.bench import samples
from tests.bench.afresh import afresh, new_data_folder, without_rasterising
from tests.e2e.driver import PATIENCE_S

LOAD_MS, RESPONSE_MS, FRAME_MS = 500, 100, 16.7
FRAMES, EDITS, SEEKS = 30, 5, 5
SHAPES = 10_000
BUSY_PERCENT = 15
POLL_S = 0.1


def measure():
    smallest, *_, largest = samples.by_size()
    with new_data_folder() as home:
        tenfold, bricks = (
            str(samples.written(it, home))
            for it in (samples.tenfold(largest), samples.bricks(SHAPES))
        )
        for size, name in (
            (f"the smallest level, {smallest.id}", smallest.id),
            (f"the largest, {largest.id}", largest.id),
            ("ten times that", tenfold),
            (f"{SHAPES:,} shapes", bricks),
        ):
            for job in (_playing, _editing):
                for what, *figure in afresh(_at_the_title, job, name):
                    yield what.format(size), *figure, "ms"
        for size, level, minutes in (
            (f"a minute of {largest.id}", largest, 1),
            (f"ten minutes of {largest.id}", largest, 10),
            ("a minute of ten times that level", loader.load(tenfold), 1),
        ):
            for what, *figure in afresh(_at_the_title, _viewing, samples.replay(level, minutes)):
                yield what.format(size), *figure, "ms"


class _Stopwatch:
    """Processor time of all the real window's threads, less the swap, and of its hostd."""

    def __init__(self, window):
        self.game, self._window = window.game, window

    def frame_ms(self, act=lambda: None):
        """Of an act and the frame that shows it."""
        began = time.process_time()
        act()
        self._window.dispatch_events()
        self._window.on_draw()
        return (time.process_time() - began) * 1000

    def median_ms(self, acts):
        return statistics.median(map(self.frame_ms, acts))

    def idle_frame_ms(self):
        return statistics.median(self.frame_ms() for _ in range(FRAMES))

    def wait_ms(self, act, until):
        """Less the frames that only wait, of which a busy machine has more."""
        [hostd] = (it for it in psutil.Process().children() if "serve" in it.cmdline())

        def spent():
            return time.process_time() + sum(hostd.cpu_times()[:2])

        began, deadline, waiting = spent(), time.monotonic() + PATIENCE_S, 0.0
        self.frame_ms(act)
        while not until():
            assert time.monotonic() < deadline, f"stuck at {self.game.screen.name}"
            time.sleep(POLL_S)
            before = time.thread_time()
            self.frame_ms()
            waiting += 0.0 if until() else time.thread_time() - before
        return (spent() - began - waiting) * 1000


def _at_the_title(job, argument):
    from tests.bench.foursome import foursome

    with foursome() as party, without_rasterising():
        watch, game = _Stopwatch(party.window), party.game
        gc.freeze()  # as the window does with what its start-up made
        watch.frame_ms(game.to_title)
        _until_loaded(psutil.Process().children())
        yield from job(watch, game, argument)


def _until_loaded(processes):
    """hostd and the mixer start with the window, and are ready long before a player is."""
    for process in processes:
        while process.cpu_percent(0.1) > BUSY_PERCENT:
            pass


def _playing(watch, game, name):
    ms = watch.wait_ms(lambda: game.to_level(loader.load(name)), lambda: game.heads)
    yield "loading {}", ms, LOAD_MS


def _editing(watch, game, name):
    yield "  opening it in the editor", watch.frame_ms(partial(game.to_editor, name)), LOAD_MS
    bench = game.screen.bench
    yield "  a frame there, with all of it in view", watch.idle_frame_ms(), FRAME_MS
    bench.select([("geometry", 0)])
    yield "  moving a shape", watch.median_ms([partial(bench.nudge, 16)] * EDITS), RESPONSE_MS
    yield "  undoing that", watch.median_ms([bench.undo] * EDITS), RESPONSE_MS


def _viewing(watch, game, path):
    from client.screens.films import viewer

    opening = partial(viewer.watch, game, lambda: path)
    ms = watch.wait_ms(opening, lambda: game.screen.name == "replay")
    yield "opening a replay: {}", ms, LOAD_MS
    yield "  a frame of it", watch.idle_frame_ms(), FRAME_MS
    length = game.screen.projector.film.length
    seeks = [partial(game.screen.seek, length * at / SEEKS) for at in range(SEEKS, 0, -1)]
    yield "  a seek", watch.median_ms(seeks), RESPONSE_MS
