"""All of a level's toys, drawn together."""

import math
from collections.abc import Hashable, Sequence

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.nearby import Nearby
from client.render.scene import Scene
from client.render.toys import (
    aids,
    basics,
    dangers,
    forces,
    items,
    machines,
    prizes,
    rides,
    set_pieces,
    showdown,
)
from client.render.toys.machines.wiring import Wiring, firing_in
from client.render.toys.picture import Easel, Painter, Picture, Pictures, Sight
from levels.parts import Layout
from levels.polygons import Box
from levels.shapes import Region
from protocol.packets import Event, Mark
from protocol.vocabulary import TOY_EVENTS

# From the back of the page to the front.
_FAMILIES = (forces, prizes, dangers, machines, showdown, rides, basics, items, set_pieces, aids)
PICTURES: Pictures = {kind: make for each in _FAMILIES for kind, make in each.PICTURES.items()}
_DEPTHS = {kind: depth for depth, kind in enumerate(PICTURES)}
# Slow to sketch, and owing nothing to the rest of the level but its pens and its beat.
SELF_CONTAINED = frozenset(
    {"zeroG", "wind", "fan", "magnet", "void", "heat", "laser", "saw"}
    | {"crumble", "crumbly", "platformFalling", "trampoline"}
)

EVERYWHERE = Box(-math.inf, -math.inf, math.inf, math.inf)

_Hung = tuple[Painter, float | None, slice, Mark]  # with a radius, if it is culled by that


class Gallery:
    def __init__(
        self,
        layout: Layout,
        pens: Pens,
        solids: Sequence[Region],
        coarseness: float,
        earlier: "Gallery | None" = None,
    ) -> None:
        """The pictures in `earlier` that cannot have changed are not sketched again."""
        self._pictures: list[Picture] = []
        self._reusable: dict[Hashable, Picture] = {}
        known = earlier._reusable if earlier else {}
        beat = layout.level.bpm, layout.level.beat_offset_ms
        for number, toy in enumerate(layout.toys):
            key, easel = (toy, pens, beat), Easel(layout, number, pens, solids, coarseness)
            self._pictures.append(known.get(key) or PICTURES[toy.kind](toy, easel))
            if toy.kind in SELF_CONTAINED:
                self._reusable[key] = self._pictures[-1]
        self.fixed = b"".join(picture.fixed for picture in self._pictures)
        self._wiring = Wiring(layout, pens)
        under: list[tuple[Box, _Hung]] = []
        over: list[tuple[Box, _Hung]] = []
        for number, _ in sorted(enumerate(layout.toys), key=lambda it: _DEPTHS[it[1].kind]):
            picture, span = self._pictures[number], layout.toy_spans[number]
            box, radius = (picture.box, None) if picture.box else (EVERYWHERE, picture.radius)
            for hung, painter in ((under, picture.under), (over, picture.over)):
                if painter:
                    hung.append(
                        (box, (painter, radius, slice(span.start, span.stop), Mark(number)))
                    )
        self._under, self._over = Nearby(under), Nearby(over)

    def show(self, event: Event, now: float) -> None:
        if event.kind in TOY_EVENTS and (hear := self._pictures[event.detail].hear):
            hear(event, now)

    def paint_under(self, canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
        firing = firing_in(scene)
        self._wiring.paint_wires(canvas, firing, scene.seconds, view)
        _paint(self._under, canvas, scene, view, now)
        self._wiring.paint_badges(canvas, firing, view)

    def paint_over(self, canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
        _paint(self._over, canvas, scene, view, now)


def _paint(hung: Nearby[_Hung], canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
    poses, marks = scene.poses, scene.marks
    centre, half = view.centre, view.size / 2
    for painter, radius, parts, rest in hung.near(view):
        if radius:
            gap = poses[parts.start][0] - centre
            if abs(gap.real) > half.real + radius or abs(gap.imag) > half.imag + radius:
                continue
        painter(canvas, Sight(poses[parts], marks.get(rest.toy, rest), scene, view, now))
