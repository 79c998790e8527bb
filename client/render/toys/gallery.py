"""All of a level's toys, drawn together."""

from collections.abc import Sequence

from client.render.canvas import Canvas
from client.render.colours import Pens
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
from client.render.toys.machines.wiring import Wiring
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

_Hung = list[tuple[Painter, Picture, slice, Mark]]


class Gallery:
    def __init__(
        self, layout: Layout, pens: Pens, solids: Sequence[Region], coarseness: float
    ) -> None:
        self._pictures = [
            PICTURES[toy.kind](toy, Easel(layout, number, pens, solids, coarseness))
            for number, toy in enumerate(layout.toys)
        ]
        self.fixed = b"".join(picture.fixed for picture in self._pictures)
        self._wiring = Wiring(layout, pens)
        self._under: _Hung = []
        self._over: _Hung = []
        for number, _ in sorted(enumerate(layout.toys), key=lambda it: _DEPTHS[it[1].kind]):
            picture, span = self._pictures[number], layout.toy_spans[number]
            for hung, painter in ((self._under, picture.under), (self._over, picture.over)):
                if painter:
                    hung.append((painter, picture, slice(span.start, span.stop), Mark(number)))

    def show(self, event: Event, now: float) -> None:
        if event.kind in TOY_EVENTS and (hear := self._pictures[event.detail].hear):
            hear(event, now)

    def paint_under(self, canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
        self._wiring.paint_wires(canvas, scene, view)
        _paint(self._under, canvas, scene, view, now)
        self._wiring.paint_badges(canvas, scene, view)

    def paint_over(self, canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
        _paint(self._over, canvas, scene, view, now)


def _paint(hung: _Hung, canvas: Canvas, scene: Scene, view: Box, now: float) -> None:
    poses, marks = scene.poses, scene.marks
    left, top, right, bottom = view
    centre, half = view.centre, abs(view.size) / 2
    for painter, picture, parts, rest in hung:
        if box := picture.box:
            if box.left > right or box.right < left or box.top > bottom or box.bottom < top:
                continue
        elif picture.radius and abs(poses[parts.start][0] - centre) > half + picture.radius:
            continue
        painter(canvas, Sight(poses[parts], marks.get(rest.toy, rest), scene, view, now))
