"""Times the first opening of every screen, and of those that list things in a full data folder."""

import gc
import time
from unittest.mock import patch

from tests.bench import samples
from tests.bench.afresh import afresh, new_data_folder, without_rasterising

SCREEN_MS, LEVEL_MS = 100, 500
WITH_A_LEVEL = ("replay", "play", "show-me", "round", "editor", "trial", "question")
LISTING = (
    *("title", "levels", "own-levels", "boards", "wardrobe", "scrapbook"),
    *("profiles", "roll", "showdown", "replays", "results"),
)
SETTLING_FRAMES = 5  # in which a screen may show what it has read in the background


def measure():
    with new_data_folder():
        for name, ms in afresh(_openings):
            yield f"opening {name}", ms, LEVEL_MS if name in WITH_A_LEVEL else SCREEN_MS, "ms"
    for times, size in ((1, "a usual data folder"), (10, "ten times that")):
        with new_data_folder():
            samples.fill_data_folder(times)
            [reading] = afresh(_reading_saves)
            yield f"reading the saves, {size}", reading, LEVEL_MS, "ms"
            for name, ms in afresh(_openings, LISTING):
                yield f"  opening {name}", ms, SCREEN_MS, "ms"


def _reading_saves():
    from client.profiles.register import Register

    began = time.process_time()
    register = Register()
    yield (time.process_time() - began) * 1000
    register.close()


def _openings(names=None):
    """The longest frame from the one that opens each screen, with the choice that led to it."""
    from client.shot import open_hidden_window
    from tests.client.screens import tour

    class TimedSofa(tour.Sofa):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            gc.freeze()  # as the window does with what its start-up made
            self.frames, self._ended = [], time.thread_time()

        def frame(self):
            super().frame()
            self.frames.append((self.game.screen, (time.thread_time() - self._ended) * 1000))
            self._ended = time.thread_time()

        def until(self, condition):
            self.frame()  # so that each step of the way has a frame to itself
            super().until(condition)

    if names is None:
        tour.first_lesson()  # which the game works out in the background
    with (
        without_rasterising(),
        patch.object(tour, "Sofa", TimedSofa),
        tour.touring(open_hidden_window()) as sofa,
    ):
        for name in names or tour.TOUR:
            screen = tour.visit(sofa, name)
            for _ in range(SETTLING_FRAMES):
                sofa.frame()
            yield name, max(ms for shown, ms in sofa.frames if shown.name == screen.name)
            sofa.frames.clear()
