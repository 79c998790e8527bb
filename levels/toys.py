"""Everything in a level that has a behaviour and a drawing, in the order that numbers it."""

from typing import get_args

from levels.hazards import Hazard
from levels.props import Prop
from levels.schema import Geometry, Level
from levels.shapes import Region
from levels.values import Kinded, Point


class Crumbly(Kinded, frozen=True):
    """A piece of geometry in that material."""

    id: str
    piece: Geometry


class ExtraCheckpoint(Kinded, frozen=True):
    id: str
    number: int  # among all of the level's checkpoints, from 1
    at: Point


class Cat(Kinded, frozen=True):
    """Inkblot, who watches every level."""

    id: str


class Referee(Kinded, frozen=True):
    """Who watches an arena instead."""

    id: str


Toy = Prop | Hazard | Crumbly | ExtraCheckpoint | Cat | Referee
KINDS: dict[str, type[Toy]] = {toy.__struct_config__.tag: toy for toy in get_args(Toy)}


def crumbles(piece: Geometry) -> bool:
    return piece.material == "crumbly" and piece.grabbable


def toys_of(level: Level) -> list[Toy]:
    """Those that no author names go by their place in the file."""
    geometry, checkpoints = enumerate(level.geometry), enumerate(level.checkpoints)
    return [
        *level.props,
        *level.hazards,
        *(Crumbly(f"geometry[{at}]", piece) for at, piece in geometry if crumbles(piece)),
        *(
            ExtraCheckpoint(f"checkpoints[{at}]", at + 1, it.at)
            for at, it in checkpoints
            if it.optional
        ),
        Referee("referee") if level.arena else Cat("inkblot"),
    ]


def place_of(toy: Toy) -> complex | None:
    """Roughly where it starts. The cat is everywhere."""
    if shape := getattr(getattr(toy, "piece", toy), "shape", None):
        return Region(shape).box.centre
    point: Point | None = getattr(toy, "at", None) or getattr(toy, "start", None)
    return point.xy if point else None
