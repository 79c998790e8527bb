"""A moving platform, and its track."""

import cmath
from itertools import pairwise

from client.render import stationery, terrain
from client.render.colours import PENCIL, WHITE
from client.render.sketch import Drawing, Sketch
from client.render.toys.picture import Easel, Picture, rigid
from levels import props
from levels.polygons import rectangle


def platform(platform: props.PlatformMoving, easel: Easel) -> Picture:
    sketch, pens = easel.sketch(), easel.pens
    size = platform.size.xy
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    tint = pens.accent.toward(WHITE, 0.4) if platform.material == "paper" else None
    terrain.block(sketch, corners, platform.material, pens, tint)
    inset = complex(min(18, size.real / 4), size.imag / 2)
    for bolt in (inset, size - inset):
        sketch.disc(bolt, 6 + 6j, WHITE)
        sketch.ring(bolt, 6 + 6j, width=2.4)
    return Picture(
        _track(platform, easel.sketch("track")), rigid(sketch.done()), radius=abs(size) + 20
    )


def _track(prop: props.PlatformMoving, sketch: Sketch) -> Drawing:
    middle = prop.size.xy / 2 * cmath.rect(1, prop.angle)
    stops = [point.xy + middle for point in (prop.at, *prop.path, *[prop.at] * prop.loop)]
    for a, b in pairwise(stops):
        dashes = sketch.steps(abs(b - a), 28)
        for dash in range(dashes if a != b else 0):
            start = a + (b - a) * dash / dashes
            sketch.line(start, start + (b - a) * 0.5 / dashes, PENCIL.faded(0.7), 2.4, 0.4)
    return sketch.done()
