"""What the editor draws over the level: the grid, outlines, handles, plans and the bot's path."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from client.editor import forms, things, tree, wires
from client.editor.handles import Grip
from client.editor.pointer import Pointer
from client.editor.proving import Errand
from client.editor.things import BOUNDS, GRID, Thing
from client.editor.view import PAGE, View
from client.render.canvas import SCREEN, Canvas
from client.render.colours import BLUE, DESK, GREEN, INK, ORANGE, RED, SEATS, WHITE, YELLOW, Colour
from client.render.flags import has_finish
from client.render.puppet import head
from client.render.sketch import Drawing, Sketch, straight, stroke_mark
from client.screens.kit.writing import written
from client.words import _
from levels.polygons import Box, box_round, rectangle

FINEST_GRID = 14.0  # px on the stage between lines: any closer, and only every fourth is ruled
LONGEST_STRIDE = 200.0  # px: a longer step in a path is a respawn
HANDLE_COLOURS = {Grip.SIZE: WHITE, Grip.POINT: BLUE, Grip.TURN: GREEN, Grip.PLUG: YELLOW}


def ruled(points: Sequence[complex], colour: Colour, width: float) -> Drawing:
    return b"".join(
        stroke_mark(straight(a, b), colour, (width, width)) for a, b in pairwise(points) if a != b
    )


@lru_cache(maxsize=256)
def patch(box: Box, colour: Colour) -> Drawing:
    sketch = Sketch()
    sketch.fill(rectangle(complex(box.left, box.top), box.size), colour)
    return sketch.done()


class Markings:
    """Lines are placed on the stage, so that they are as thick at any zoom."""

    def __init__(self, canvas: Canvas, view: View, pointer: Pointer) -> None:
        self._canvas, self._view, self._pointer = canvas, view, pointer
        self._bench, self._seen = pointer.bench, view.frame.box

    def paint(self, errand: Errand | None, pointing: bool) -> None:
        self._canvas.look(SCREEN, 0)
        self._grid()
        self._course()
        self._plan()
        if errand:
            self._proof(errand)
        bench = self._bench
        for fault in bench.manuscript.faults:
            if (where := bench.survey.owner(tree.where_of(fault.where))) is not None:
                self._outline(bench.survey.things[where], RED if fault.fatal else ORANGE, 5)
        for thing in bench.selected:
            self._outline(thing, BLUE, 3.5)
        if pointing:
            self._in_hand()
        if not (bench.stamp or self._pointer.dragging or self._pointer.traced):
            self._handles()

    def _line(self, points: Sequence[complex], colour: Colour, width: float) -> None:
        self._canvas.put(ruled([self._view.to_stage(at) for at in points], colour, width))

    def _outline(self, thing: Thing, colour: Colour, width: float) -> None:
        if thing.box.overlaps(self._seen):
            self._line([*thing.corners, thing.corners[0]], colour, width)
        if "path" in thing.node:
            stops = [things.anchor(thing.node) or 0j, *map(tree.xy, thing.node["path"])]
            self._line(stops, colour.faded(0.7), 2)

    def _grid(self) -> None:
        view, seen, step = self._view, self._seen, float(GRID)
        ink = Colour.of(self._bench.manuscript.level.palette.ink)  # which shows on its paper
        while step * view.frame.zoom < FINEST_GRID:
            step *= 4
        corner = complex(math.floor(seen.left / step), math.floor(seen.top / step)) * step
        self._canvas.put(_rulings(step * view.frame.zoom, ink), view.to_stage(corner))
        bounds = self._bench.survey.things[BOUNDS]
        inside = box_round([PAGE.nearest(view.to_stage(at)) for at in bounds.corners])
        for outside in (
            PAGE._replace(bottom=inside.top),
            PAGE._replace(top=inside.bottom),
            inside._replace(left=PAGE.left, right=inside.left),
            inside._replace(left=inside.right, right=PAGE.right),
        ):
            if outside.size.real and outside.size.imag:
                self._canvas.put(patch(outside, DESK.faded(0.22)))
        self._outline(bounds, ink.faded(0.6), 2)

    def _course(self) -> None:
        view, document = self._view, self._bench.document
        for seat, spawn in enumerate(document["spawn"]):
            self._canvas.put(head(seat, "cheer"), view.to_stage(tree.xy(spawn)), view.frame.zoom)
        if not has_finish(self._bench.manuscript.level):  # so the game draws no goal
            goal = self._bench.survey.things["goal",]
            self._outline(goal, GREEN.faded(0.7), 2)
            caption = _("last refuge") if document["arena"] == "survive" else _("middle")
            self._canvas.put(written(caption, 22, GREEN), view.to_stage(goal.box.centre))
        for number, flag in enumerate(document["checkpoints"], 1):
            self._tag(tree.xy(flag["at"]), str(number), GREEN)

    def _plan(self) -> None:
        bench = self._bench
        found = bench.survey.things
        steps = [thing for where, thing in found.items() if where[:2] == ("plans", bench.plan)]
        if steps:
            stops = [found["spawn", 0], *steps, found["goal",]]
            self._line([thing.box.centre for thing in stops], ORANGE.faded(0.45), 2.5)
        for number, step in enumerate(steps, 1):
            self._tag(step.box.centre, str(number), ORANGE, forms.spoken(step.node["kind"]))

    def _tag(self, place: complex, text: str, colour: Colour, caption: str = "") -> None:
        at = self._view.to_stage(place)
        self._canvas.put(_dot(colour, 13) + written(text, 21, WHITE), at)
        self._canvas.put(written(caption, 24, colour, align=0), at + 18)

    def _proof(self, errand: Errand) -> None:
        canvas, view = self._canvas, self._view
        faded = 1.0 if errand.document is self._bench.document else 0.35
        canvas.look(view.frame, 0)
        canvas.put(_paths(errand.paths, round(4 / view.frame.zoom, 1)), opacity=faded)
        canvas.look(SCREEN, 0)
        for seat, at in enumerate(errand.heads):
            canvas.put(head(seat, "cheer"), view.to_stage(at), max(0.5, view.frame.zoom), faded)

    def _in_hand(self) -> None:
        pointer, bench = self._pointer, self._bench
        if bench.wiring or pointer.wire_from:
            for thing in bench.survey.things.values():
                if wires.fires(thing.node) or wires.awaits(thing.node):
                    self._outline(thing, YELLOW, 4)
        if pointer.wire_from:
            self._line([pointer.wire_from.box.centre, pointer.at], ORANGE, 4)
        if pointer.traced is not None:
            self._line([*pointer.traced, pointer.place], BLUE, 3)
            for at in (*pointer.traced, pointer.place):
                self._canvas.put(_dot(BLUE, 6), self._view.to_stage(at))
        elif pointer.lassoing and pointer.start is not None:
            corners = rectangle(pointer.start, pointer.at - pointer.start)
            self._line([*corners, *corners[:1]], BLUE, 2)
        elif ghost := pointer.ghost():
            corners = things.corners_of(ghost, pointer.place)
            self._line([*corners, corners[0]], BLUE.faded(0.7), 2.5)
        elif bench.stamp:
            self._canvas.put(_dot(BLUE, 6), self._view.to_stage(pointer.place))
            for where, thing in bench.survey.things.items():
                if thing.node is not tree.get(bench.manuscript.document, where):
                    self._outline(thing, BLUE, 2.5)
        elif not pointer.dragging and (hovered := pointer.hovered):
            self._outline(hovered, BLUE.faded(0.45), 2.5)

    def _handles(self) -> None:
        canvas, view, near = self._canvas, self._view, self._pointer.handle
        for handle in self._bench.handles(view.frame.zoom):
            if handle.root is not None:
                self._line([handle.root, handle.at], BLUE.faded(0.6), 2)
            if PAGE.holds(at := view.to_stage(handle.at)):
                canvas.put(_handle(handle.grip), at, 1.35 if near and near.at == handle.at else 1)


@cache
def _dot(colour: Colour, radius: float) -> Drawing:
    sketch = Sketch()
    sketch.disc(0j, (radius + 2) * (1 + 1j), INK)
    sketch.disc(0j, radius * (1 + 1j), colour)
    return sketch.done()


@cache
def _handle(grip: Grip) -> Drawing:
    if grip is Grip.ADD:
        return _dot(WHITE, 6) + ruled([-4, 4], BLUE, 2) + ruled([-4j, 4j], BLUE, 2)
    return _dot(HANDLE_COLOURS[grip], 9 if grip in (Grip.PLUG, Grip.TURN) else 6)


@lru_cache(maxsize=1)
def _rulings(step: float, ink: Colour) -> Drawing:
    colour, reach = ink.faded(0.07), SCREEN.box.size + step * (1 + 1j)
    lines = [[n * step, complex(n * step, reach.imag)] for n in range(int(reach.real / step) + 1)]
    lines += [
        [n * step * 1j, complex(reach.real, n * step)] for n in range(int(reach.imag / step) + 1)
    ]
    return b"".join(ruled(line, colour, 1.2) for line in lines)


@lru_cache(maxsize=1)
def _paths(paths: tuple[tuple[complex, ...], ...], width: float) -> Drawing:
    return b"".join(
        ruled(stride, SEATS[seat], width)
        for seat, path in enumerate(paths)
        for stride in pairwise(path)
        if abs(stride[1] - stride[0]) < LONGEST_STRIDE
    )
