"""A moving platform, and its track. One that keeps the beat has loudspeakers for bolts."""

import cmath
import math
from itertools import pairwise

from client.render import drawings, stationery, terrain
from client.render.canvas import Canvas
from client.render.colours import PENCIL, WHITE, Pens
from client.render.sketch import Drawing, Sketch
from client.render.toys.machines import badges
from client.render.toys.picture import Easel, Picture, Sight, rigid
from client.render.toys.rides.breakable import breakable_box
from levels import props
from levels.polygons import rectangle
from levels.tempo import cycle

DASH = 28.0  # px
MAX_DASHES = 600  # between two stops
THUMP = 0.4  # of a loudspeaker's size, added on the beat
HOP = 16.0  # px that the note jumps between beats


def platform(platform: props.PlatformMoving, easel: Easel) -> Picture:
    picture, crumbly = _slab(platform, easel), platform.material == "crumbly"
    return breakable_box(picture, platform.size.xy, easel) if crumbly else picture


def _slab(platform: props.PlatformMoving, easel: Easel) -> Picture:
    sketch, pens = easel.sketch(), easel.pens
    size = platform.size.xy
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    colour = badges.colour_of(easel.layout, platform.signal) if platform.signal else pens.accent
    tint = colour.toward(WHITE, 0.4) if platform.material == "paper" else None
    terrain.block(sketch, corners, platform.material, pens, tint)
    inset = complex(min(18, size.real / 4), size.imag / 2)
    bolts = (inset, size - inset)
    for bolt in bolts:
        sketch.disc(bolt, 6 + 6j, WHITE)
        sketch.ring(bolt, 6 + 6j, width=2.4)
    paint_slab, track = rigid(sketch.done()), _track(platform, easel.sketch("track"))
    beat = cycle(easel.layout.level, 0.0, 1.0) if platform.beats else None
    if not (beat or platform.signal):
        return Picture(track, paint_slab, radius=abs(size) + 20)
    speaker = drawings.drawing("machines", "speaker", Pens(accent=colour))
    note = drawings.drawing("machines", "note", pens)
    badge = badges.badge(easel.layout, platform.signal) if platform.signal else b""

    def paint(canvas: Canvas, sight: Sight) -> None:
        paint_slab(canvas, sight)
        at, turn = sight.poses[0][0], cmath.rect(1, sight.poses[0][1])
        if beat:  # by size and place alone, as a change of brightness would be a flash
            share = beat.at(sight.scene.seconds)
            for bolt in bolts:
                canvas.put(speaker, at + bolt * turn, 1 + THUMP * (1 - share) ** 3)
            hop = HOP * math.sin(math.pi * share)
            canvas.put(note, at + complex(size.real / 4, size.imag + 44 - hop) * turn)
        canvas.put(badge, at + size / 2 * turn, 0.75)

    return Picture(track, paint, radius=abs(size) + 80)


def dashes(sketch: Sketch, a: complex, b: complex) -> None:
    count = min(sketch.steps(abs(b - a), DASH), MAX_DASHES)
    for dash in range(count if a != b else 0):
        start = a + (b - a) * dash / count
        sketch.line(start, start + (b - a) * 0.5 / count, PENCIL.faded(0.7), 2.4, 0.4)


def _track(prop: props.PlatformMoving, sketch: Sketch) -> Drawing:
    middle = prop.size.xy / 2 * cmath.rect(1, prop.angle)
    stops = [point.xy + middle for point in (prop.at, *prop.path, *[prop.at] * prop.loop)]
    for a, b in pairwise(stops):
        dashes(sketch, a, b)
    return sketch.done()
