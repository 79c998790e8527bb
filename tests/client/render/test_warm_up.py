"""Once a level has warmed up, nothing that happens to a player reads a file or sketches."""

from unittest.mock import patch

from client.render import drawings, lettering
from client.render.canvas import Canvas
from client.render.scene import Scene
from client.render.sketch import Sketch
from client.render.stage import Stage
from client.screens.kit.typesetter import _forget_drawings
from client.screens.playing.warm_up import MOST_JOBS, WarmUp
from client.trace_file import TracedSeat
from levels import loader
from protocol.outfits import Outfit
from protocol.packets import Event
from protocol.vocabulary import TOY_EVENTS, Cause, EventKind


def test_no_event_sketches_reads_or_letters_anything_after_the_warm_up(hidden_window):
    _forget_drawings()
    level, canvas = loader.load("w1-01"), Canvas(hidden_window.ctx)
    stage, warm_up = Stage(level), WarmUp(level)
    stage.outfits = {2: Outfit("teacup", "viking", "claw", "gold")}
    figures = [TracedSeat(2, (300, 300)).figure()]
    scene = Scene.at_rest(stage.layout)._replace(figures=figures)
    for _ in range(MOST_JOBS):
        warm_up.work(canvas, stage.outfits)
    stage.paint_players(canvas, scene, 0, 0.1)
    letters, books = len(lettering.sheet().placed), drawings.book.cache_info().misses

    kinds = sorted(set(EventKind) - {*TOY_EVENTS, EventKind.CHECKPOINT})
    events = [Event(kind, 2, speed=speed) for kind in kinds for speed in (0, 1200, 2000)]
    events += [Event(EventKind.DEATH, 2, detail=cause) for cause in Cause]
    with patch.object(Sketch, "done", autospec=True, side_effect=Sketch.done) as sketched:
        for second, event in enumerate(events, 1):
            stage.show(event, figures, second)
            stage.paint_players(canvas, scene, second + 0.05, 0.1)
    assert sketched.call_count == 0
    assert (len(lettering.sheet().placed), drawings.book.cache_info().misses) == (letters, books)
