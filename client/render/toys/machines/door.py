"""A plank door on its runners, with a keyhole if a key opens it. It rattles before it shuts."""

import cmath
import math
from functools import lru_cache

from client.render import drawings, stationery
from client.render.canvas import Canvas
from client.render.colours import BROWN, INK, STONE, WOOD, Colour, Pens
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.render.toys.machines import badges
from client.render.toys.machines.platform import dashes
from client.render.toys.picture import Easel, Picture, Sight
from levels import props, signals
from levels.parts import Layout
from levels.polygons import box_round, dot, edges, rectangle, unit
from protocol.vocabulary import Mode

OAK = WOOD.toward(BROWN, 0.45)
PLANK = 19.0  # px wide
MAX_PLANKS = 24
STRAP = 15.0  # px wide
RATTLE = 3.2  # px to each side
RATTLE_RATE = 55.0  # rad/s


def door(door: props.Door, easel: Easel) -> Picture:
    at, size, turn = door.at.xy, door.size.xy, cmath.rect(1, door.angle)
    colour, offset = badges.colour_of(easel.layout, door.signal), door.open_offset.xy
    way, corners = unit(offset) or -1j, rectangle(at, size, turn)
    leaf = _leaf(door, Sketch(door.id), colour)
    locked = door.signal in _locks(easel.layout)
    emblem = drawings.drawing("machines", "keyhole" if locked else "slides", Pens(accent=colour))
    upright = 1 if locked else way * 1j
    track = easel.sketch("track")
    for corner in (pick(corners, key=lambda it: dot(it, way * 1j)) for pick in (min, max)):
        dashes(track, corner, corner + offset)
    # The middle of the edge that leads as it shuts.
    lip = min(((a + b) / 2 for a, b in edges(corners)), key=lambda it: dot(it, way)) - at
    alarm = drawings.drawing("machines", "alarm", easel.pens)

    def paint(canvas: Canvas, sight: Sight) -> None:
        place, mode = sight.poses[0][0], sight.mark.mode
        if mode == Mode.WARNING:
            place += way * 1j * RATTLE * math.sin(sight.scene.seconds * RATTLE_RATE)
        canvas.put(leaf, place, turn)
        canvas.put(emblem, place + size / 2 * turn, upright)
        if mode in (Mode.WARNING, Mode.RECOVERING):
            canvas.put(alarm, place + lip, way * 1j)

    box = box_round(corners + [corner + offset for corner in corners]).grown(70)
    return Picture(track.done(), paint, box=box)


@lru_cache(maxsize=1)
def _locks(layout: Layout) -> set[str]:
    keys = (toy.lock_id for toy in layout.toys if isinstance(toy, props.Key))
    return signals.downstream(keys, layout.toys)


def _leaf(door: props.Door, sketch: Sketch, colour: Colour) -> Drawing:
    size = door.size.xy
    corners = rectangle(0j, size)
    along, across = (1j * size.imag, size.real + 0j)
    if size.real > size.imag:
        along, across = across, along
    stationery.cut_out(sketch, corners)
    sketch.fill(corners, OAK, Pattern.MARKER)
    planks = min(sketch.steps(abs(across), PLANK), MAX_PLANKS)
    for plank in range(1, planks):
        seam = across * plank / planks
        sketch.line(seam, seam + along, OAK.toward(INK, 0.65), 2.2)
    half = unit(along) * min(STRAP, abs(along) / 8) / 2
    for middle in (along * 0.16, along * 0.84):
        strap = [middle - half, middle - half + across, middle + half + across, middle + half]
        sketch.fill(strap, colour.toward(STONE, 0.2), Pattern.MARKER)
        sketch.outline(strap, width=2.4, graphite=False)
        for plank in range(planks):
            sketch.disc(middle + across * (plank + 0.5) / planks, 2.2 + 2.2j, INK)
    sketch.outline(corners, width=4.4, graphite=False)
    return sketch.done()
