"""The level as the game draws it, kept up with the edits."""

import time
from typing import Any

from msgspec.structs import replace

from client.editor.manuscript import Manuscript, level_of
from client.editor.starting_values import STARTING
from client.editor.tree import Node
from client.render.canvas import ACTOR_BOIL, Canvas
from client.render.colours import Pens
from client.render.flags import Flags
from client.render.scene import Scene
from client.render.scenery import Scenery
from levels.checks import MAX_BODIES
from levels.framing import Frame
from levels.parts import Layout, body_count
from levels.polygons import area
from levels.schema import Level
from levels.values import Poly

# A level that takes longer than this to sketch again is dragged as outlines until it is let go.
LIVE_BUDGET_S = 0.03
VEIL = 0.55  # the opacity of what is drawn over players, so that a dark room can be furnished


class Preview:
    def __init__(self) -> None:
        self._document: Node | None = None
        self._settled: Node | None = None
        self._scenery: Scenery | None = None
        self._slow = False

    def show(self, manuscript: Manuscript, passing: Node, labels: dict[str, str]) -> None:
        """`passing` is what the pointer is making of it, which is shown if there is time."""
        settled = manuscript.document
        document = settled if self._slow else passing
        if document is self._document:
            return
        began, earlier = time.thread_time(), self._scenery
        level = _drawable(manuscript.level if document is settled else level_of(document))
        layout, pens = Layout(level), Pens.of(level.palette)
        self._document, self._scenery = document, Scenery(layout, pens, earlier)
        self._flags, self._scene = Flags(level, self._scenery.solids, pens), Scene.at_rest(layout)
        self._scenery.relabel(labels)
        # Only an edit can clear `_slow`, or it would flicker in the middle of a drag. The first
        # sketch is of everything, and says nothing about the cost of a change.
        edited, self._settled = earlier and settled is not self._settled, settled
        over = time.thread_time() - began > LIVE_BUDGET_S
        self._slow = over if edited else self._slow or (over and document is not settled)

    def paint(self, canvas: Canvas, frame: Frame, now: float) -> None:
        assert self._scenery
        canvas.look(frame, ACTOR_BOIL * min(1.0, frame.zoom))
        self._scenery.paint(canvas, frame.box)
        self._flags.paint(canvas, 0, frame.box, now)
        self._scenery.gallery.paint_under(canvas, self._scene, frame.box, now)
        canvas.opacity = VEIL
        self._scenery.gallery.paint_over(canvas, self._scene, frame.box, now)
        canvas.opacity = 1.0


def _drawable(level: Level) -> Level:
    """Without the errors that the game never has to draw. What is left out keeps its outline."""
    crowded = sum(map(body_count, level.props)) > 2 * MAX_BODIES
    lists: dict[str, Any] = {
        key: tuple(it for it in getattr(level, key) if not _hollow(getattr(it, "shape", it)))
        for key in ("geometry", "hazards", "decorations", "assist_beams")
    }
    props = tuple(it for it in level.props if not (crowded and body_count(it) > MAX_BODIES))
    return replace(level, props=props, bpm=level.bpm or STARTING["bpm"], **lists)


def _hollow(shape: object) -> bool:
    return isinstance(shape, Poly) and abs(area([corner.xy for corner in shape.points])) < 1
