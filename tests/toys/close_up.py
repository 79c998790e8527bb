"""Chooses the contact sheet's exhibits, and the part of each that its cell shows."""

from typing import get_args

from levels import props, schema
from levels.polygons import Box
from levels.shapes import Region, footprint
from levels.toys import KINDS, place_of
from levels.values import Material
from protocol.vocabulary import SeatState
from tests.toys.exhibit import exhibits

MARGIN = 55 + 55j  # px round each point of interest
NARROWEST = 380  # px of the page
# Those whose drawings reach well past their bodies: left, top, right, bottom.
VIEWS = {
    "cat": (0, 0, 960, 600),
    "catapult": (0, 280, 560, 610),
    "handle": (180, 240, 720, 610),
    "key": (340, 340, 740, 600),
    "magnet": (250, 170, 850, 600),
    "material:grease": (260, 360, 660, 600),
    "objective:clock": (380, 340, 780, 600),
    "objective:flawless": (380, 340, 780, 600),
    "objective:haul": (390, 340, 850, 600),
    "objective:pose": (220, 20, 740, 420),
    "objective:recipe": (480, 290, 900, 600),
    "objective:snapshot": (290, 310, 670, 600),
    "parcel": (290, 280, 800, 600),
    "plate": (200, 280, 720, 600),
    "platformMoving": (250, 200, 810, 580),
    "poseOutline": (250, 90, 700, 430),
    "referee": (160, 300, 660, 600),
    "signalRelay": (80, 100, 780, 600),
    "stretchInk": (210, 300, 760, 600),
    "surge": (50, 110, 800, 600),
    "thruster": (170, 220, 550, 440),
    "tilt": (0, 0, 960, 600),
}


def one_of_each():
    """The first exhibit of each toy, material and objective, in the order of the schema."""
    first = {exhibit.kind: exhibit for exhibit in reversed(exhibits())}
    kinds = [kind for kind in KINDS if kind != "crumbly"]  # which is among the materials
    kinds += ["assistBeam", *(f"material:{name}" for name in get_args(Material))]
    kinds += [f"objective:{it.__struct_config__.tag}" for it in get_args(schema.Objective)]
    return [first[kind] for kind in kinds]


def close_up(exhibit, take, cell, caption):
    """A view in the cell's proportions, with the subject clear of the caption at its foot."""
    if exhibit.kind in VIEWS:
        left, top, right, bottom = VIEWS[exhibit.kind]
    else:
        places = [at + side * MARGIN for at in _of_interest(exhibit, take) for side in (-1, 1)]
        across, down = sorted(at.real for at in places), sorted(at.imag for at in places)
        left, top, right, bottom = across[0], down[0], across[-1], down[-1]
    page = take.level.bounds
    scale = max(max(right - left, NARROWEST) / cell.real, (bottom - top) / (cell.imag - caption))
    scale = min(scale, page.w / cell.real)
    width, height = scale * cell.real, scale * (cell.imag - caption)
    corner = complex(
        max(page.x, min((left + right - width) / 2, page.x + page.w - width)),
        max(page.y, min((top + bottom - height) / 2, page.y + page.h - height)),
    )
    return Box(corner.real, corner.imag, corner.real + width, corner.imag + scale * cell.imag)


def _of_interest(exhibit, take):
    tick = exhibit.busiest
    for seat in take.snapshots[tick].seats:
        if seat.state is not SeatState.DEAD:
            yield from (seat.head, *(hand.at for hand in seat.hands))
    poses = take.layout.by_prop(take.poses(tick))
    for toy in take.layout.toys:
        if toy.kind != exhibit.kind:
            continue
        moved = [at for at, _ in poses.get(toy.id, ())]
        yield from moved
        shape = footprint(toy) if isinstance(toy, props.Boxed) else getattr(toy, "shape", None)
        if shape:
            box, shift = Region(shape).box, moved[0] - place_of(toy) if moved else 0
            yield from (box.centre + side * box.size / 2 + shift for side in (-1, 1))
        elif (place := place_of(toy)) is not None:
            yield place
