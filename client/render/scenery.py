"""Everything in a level that never moves: drawn once, and then culled to the view."""

import cmath
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec import Struct, structs

from client.render import backdrops, blocks, stationery, terrain
from client.render.canvas import Canvas
from client.render.colours import Colour, Pens
from client.render.drawings import drawing
from client.render.flags import has_finish
from client.render.lettering import Font
from client.render.level_text import Noticeboard, label_size
from client.render.nearby import Nearby
from client.render.papers import PAPERS
from client.render.sketch import LETTER, OVAL, STROKE, Drawing, Sketch
from client.render.toys.gallery import Gallery
from client.words import _
from levels import schema, stock
from levels.parts import Layout
from levels.polygons import Box, box_round, edges
from levels.schema import Level
from levels.shapes import Region, outline, regions_of, simple_parts
from levels.toys import crumbles
from levels.values import Rect

MARGIN_X = 150.0  # px from the level's left edge to the red line
HOLE_SPACING = 520.0  # px
DETAILED_PERIMETER = 250_000.0  # px of outline in a level, past which detail is spaced out
CULL_SLACK = 260.0  # px that the view may move before the culling is done again
NOTES_AHEAD = 16  # are fitted before play, since each could cost a frame
DOODLE_RADIUS = 500.0  # px: no doodle reaches further from its origin

Entry = TypeVar("Entry", bound=Struct)


class Layer:
    """A large drawing, of which only the marks near the view go to the GPU."""

    def __init__(self, picture: Drawing) -> None:
        self._marks = np.frombuffer(picture, np.float32).reshape(-1, 20)
        fields = self._marks[:, :15].T.copy()  # numpy is slow along a short last axis
        points, kind = fields[:8].reshape(4, 2, -1), fields[12]
        points[3] = np.where(kind == STROKE, points[3], points[0])
        reach = np.where(kind == STROKE, fields[13:15].max(axis=0, initial=0), 0)
        sized = (kind == OVAL) | (kind == LETTER)  # their second and third points are extents
        reach[sized] = np.abs(points[1:3, :, sized]).sum(axis=(0, 1))
        points[:, :, sized] = points[:1, :, sized]
        self._low = (points.min(axis=0) - reach).T
        self._high = (points.max(axis=0) + reach).T
        self._covered = Box(0, 0, -1, -1)
        self._visible = b""

    def within(self, view: Box) -> Drawing:
        corners = complex(view.left, view.top), complex(view.right, view.bottom)
        if not all(map(self._covered.holds, corners)):
            self._covered = covered = view.grown(CULL_SLACK)
            near = (self._high >= covered[:2]).all(axis=1) & (self._low <= covered[2:]).all(axis=1)
            self._visible = self._marks[near].tobytes()
        return self._visible


class _Doodle(NamedTuple):
    picture: Drawing
    at: complex
    turn: complex
    skew: complex


def _placed(doodle: schema.Doodle, pens: Pens) -> tuple[Box, _Doodle]:
    sprite = doodle.sprite if doodle.sprite in stock.DOODLES else "star"
    picture = drawing(stock.DOODLES[sprite], sprite, pens)
    turn = cmath.rect(doodle.scale, doodle.angle)
    turn, skew = (0j, -turn) if doodle.flip else (turn, 0j)
    box = box_round([doodle.at.xy]).grown(DOODLE_RADIUS * doodle.scale)
    return box, _Doodle(picture, doodle.at.xy, turn, skew)


def _paint_doodles(canvas: Canvas, doodles: Nearby[_Doodle], view: Box) -> None:
    for picture, at, turn, skew in doodles.near(view):
        canvas.put(picture, at, turn, 1.0, skew)


class Scenery:
    def __init__(self, layout: Layout, pens: Pens, earlier: "Scenery | None" = None) -> None:
        """Pieces that are as they were in `earlier` are not sketched again, but for `blocks`."""
        level = layout.level
        self._pieces: dict[Hashable, Drawing] = {}
        self._reusable: dict[Hashable, Drawing] = earlier._pieces if earlier else {}
        self._level, self._pens = level, pens
        doodles = [entry for entry in level.decorations if isinstance(entry, schema.Doodle)]
        self._doodles_behind = Nearby(_placed(it, pens) for it in doodles if not it.front)
        self._doodles_in_front = Nearby(_placed(it, pens) for it in doodles if it.front)
        self._notes = [entry for entry in level.decorations if isinstance(entry, schema.Note)]
        self._written: dict[int, tuple[Drawing, complex]] = {}
        self._labels: Mapping[str, str] = {}
        self.solids = regions_of(piece.shape for piece in level.geometry)
        self._board = Noticeboard(level, self.solids, self._labels)
        coarseness = max(1.0, _perimeter(level) / DETAILED_PERIMETER)
        hung = earlier.gallery if earlier else None
        self.gallery: Gallery = Gallery(layout, pens, self.solids, coarseness, hung)
        back, front = (Sketch(level.id + side, pens.ink, coarseness) for side in "bf")
        self._draw_back(back)
        self._draw_front(front)
        self._back, self._front = Layer(back.done()), Layer(front.done())

    def relabel(self, labels: Mapping[str, str]) -> None:
        """Sets the names of the keys and buttons that the notes speak of."""
        if labels != self._labels:
            self._labels, self._written = labels, {}
            self._board = Noticeboard(self._level, self.solids, labels)
            for number in range(min(len(self._notes), NOTES_AHEAD)):
                self._write(number)

    def paint(self, canvas: Canvas, view: Box) -> None:
        canvas.lay_paper(
            self._pens.paper, self._level.bounds.x + MARGIN_X, PAPERS[self._level.world]
        )
        canvas.put(self._back.within(view))
        _paint_doodles(canvas, self._doodles_behind, view)
        canvas.put(self._front.within(view))
        _paint_doodles(canvas, self._doodles_in_front, view)
        if len(self._written) < len(self._notes):  # one a frame, ahead of their coming into view
            self._write(next(it for it in range(len(self._notes)) if it not in self._written))
        centre, half = view.centre, abs(view.size) / 2
        for number, note in enumerate(self._notes):
            if abs(note.at.xy - centre) < half + note.width + CULL_SLACK:
                canvas.put(*self._written.get(number) or self._write(number))

    def _write(self, number: int) -> tuple[Drawing, complex]:
        text, at, width, size = self._board.place(self._notes[number])
        self._written[number] = stationery.sticky_note(text, width, number, size), at
        return self._written[number]

    def _draw_back(self, sketch: Sketch) -> None:
        bounds = self._level.bounds
        for hole in range(int(bounds.h / HOLE_SPACING + 1) * PAPERS[self._level.world].punched):
            at = complex(bounds.x + MARGIN_X * 0.45, bounds.y + HOLE_SPACING * (hole + 0.35))
            stationery.punch_hole(sketch, at)
        for entry in self._level.decorations:
            if isinstance(entry, schema.Stain):
                stationery.coffee_ring(sketch, entry.at.xy, entry.r)
            elif isinstance(entry, schema.Backdrop):
                self._add(sketch, entry, lambda own, part: backdrops.draw(own, part, self._pens))

    def _add(self, sketch: Sketch, entry: Entry, draw: Callable[[Sketch, Entry], None]) -> None:
        level = self._level
        key = (entry, self._pens, level.world, level.bounds.y + level.bounds.h)
        if (piece := self._reusable.get(key)) is None:
            own = Sketch(f"{level.id}{len(self._pieces)}", sketch.ink, sketch.coarseness)
            for part in _in_parts([entry]):
                draw(own, part)
            piece = own.done()
        self._pieces[key] = piece
        sketch.add(piece)

    def _draw_front(self, sketch: Sketch) -> None:
        level, pens = self._level, self._pens
        if has_finish(level):
            goal = Region(level.goal.shape).box
            stationery.highlight(sketch, goal.centre, goal.size)
        sketch.add(self.gallery.fixed)
        roots = level.bounds.y + level.bounds.h if PAPERS[level.world].weedy else math.inf
        small = blocks.sketched(level.geometry, pens, sketch.coarseness)
        for number, piece in enumerate(level.geometry):
            if number in small:
                sketch.add(small[number])
            elif not crumbles(piece):
                self._add(sketch, piece, lambda own, it: terrain.geometry(own, it, pens, roots))
        for beam in level.assist_beams:
            for part in simple_parts(beam):
                terrain.assist_beam(sketch, part)
        for entry in level.decorations:
            if isinstance(entry, schema.Arrow):
                stationery.arrow(sketch, entry.start.xy, entry.to.xy)
            elif isinstance(entry, schema.Label):
                colour = Colour.of(entry.tint) if entry.tint else pens.accent
                text, size = _(entry.text_key), label_size(entry)
                sketch.text(text, entry.at.xy, size, colour, Font.HEADING, angle=entry.angle)


def _in_parts(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if shape := getattr(entry, "shape", None):
            yield from (structs.replace(entry, shape=part) for part in simple_parts(shape))
        else:
            yield entry


def _perimeter(level: Level) -> float:
    entries = (*level.geometry, *level.hazards, *level.decorations)
    shapes = [*(entry.shape for entry in entries if hasattr(entry, "shape")), *level.assist_beams]
    rects = sum(2 * (shape.w + shape.h) for shape in shapes if isinstance(shape, Rect))
    outlines = [outline(shape) for shape in shapes if not isinstance(shape, Rect)]
    outlines += [[p.xy for p in prop.path] for prop in level.props if hasattr(prop, "path")]
    outlines += [[e.start.xy, e.to.xy] for e in level.decorations if isinstance(e, schema.Arrow)]
    return rects + sum(abs(b - a) for corners in outlines for a, b in edges(corners))
