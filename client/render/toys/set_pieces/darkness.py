"""Dark rooms: ink over all but the lanterns' light, with eyes in it and a ghost of what kills."""

import cmath
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from client.render.canvas import Canvas, Light
from client.render.colours import SEATS, WHITE, Colour, Pens
from client.render.drawings import drawing
from client.render.puppet import BLINK_EVERY_S, BLINK_S
from client.render.scene import Scene
from client.render.sketch import Drawing, Sketch, shade_mark
from client.render.toys import basics, dangers
from client.render.toys.picture import Easel, Picture, Sight
from client.render.toys.set_pieces.signs import numbers_of
from levels import props
from levels.polygons import Box, box_round
from levels.set_pieces import Lethal, reach_of
from levels.shapes import Region, footprint
from protocol.packets import Mark
from protocol.vocabulary import REACH, Mode, SeatState, limit

NIGHT = Colour.of("#0e1120").faded(0.985)
SOFT = 70.0  # px over which a room's edge fades, outside it
GLIMMER = (REACH * 1.25, 0.1)  # radius and strength, round a head: just enough to feel one's way
GHOST = 0.26  # the opacity of what kills


class _Room(NamedTuple):
    number: int
    prop: props.Darkness
    region: Region
    shade: Drawing

    def darkness(self, scene: Scene) -> float:
        mark = scene.marks.get(self.number)
        return 1 - mark.amount if mark else 1.0


class _Ghost(NamedTuple):
    number: int
    picture: Picture
    box: Box


def darkness(prop: props.Darkness, easel: Easel) -> Picture:
    first = easel.number == numbers_of(easel.layout, prop.kind)[0]
    return Picture(over=Night(easel).paint) if first else Picture()


class Night:
    """Every dark room of a level, as they share their lights."""

    def __init__(self, easel: Easel) -> None:
        self._layout = layout = easel.layout
        self._rooms = [
            _Room(number, toy, Region(footprint(toy)), _shade(toy))
            for number, toy in enumerate(layout.toys)
            if isinstance(toy, props.Darkness)
        ]
        self._lanterns = [
            (number, layout.toy_spans[number].start, toy.radius)
            for number, toy in enumerate(layout.toys)
            if isinstance(toy, props.Lantern)
        ]
        self._ghosts = list(_ghosts(easel, self._rooms))

    def paint(self, canvas: Canvas, sight: Sight) -> None:
        scene, view = sight.scene, sight.view
        near = view.grown(SOFT)
        rooms = [
            (room, dark)
            for room in self._rooms
            if room.region.box.overlaps(near) and (dark := room.darkness(scene))
        ]
        if not rooms:
            return
        figures = [figure for figure in scene.figures if figure.state != SeatState.DEAD]
        lamps = sorted(self._lamps(scene), key=lambda it: abs(it.at - view.centre) - it.radius)
        canvas.shade(
            [(it.shade, it.prop.at.xy, cmath.rect(1, it.prop.angle), dark) for it, dark in rooms],
            [*(Light(figure.head, *GLIMMER) for figure in figures), *lamps],
        )
        for ghost in self._ghosts:
            if ghost.box.overlaps(view):
                over = (dark for room, dark in rooms if room.region.box.overlaps(ghost.box))
                self._paint_ghost(canvas, ghost, sight, max(over, default=0.0))
        for figure in figures:
            inside = (dark for room, dark in rooms if room.region.touches(figure.head))
            gloom = max(inside, default=0.0)
            for lamp in lamps:
                gloom *= min(1.0, max(0.0, (abs(figure.head - lamp.at) / lamp.radius - 0.8) * 5))
            if gloom:
                upright = 1 / canvas.frame.turn
                blinking = (sight.now + figure.seat * 1.3) % BLINK_EVERY_S < BLINK_S
                canvas.put(_eyes(figure.seat, blinking), figure.head, upright, gloom)
                gaze = limit(sum(hand.at - figure.head for hand in figure.hands) / REACH) * 3
                canvas.put(drawing("cast", "pupils", Pens()), figure.head + gaze, upright, gloom)

    def _lamps(self, scene: Scene) -> Iterator[Light]:
        for number, part, radius in self._lanterns:
            if not ((mark := scene.marks.get(number)) and mark.mode is Mode.GONE):
                yield Light(scene.poses[part][0], radius)

    def _paint_ghost(self, canvas: Canvas, ghost: _Ghost, sight: Sight, dark: float) -> None:
        if not dark:
            return
        scene, span, picture = sight.scene, self._layout.toy_spans[ghost.number], ghost.picture
        mark = scene.marks.get(ghost.number) or Mark(ghost.number)
        own = replace(sight, poses=scene.poses[span.start : span.stop], mark=mark)
        canvas.opacity = GHOST * dark
        canvas.put(picture.fixed)
        for painter in (picture.under, picture.over):
            if painter:
                painter(canvas, own)
        canvas.opacity = 1.0


def _shade(prop: props.Darkness) -> Drawing:
    fringe = complex(SOFT, SOFT)
    return shade_mark(-fringe, prop.size.xy + 2 * fringe, NIGHT, SOFT)


def _ghosts(easel: Easel, rooms: list[_Room]) -> Iterator[_Ghost]:
    """Each lethal thing's own picture once more, so that its tell shows in the dark too."""
    boxes = [room.region.box for room in rooms]
    night = box_round([it.centre + side * it.size for it in boxes for side in (-0.5, 0.5)])
    pictures = basics.PICTURES | dangers.PICTURES
    for number, toy in enumerate(easel.layout.toys):
        if isinstance(toy, Lethal) and (box := reach_of(toy)).overlaps(night):
            yield _Ghost(number, pictures[toy.kind](toy, easel._replace(number=number)), box)


@cache
def _eyes(seat: int, blinking: bool) -> Drawing:
    sketch, colour = Sketch(seat), SEATS[seat].toward(WHITE, 0.35)
    for at in (-8.6 - 3.5j, 8.6 - 3.5j):
        radii = 6.8 + (1j if blinking else 7.8j)
        sketch.disc(at, radii + 1.6 + 1.6j, colour)
        sketch.disc(at, radii, WHITE)
    return sketch.done() + drawing("cast", f"mark-{seat}", Pens(ink=colour))
