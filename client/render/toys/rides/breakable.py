"""How anything that breaks is shown: tape, growing cracks, falling shards, and a dashed ghost."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec.structs import replace

from client.render import stationery, terrain
from client.render.canvas import Canvas
from client.render.colours import INK, Colour
from client.render.sketch import Drawing, Sketch
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.rides.flourishes import Echo, dashed
from levels.parts import Pose
from levels.polygons import Polygon, box_round, edges, encloses, rectangle, unit
from levels.rides import CRUMBLY_TICKS
from protocol.packets import Mark
from protocol.vocabulary import GRAVITY, Mode

CRACK_STAGES = 6
CRACK_SPACING = 110.0  # px of outline between cracks
CRACK_STEP = 15.0  # px that a crack grows in a stage, at most
MAX_CRACKS, MAX_SHARDS = 24, 16
SHARD_S = 0.9  # that the pieces are seen to fall
SHARD_REACH = 700.0  # px that they fall in that time
SHAKE = 4.0  # px, just before it goes
RETURN_TELL = 0.7  # of its time away, after which it fades back in

_ON_THE_PAGE: list[Pose] = [(0j, 0.0)]


def worn(mark: Mark) -> tuple[float, float]:
    wear = min(mark.detail / CRUMBLY_TICKS, 1.0)
    return wear**2, wear


class Breakage:
    """Outlines are in the frame of the toy's first part, or of the page if it has none.

    `distress` says how hard it shakes and how far it has cracked, each from 0 to 1. Most never
    break, so most of the drawings are made when they are first needed.
    """

    def __init__(
        self,
        whole: Picture,
        outlines: Sequence[Polygon],
        easel: Easel,
        distress: Callable[[Mark], tuple[float, float]] = worn,
        colour: Colour = terrain.FINISHES["crumbly"].colour,
    ) -> None:
        self._whole, self._outlines, self._easel = whole, outlines, easel
        self._distress, self._colour = distress, colour
        self._box = box_round([corner for corners in outlines for corner in corners])
        self._break, self._turn = Echo(), 1 + 0j

    def picture(self) -> Picture:
        whole = self._whole._replace(under=self._paint, hear=self._break.hear)
        if whole.radius:  # it may break far from where it waits to come back
            return whole._replace(radius=whole.radius + 2 * SHARD_REACH)
        box = self._box.grown(40)
        return whole._replace(box=box._replace(bottom=box.bottom + SHARD_REACH))

    def _paint(self, canvas: Canvas, sight: Sight) -> None:
        mark, paint_whole = sight.mark, self._whole.under
        at, angle = sight.poses[0] if sight.poses else (0j, 0.0)
        if mark.mode is Mode.GONE:
            turn, back = cmath.rect(1, angle), (mark.amount - RETURN_TELL) / (1 - RETURN_TELL)
            canvas.put(self._ghost, at, turn)
            if back > 0:
                canvas.put(self._wash, at, turn, 0.6 * back)
            self._paint_shards(canvas, self._break.age(sight.now))
        elif paint_whole and not any(mark[1:]):
            paint_whole(canvas, sight if sight.poses else replace(sight, poses=_ON_THE_PAGE))
        elif paint_whole:
            (shaking, cracked), seconds = self._distress(mark), sight.scene.seconds
            at += complex(math.sin(seconds * 61), 0.5 * math.sin(seconds * 47)) * SHAKE * shaking
            self._turn = cmath.rect(1, angle)
            paint_whole(canvas, replace(sight, poses=[(at, angle)]))
            if cracked:
                stage = min(int(cracked * CRACK_STAGES), CRACK_STAGES - 1)
                canvas.put(self._cracks[stage], at, self._turn)

    def _paint_shards(self, canvas: Canvas, age: float) -> None:
        if age < SHARD_S:
            for shard, offset, velocity, spin in self._shards:
                at = self._break.at + offset * self._turn + (velocity + 0.5j * GRAVITY * age) * age
                canvas.put(shard, at, cmath.rect(1, spin * age), min(1, 3 * (1 - age / SHARD_S)))

    @cached_property
    def _ghost(self) -> Drawing:
        sketch = self._easel.sketch("ghost")
        for corners in self._outlines:
            for a, b in edges(corners):
                dashed(sketch, a, b, sketch.ink.faded(0.5))
        return sketch.done()

    @cached_property
    def _wash(self) -> Drawing:
        sketch = self._easel.sketch("wash")
        for corners in self._outlines:
            sketch.fill(corners, self._colour)
        return sketch.done()

    @cached_property
    def _cracks(self) -> list[Drawing]:
        sketch = self._easel.sketch("cracks")
        paths = [it for corners in self._outlines for it in _crack_paths(sketch, corners)]
        stages = []
        for stage in range(1, CRACK_STAGES + 1):
            sketch = self._easel.sketch("cracks")
            for path in paths[:MAX_CRACKS]:
                grown = math.ceil((len(path) - 1) * stage / CRACK_STAGES)
                for step in range(grown):
                    width = 2.4 + 0.8 * stage * (1 - step / grown)
                    sketch.line(path[step], path[step + 1], INK, width)
            stages.append(sketch.done())
        return stages

    @cached_property
    def _shards(self) -> list[tuple[Drawing, complex, complex, float]]:
        luck, box = self._easel.sketch("shards").luck, self._box
        size = min(max(min(box.size.real, box.size.imag) * 0.45, 9.0), 30.0)
        spots = [
            complex(box.left + box.size.real * (it * 0.618 % 1), luck.uniform(box.top, box.bottom))
            for it in range(4 * MAX_SHARDS)
        ]
        inside = [it for it in spots if any(encloses(corners, it) for corners in self._outlines)]
        shards = []
        for number, spot in enumerate(inside[: min(MAX_SHARDS, 5 + int(abs(box.size) / 25))]):
            sketch, radius = self._easel.sketch(f"shard {number}"), size * luck.uniform(0.6, 1.2)
            corners = [cmath.rect(radius * luck.uniform(0.6, 1), it * 1.26) for it in range(5)]
            sketch.fill(corners, self._colour)
            sketch.outline(corners, width=2.8, graphite=False)
            offset = spot - box.centre
            velocity = unit(offset) * luck.uniform(20, 110) - 1j * luck.uniform(0, 200)
            shards.append((sketch.done(), offset, velocity, luck.uniform(-6, 6)))
        return shards


def tape_up(sketch: Sketch, corners: Polygon) -> None:
    """Across the two top corners."""
    length = min(max(abs(box_round(corners).size) * 0.35, 34.0), 58.0)
    for slant in (1, -1):
        corner = min(corners, key=lambda it: it.imag + slant * it.real)
        stationery.tape(sketch, corner + complex(4 * slant, 4), -0.75 * slant, length)


def breakable_box(picture: Picture, size: complex, easel: Easel) -> Picture:
    """The same picture of a moving box, in the crumbly material."""
    corners, sketch, paint_box = rectangle(0j, size), easel.sketch("tape"), picture.under
    tape_up(sketch, corners)
    tape = sketch.done()

    def paint(canvas: Canvas, sight: Sight) -> None:
        if paint_box:
            paint_box(canvas, sight)
        at, angle = sight.poses[0]
        canvas.put(tape, at, cmath.rect(1, angle))

    return Breakage(picture._replace(under=paint), [corners], easel).picture()


def _crack_paths(sketch: Sketch, corners: Polygon) -> list[list[complex]]:
    """Zigzags from the outline inward, which stop short of the other side."""
    size = box_round(corners).size
    step = min(CRACK_STEP, max(min(size.real, size.imag) / 4.5, 2.0))
    perimeter = sum(abs(b - a) for a, b in edges(corners))
    spacing = min(max(CRACK_SPACING, perimeter / MAX_CRACKS), perimeter / 4)
    paths, since = [], spacing * 0.6
    for a, b in edges(corners):
        along = spacing - since
        while along < abs(b - a):
            path = [a + unit(b - a) * along]
            for zig in range(CRACK_STAGES):
                lean = (-1) ** zig * sketch.luck.uniform(0.3, 1.0)
                if encloses(corners, tip := path[-1] + unit(b - a) * 1j * cmath.rect(step, lean)):
                    path.append(tip)
            paths.append(path)
            along += spacing
        since = abs(b - a) - along + spacing
    return paths
