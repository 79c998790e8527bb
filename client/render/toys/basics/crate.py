"""A wooden crate, darker if no arm can lift it."""

from client.render import stationery, terrain
from client.render.colours import WOOD, Colour
from client.render.patterns import Pattern
from client.render.toys.picture import Easel, Picture, rigid
from client.render.toys.rides.breakable import breakable_box
from levels import props
from levels.polygons import rectangle
from protocol.vocabulary import HEAVY_MASS

HEAVY_WOOD = Colour.of("#c99460")


def crate(crate: props.Crate, easel: Easel) -> Picture:
    sketch, pens = easel.sketch(), easel.pens
    size = crate.size.xy
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    if crate.material == "paper":
        sketch.fill(corners, HEAVY_WOOD if crate.mass >= HEAVY_MASS else WOOD, Pattern.MARKER)
        sketch.outline(corners, width=4, graphite=False)
    else:
        terrain.block(sketch, corners, crate.material, pens)
    rim = min(size.real, size.imag, 90) * 0.14 * (1 + 1j)
    inner = rectangle(rim, size - 2 * rim)
    sketch.outline(inner, width=2.2, graphite=False)
    sketch.line(inner[0], inner[2], width=2.4)
    sketch.line(inner[1], inner[3], width=2.4)
    for outer, corner in zip(corners, inner, strict=True):
        sketch.disc((outer + corner) / 2, 1.7 + 1.7j, sketch.ink)
    picture = Picture(under=rigid(sketch.done()), radius=abs(size) + 20)
    return breakable_box(picture, size, easel) if crate.material == "crumbly" else picture
