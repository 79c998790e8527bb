"""Measures flashing on rendered frames of stored playthroughs. See docs/access.md.

python -m tests.client.render.flashes [--sample N] [LEVEL ...]
"""

import argparse
import os
import sys
from collections import deque
from typing import NamedTuple

import numpy as np

from client.replay.lesson import play_out
from levels import loader
from levels.playthroughs import stored
from protocol.vocabulary import TICK_RATE
from tests.client.render.sight import luminance

STEP, DARKER_BELOW = 0.1, 0.8  # of relative luminance: WCAG's terms for a transition
MOST_TRANSITIONS, MOST_AREA = 3, 0.1  # in any second, and of the screen
SIZE, RATE = (160, 90), 30
MARKER_MOSH = 8
STRETCH_S, IN_VIEW = 2, 600.0  # and px from a head


class Flashing(NamedTuple):
    """The greatest shares of the screen that have too many transitions within one second."""

    together: float  # each of which turns that much of it the same way at once
    at_all: float  # counting each pixel for itself, as a line that scrolls past is counted too


def transitions(frames):
    """For each frame after the first: the pixels that have just risen, and those just fallen."""
    frames = map(luminance, frames)
    # Each pixel's extremes since its last transition, and which way that went.
    low = high = next(frames)
    way = np.zeros(low.shape, int)
    for now in frames:
        rises = (way <= 0) & (now - low >= STEP) & (low < DARKER_BELOW)
        falls = (way >= 0) & (high - now >= STEP) & (now < DARKER_BELOW)
        way, turned = np.where(rises, 1, np.where(falls, -1, way)), rises | falls
        low = np.where(turned, now, np.minimum(low, now))
        high = np.where(turned, now, np.maximum(high, now))
        yield rises, falls


def flashing(frames):
    second, together, at_all = deque(maxlen=RATE), 0.0, 0.0
    for turns in transitions(frames):
        second.append(turns)
        masks = np.array(second)
        too_often = masks.sum(axis=(0, 1)) > MOST_TRANSITIONS
        at_all = max(at_all, too_often.mean())
        together = max(together, _alternating((masks & too_often).mean(axis=(2, 3))))
    return Flashing(float(together), float(at_all))


def _alternating(areas):
    """The greatest area that is reached by one too many rises and falls in turn."""
    chains = np.zeros((MOST_TRANSITIONS + 2, 2))  # by their length, and the way that they end
    chains[0] = 1
    for rise_and_fall in areas:
        chains[1:] = np.maximum(chains[1:], np.minimum(chains[:-1, ::-1], rise_and_fall))
    return chains[-1].max()


def film_of(name):
    """Of the level's longest stored playthrough."""
    level = loader.load(name)
    return play_out(level, name, max(stored(level, None), key=lambda it: it.ticks)).film


def frames_of(window, film, start=0.0, seconds=None):
    """As the play screen shows them, with its camera, shake, boil and effects but not its HUD."""
    from client.render.camera import Camera
    from client.render.canvas import Canvas
    from client.render.scene import Scene
    from client.render.stage import Stage
    from client.shot import label_with_usual_keys

    stage, camera, canvas = Stage(film.level), Camera(film.level), Canvas(window.ctx)
    label_with_usual_keys(stage)
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(SIZE)])
    step = TICK_RATE // RATE
    end = film.length if seconds is None else round((start + seconds) * TICK_RATE)
    for tick in range(round(start * TICK_RATE), end, step):
        events = [event for _, event in film.events(tick - step, tick)]
        moment, now = film.moment(tick)._replace(events=events), tick / TICK_RATE
        scene = Scene.of(moment)
        stage.show_moment(moment, scene, now)
        frame = stage.shaken(camera.follow(moment.figures, 1 / RATE, scene, [0]), now)
        with target.activate():
            canvas.begin(SIZE[0], now)
            stage.paint_level(canvas, frame, frame.box, scene, now)
            stage.paint_players(canvas, scene, now, 1 / RATE)
            canvas.finish()
            pixels = np.frombuffer(target.read(components=3), np.uint8)
        yield pixels.reshape(SIZE[1], SIZE[0], 3)[::-1]


def stretches(film, count):
    """Their starts and lengths, spread over the time that is spent near lasers, if there is any."""
    lasers = [(it.start.xy + it.to.xy) / 2 for it in film.level.hazards if it.kind == "laser"]
    starts = range(0, max(1, film.length // TICK_RATE - 1), STRETCH_S)

    def near_a_laser(start):
        figures = film.moment((start + 1) * TICK_RATE).figures
        return any(abs(it.head - laser) < IN_VIEW for it in figures for laser in lasers)

    starts = list(filter(near_a_laser, starts)) or starts
    chosen = {starts[int((part + 0.5) * len(starts) / count)] for part in range(count)}
    return [(start, STRETCH_S) for start in sorted(chosen)]


def at_risk():
    """All of Marker Mosh, and every other level or arena with a laser."""
    levels = {name: loader.load(name) for name in loader.shipped_ids() + loader.arena_ids()}
    return [
        name
        for name, level in levels.items()
        if level.world == MARKER_MOSH or any(it.kind == "laser" for it in level.hazards)
    ]


def main():
    os.environ["ARCADE_HEADLESS"] = "1"
    from client.shot import open_hidden_window

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL")
    parser.add_argument("--sample", type=int, metavar="N", help="only N stretches of each, of 2 s")
    options, window, failed = parser.parse_args(), open_hidden_window(), False
    for name in options.levels or at_risk():
        film = film_of(name)
        parts = stretches(film, options.sample) if options.sample else [(0, None)]
        found = np.max([flashing(frames_of(window, film, *part)) for part in parts], axis=0)
        failed |= (over := bool(found[0] > MOST_AREA))
        figures = f"{found[0]:6.1%} together{found[1]:7.1%} at all"
        print(f"{name:<7}{figures}  {'OVER' if over else 'within'}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
