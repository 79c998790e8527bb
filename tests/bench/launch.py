"""Times `./play` from its launch until a level is on the screen and hostd is running it."""

import os
import statistics
import time
from pathlib import Path

from tests.e2e.driver import RunningGame

PLAY = Path(__file__).parents[2] / "play"
LAUNCHES = 5


def measure():
    _launch()  # sets the checkout up, and fills the driver's cache of shaders
    return [
        ("launch to playable, median", statistics.median(map(_launch, range(LAUNCHES))), 1.7, "s")
    ]


def _launch(_=None):
    began = time.perf_counter()
    arguments = (os.environ["DISPLAY"], "--level", "w1-01")
    with RunningGame(*arguments, size="1280x720", command=PLAY) as game:
        game.wait(lambda: game.screen == "play" and game.states)
        return time.perf_counter() - began
