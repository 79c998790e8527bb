"""Finds the longest frames and garbage collections in a new game's first minutes of play."""

import gc
import statistics
import time

import psutil

from tests.bench.foursome import foursome, fullest

PLAY_S = 60
FRAME_MS = 1000 / 60


class Pauses:
    """A callback for `gc`. A collection on any thread stops them all."""

    def __init__(self):
        self.ms, self.full, self._began = [0.0], 0, None

    def __call__(self, phase, details):
        if phase == "start":
            self._began = time.thread_time()
        elif self._began is not None:  # another thread may have been in one already
            self.ms.append((time.thread_time() - self._began) * 1000)
            self.full += details["generation"] == 2


def measure():
    [level] = fullest(1)
    with foursome() as four:
        gc.freeze()
        four.play(level)
        four.dress()
        four.play(level)
        yield from _watch(four, level.id)
        four.play_match(kinds=("survive",))
        yield from _watch(four, "Showdown")


def _watch(four, where):
    """The frames in which a level opens are left out."""
    frames, pauses, process = [], [], psutil.Process()
    memory, end, full = process.memory_info().rss, time.monotonic() + PLAY_S, 0
    while time.monotonic() < end:
        screen, begun = four.game.screen, bool(four.game.heads)
        gc.callbacks.append(watcher := Pauses())
        ms = four.frame()
        gc.callbacks.remove(watcher)
        if begun and four.game.screen is screen:
            frames.append(ms)
            pauses += watcher.ms
            full += watcher.full
    yield f"{where}: median of {len(frames)} frames", statistics.median(frames), None, "ms"
    yield f"{where}: longest frame", max(frames), round(FRAME_MS, 1), "ms"
    yield f"{where}: frames over 8 ms", sum(ms > 8 for ms in frames), None, ""
    yield f"{where}: longest collection", max(pauses), None, "ms"
    yield f"{where}: full collections", full, 0, ""
    yield f"{where}: memory gained", (process.memory_info().rss - memory) / 1e6, None, "MB"
