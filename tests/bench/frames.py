"""Times the client's own work in a frame of four-player play, in the real window."""

import gc
import random
import statistics
import time

from client.feel.comfort import MAX_PARTICLES
from client.render.effects import MAX_SPLATS
from levels import loader
from protocol.packets import Event
from protocol.vocabulary import MAX_SEATS, EventKind
from tests.bench.foursome import foursome
from tests.toys.jumble import jumble

WARM_UP, FRAMES = 90, 300
GLANCE = 80  # frames of every level, the later half of which picks those that are timed
SLOWEST = 4


def measure():
    levels = [it for it in map(loader.load, loader.shipped_ids()) if it.max_players == MAX_SEATS]
    with foursome() as four:
        gc.freeze()
        four.play(levels[0])
        four.dress()
        _frames(four)  # in which the outfits are sketched
        levels = sorted(levels, key=lambda level: _glance(four, level))[-SLOWEST:]
        named = "slowest of " + ", ".join(level.id for level in levels)
        yield from _rows(named, [_level(four, it) for it in levels])
        yield from _rows("with every particle and splat", [_level(four, it, True) for it in levels])
        yield from _rows("every kind at once", [_level(four, jumble())])
        four.play_match(kinds=("race",))
        yield from _rows("Showdown", [_frames(four)])
        four.game.to_title()
        four.game.host_room()
        # Its lobby's own choice must come first, or that is what would be played.
        four.until(lambda: four.game.room and four.game.room.state.chosen)
        yield from _rows("in a room, slowest level", [_level(four, it) for it in levels])


def _rows(where, runs):
    median = max(map(statistics.median, runs))
    p99 = max(statistics.quantiles(frames, n=100)[-1] for frames in runs)
    yield f"Python in a frame, {where}, median", median, 2.5, "ms"
    yield f"Python in a frame, {where}, p99", p99, 2.5, "ms"


def _glance(four, level):
    four.play(level)
    return statistics.median([four.frame() for _ in range(GLANCE)][GLANCE // 2 :])


def _level(four, level, full=False):
    four.play(level)
    return _frames(four, full)


def _frames(four, full=False):
    luck, times = random.Random(0), []
    for _ in range(WARM_UP + FRAMES):
        if full and four.game.heads:
            _fill_pools(four.game.screen._stage, luck)
        times.append(four.frame())
    return times[WARM_UP:]


def _fill_pools(stage, luck):
    """With deaths in view, far more often than four players could die."""
    effects, view, now = stage.effects, stage._view, time.perf_counter()
    while len(effects.particles) < MAX_PARTICLES or len(effects.splats) < MAX_SPLATS:
        x, y = luck.uniform(view.left, view.right), luck.uniform(view.top, view.bottom)
        death = Event(EventKind.DEATH, luck.randrange(MAX_SEATS), x=x, y=y, number=int(abs(x)))
        stage.show(death, [], now - 0.1)
