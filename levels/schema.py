"""The schema of a level file, version 1."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from levels.hazards import Hazard
from levels.plans import MAX_PLANS, Plan
from levels.polygons import Box
from levels.props import Prop
from levels.values import (
    MAX_SPAN,
    Amount,
    Angle,
    Colour,
    Coordinate,
    Kinded,
    Length,
    Material,
    Name,
    Number,
    Point,
    Record,
    SeatCount,
    Shape,
    Text,
)

VERSION = 1
MAX_CHECKPOINTS = 255  # a snapshot names the party's in one byte

Span = Annotated[float, Meta(ge=1, le=MAX_SPAN)]


class Bounds(Record, frozen=True):
    x: Coordinate
    y: Coordinate
    w: Span
    h: Span

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.x + self.w, self.y + self.h)

    def holds(self, point: complex) -> bool:
        return 0.0 <= point.real - self.x <= self.w and 0.0 <= point.imag - self.y <= self.h


class Palette(Record, frozen=True):
    paper: Colour
    ink: Colour
    accent: Colour
    flash_safe: bool
    contrast_ratio: Amount


class Goal(Record, frozen=True):
    shape: Shape
    requires: Literal["any", "all"]


class Checkpoint(Record, frozen=True):
    at: Point
    optional: bool = False


class Geometry(Record, frozen=True):
    shape: Shape
    material: Material
    render: Literal["drawn", "cutout", "taped", "pinned", "torn"]
    grabbable: bool = True
    tint: Colour | None = None


class Clock(Kinded, frozen=True):
    id: Name


class Flawless(Kinded, frozen=True):
    id: Name


class Haul(Kinded, frozen=True):
    id: Name
    relic_ids: Annotated[tuple[Name, ...], Meta(min_length=1)]


class Pose(Kinded, frozen=True):
    id: Name
    pose_id: Name


class Recipe(Kinded, frozen=True):
    id: Name
    recipe_id: Name


class Predicate(Record, frozen=True):
    min_seats: SeatCount | None = None
    all_seats_in_frame: bool = False
    all_airborne: bool = False
    any_inverted: bool = False
    near_prop_id: Name | None = None
    chained_seats: SeatCount | None = None


class Snapshot(Kinded, frozen=True):
    id: Name
    predicate: Predicate


Objective = Clock | Flawless | Haul | Pose | Recipe | Snapshot


class Note(Kinded, frozen=True):
    at: Point
    text_key: Text
    width: Annotated[float, Meta(ge=1, le=4000)] = 320.0


class Doodle(Kinded, frozen=True):
    at: Point
    sprite: Name
    angle: Angle = 0.0
    scale: Annotated[float, Meta(gt=0, le=100)] = 1.0
    flip: bool = False
    front: bool = False  # over the geometry, as a face or a window is


class Arrow(Kinded, frozen=True):
    start: Point = msgspec.field(name="from")
    to: Point


class Stain(Kinded, frozen=True):
    at: Point
    r: Length


class Label(Kinded, frozen=True):
    """Handwriting straight on the page."""

    at: Point
    text_key: Text
    size: Annotated[float, Meta(ge=8, le=400)] = 44.0
    angle: Angle = 0.0
    tint: Colour | None = None


class Backdrop(Kinded, frozen=True):
    """Scenery in pencil, behind the play. Nothing touches it."""

    shape: Shape
    look: Literal["plain", "planks", "bricks", "lattice", "tiles", "stripes", "wash"] = "plain"
    tint: Colour | None = None


Decoration = Note | Doodle | Arrow | Stain | Label | Backdrop


class Level(Record, frozen=True, kw_only=True):
    json_schema: Text | None = msgspec.field(default=None, name="$schema")  # for a text editor
    version: int
    id: Annotated[str, Meta(pattern=r"^\w[\w.-]{0,63}\Z")]
    world: Annotated[int, Meta(ge=1, le=8)]
    index: Annotated[int, Meta(ge=1, le=1_000_000)]
    name: Text
    arena: Literal["race", "survive", "handle"] | None = None  # the round of Showdown that it is
    min_players: SeatCount
    max_players: SeatCount = 4
    par_seconds: Annotated[float, Meta(gt=0, le=86_400)]
    min_plausible_seconds: Amount | None = None
    bpm: Annotated[float, Meta(ge=1, le=1000)] | None = None
    beat_offset_ms: Number = 0.0
    bounds: Bounds
    palette: Palette
    spawn: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=4)]
    goal: Goal
    checkpoints: Annotated[tuple[Checkpoint, ...], Meta(max_length=MAX_CHECKPOINTS)]
    geometry: tuple[Geometry, ...]
    props: tuple[Prop, ...]
    hazards: tuple[Hazard, ...]
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=3)]
    decorations: tuple[Decoration, ...]
    assist_beams: tuple[Shape, ...]
    music: Name
    author_notes: str | None = None
    plans: Annotated[tuple[Plan, ...], Meta(max_length=MAX_PLANS)] = ()
