"""What it takes to draw one toy.

Whatever moves is cut out or pinned, whatever breaks is taped, and whatever kills is torn and in
red pen. So a player can tell what a thing does while it is still, and without colour.
"""

import cmath
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from client.render.canvas import Canvas
from client.render.colours import Pens
from client.render.scene import Scene
from client.render.sketch import Drawing, Sketch
from levels.parts import Layout, Pose
from levels.polygons import Box
from levels.shapes import Region
from protocol.packets import Event, Mark


class Easel(NamedTuple):
    layout: Layout  # which holds the level
    number: int  # the toy's
    pens: Pens
    solids: Sequence[Region]  # the level's geometry
    coarseness: float

    def sketch(self, name: str = "") -> Sketch:
        return Sketch(self.layout.ids[self.number] + name, self.pens.ink, self.coarseness)


class Sight(Struct, frozen=True):
    poses: Sequence[Pose]  # of the toy's own parts
    mark: Mark
    scene: Scene
    view: Box
    now: float  # on the wall's clock, which runs in a pause: for idling, never for a tell


Painter = Callable[[Canvas, Sight], None]


class Picture(NamedTuple):
    fixed: Drawing = b""  # stays on the page, behind the geometry
    under: Painter | None = None  # the players
    over: Painter | None = None
    # The painters are called only near the view: by `box` if it has one, else within `radius`
    # of its first part. With neither, always.
    box: Box | None = None
    radius: float | None = None
    hear: Callable[[Event, float], None] | None = None  # each event that names the toy, and `now`


Pictures = dict[str, Callable[[Any, Easel], Picture]]  # by kind


def rigid(drawing: Drawing) -> Painter:
    """Moves a drawing with the toy's first part."""

    def paint(canvas: Canvas, sight: Sight) -> None:
        at, angle = sight.poses[0]
        canvas.put(drawing, at, cmath.rect(1, angle))

    return paint
