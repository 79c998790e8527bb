"""What gives way under a player: crumbly ground, a crumbling ledge, and a loose platform."""

import math

from msgspec import structs

from client.render import stationery, terrain
from client.render.colours import INK, ORANGE, WHITE, Colour
from client.render.toys.picture import Easel, Picture, rigid
from client.render.toys.rides.breakable import Breakage, tape_up, worn
from levels import hazards, props, toys
from levels.polygons import edges, rectangle
from levels.shapes import outline, simple_parts
from protocol.packets import Mark
from protocol.vocabulary import Mode

BISCUIT = Colour.of("#eaa968")
CRUMB_SPACING = 34.0  # px along an underside
ARROW_SPACING = 64.0  # px


def crumbly(toy: toys.Crumbly, easel: Easel) -> Picture:
    sketch, outlines = easel.sketch(), []
    for shape in simple_parts(toy.piece.shape):
        terrain.geometry(sketch, structs.replace(toy.piece, shape=shape), easel.pens, math.inf)
        outlines.append(outline(shape))
    if toy.piece.render != "taped":
        tape_up(sketch, [corner for corners in outlines for corner in corners])
    return Breakage(Picture(under=rigid(sketch.done())), outlines, easel).picture()


def crumble(hazard: hazards.Crumble, easel: Easel) -> Picture:
    """Already ragged and shedding crumbs, as one touch is enough."""
    sketch, outlines = easel.sketch(), [outline(it) for it in simple_parts(hazard.shape)]
    for corners in outlines:
        terrain.block(sketch, terrain.torn(sketch, corners, 30, 8), "crumbly", easel.pens, BISCUIT)
        for a, b in edges(corners):
            if (a - b).real > abs((a - b).imag):
                crumbs = sketch.steps(abs(b - a), CRUMB_SPACING)
                for crumb in range(crumbs):
                    at = a + (b - a) * (crumb + 0.5) / crumbs + 15j + sketch.jitter(8)
                    radii = sketch.luck.uniform(2, 4) * (1 + 1j)
                    sketch.disc(at, radii + 1.6 + 1.6j, sketch.ink)
                    sketch.disc(at, radii, BISCUIT)
    tape_up(sketch, [corner for corners in outlines for corner in corners])
    whole = Picture(under=rigid(sketch.done()))
    return Breakage(whole, outlines, easel, _doomed, BISCUIT).picture()


def falling_platform(platform: props.PlatformFalling, easel: Easel) -> Picture:
    sketch, size, material = easel.sketch(), platform.size.xy, platform.material
    corners = rectangle(0j, size)
    stationery.cut_out(sketch, corners)
    tint = ORANGE.toward(WHITE, 0.45) if material == "paper" else None
    terrain.block(sketch, corners, material, easel.pens, tint)
    arrows, half = sketch.steps(size.real, ARROW_SPACING), min(size.imag * 0.3, size.real / 4, 14)
    for arrow in range(arrows):
        middle = complex(size.real * (arrow + 0.5) / arrows, size.imag / 2)
        tips = [middle + half * it for it in (-1.2 - 0.8j, 1.2 - 0.8j, 1j)]
        sketch.fill(tips, WHITE)
        sketch.outline(tips, INK, 2.6, graphite=False)
    tape_up(sketch, corners)
    whole = Picture(under=rigid(sketch.done()), radius=abs(size) + 20)
    colour = tint or terrain.FINISHES[material].colour
    return Breakage(whole, [corners], easel, _loosened, colour).picture()


def _doomed(mark: Mark) -> tuple[float, float]:
    return 0.5 + mark.amount / 2, mark.amount


def _loosened(mark: Mark) -> tuple[float, float]:
    return (0.5 + mark.amount / 2) * (mark.mode is Mode.WARNING), worn(mark)[1]
