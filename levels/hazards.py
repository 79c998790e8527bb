"""The schema of every hazard."""

from typing import Literal

import msgspec

from levels.values import (
    Amount,
    Beats,
    Colour,
    Fraction,
    Kinded,
    Length,
    Name,
    Number,
    Point,
    Points,
    Shape,
    Speed,
)


class _Named(Kinded, frozen=True, kw_only=True):
    id: Name


class Area(_Named, frozen=True, kw_only=True):
    shape: Shape


class Spikes(Area, frozen=True, kw_only=True):
    pass


class Void(Area, frozen=True, kw_only=True):
    look: Literal["hole", "sea"] = "hole"
    tint: Colour | None = None  # of a sea: soup, a moat, spilt ink


class Laser(_Named, frozen=True, kw_only=True):
    start: Point = msgspec.field(name="from")
    to: Point
    on_ms: Amount
    off_ms: Amount
    phase_ms: Number = 0.0
    signal: Name | None = None
    beats: Beats | None = None
    phase: Fraction = 0.0


class Saw(_Named, frozen=True, kw_only=True):
    at: Point
    r: Length
    path: Points | None = None
    speed: Speed = 0.0
    loop: bool = False
    beats: Beats | None = None
    phase: Fraction = 0.0


class Crusher(Area, frozen=True, kw_only=True):
    path: Points
    speed: Speed
    beats: Beats | None = None
    phase: Fraction = 0.0


class Heat(Area, frozen=True, kw_only=True):
    grace_ms: Amount


class Wind(Area, frozen=True, kw_only=True):
    dir: Point
    force: Number
    period_ms: Amount | None = None
    beats: Beats | None = None
    phase: Fraction = 0.0


class Crumble(Area, frozen=True, kw_only=True):
    delay_ms: Amount


class Tide(_Named, frozen=True, kw_only=True):
    start: Point = msgspec.field(name="from")
    to: Point
    speed: Speed
    look: Literal["flood", "avalanche", "exhaust", "tear"] = "flood"
    tint: Colour | None = None  # of a flood, which is otherwise ketchup
    scroll: bool = False
    signal: Name | None = None


Hazard = Spikes | Void | Laser | Saw | Crusher | Heat | Wind | Crumble | Tide
