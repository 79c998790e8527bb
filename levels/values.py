"""The small values that level files are made of: numbers, points and shapes."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

MAX_SPAN = 16_000  # px each way: a snapshot's coordinates reach no further
MAX_POINTS = 1000  # in one shape or path

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Length = Annotated[float, Meta(gt=0, le=4 * MAX_SPAN)]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Amount = Annotated[float, Meta(ge=0, le=1e9)]
Angle = Annotated[float, Meta(ge=-1000, le=1000)]
Speed = Annotated[float, Meta(ge=0, le=10_000)]
Beats = Annotated[float, Meta(ge=0.25, le=10_000)]  # to a cycle, at the level's `bpm`
Fraction = Annotated[float, Meta(ge=0, le=1)]
SeatCount = Annotated[int, Meta(ge=1, le=4)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Text = Annotated[str, Meta(min_length=1, max_length=1000)]
Colour = Annotated[str, Meta(pattern=r"^#([0-9a-fA-F]{3}){1,2}\Z")]
Material = Literal["paper", "rubber", "ice", "grease", "crumbly", "nogrip"]


class Record(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    rename="camel",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    pass


class Kinded(Record, frozen=True, tag_field="kind", tag=lambda name: name[0].lower() + name[1:]):
    """A record whose `kind` in the file is its class's name in camel case."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Point(Record, frozen=True):
    x: Coordinate
    y: Coordinate

    @property
    def xy(self) -> complex:
        return complex(self.x, self.y)


class Size(Record, frozen=True):
    x: Length
    y: Length

    @property
    def xy(self) -> complex:
        return complex(self.x, self.y)


Points = Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_POINTS)]


class Rect(Kinded, frozen=True):
    x: Coordinate
    y: Coordinate
    w: Length
    h: Length
    angle: Angle = 0.0


class Circle(Kinded, frozen=True):
    x: Coordinate
    y: Coordinate
    r: Length


class Poly(Kinded, frozen=True):
    x: Coordinate
    y: Coordinate
    points: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MAX_POINTS)]
    angle: Angle = 0.0


class Chain(Kinded, frozen=True):
    points: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=MAX_POINTS)]
    thickness: Length


Shape = Rect | Circle | Poly | Chain


def channels(colour: str) -> tuple[float, float, float]:
    """Red, green and blue, from 0 to 1."""
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255
