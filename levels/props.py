"""The schema of every prop."""

from typing import Annotated, Literal

from msgspec import Meta

from levels.values import (
    Amount,
    Angle,
    Beats,
    Fraction,
    Kinded,
    Material,
    Name,
    Number,
    Point,
    Points,
    Size,
    Speed,
)

Reach = Annotated[float, Meta(ge=1, le=16_000)]


class Placed(Kinded, frozen=True, kw_only=True):
    id: Name
    at: Point
    angle: Angle = 0.0


class Boxed(Placed, frozen=True, kw_only=True):
    """A prop that is anchored at its top-left corner."""

    size: Size


class Crate(Boxed, frozen=True, kw_only=True):
    mass: Annotated[float, Meta(ge=0.01, le=10_000)] = 1.0
    material: Material = "paper"


class Swing(Placed, frozen=True, kw_only=True):
    length: Reach
    damping: Amount = 0.15


class Rope(Placed, frozen=True, kw_only=True):
    segments: Annotated[int, Meta(ge=1, le=10_000)]
    stiffness: Fraction = 0.5


class PlatformMoving(Boxed, frozen=True, kw_only=True):
    path: Points
    speed: Speed
    loop: bool = False
    material: Material = "paper"
    signal: Name | None = None
    beats: Beats | None = None
    phase: Fraction = 0.0


class PlatformFalling(Boxed, frozen=True, kw_only=True):
    delay_ms: Amount
    material: Material = "paper"


class Lever(Placed, frozen=True, kw_only=True):
    length: Reach
    threshold: Angle
    signal: Name
    latching: bool = False


class Handle(Placed, frozen=True, kw_only=True):
    """A spot at which the lever of a handle round appears."""


class Button(Boxed, frozen=True, kw_only=True):
    min_mass: Amount
    signal: Name
    latching: bool = False


class Door(Boxed, frozen=True, kw_only=True):
    signal: Name
    open_offset: Point
    speed: Speed


class Key(Placed, frozen=True, kw_only=True):
    lock_id: Name


class PopCannon(Placed, frozen=True, kw_only=True):
    power: Amount
    cooldown_ms: Amount
    arc: Angle


class Fan(Boxed, frozen=True, kw_only=True):
    dir: Point
    force: Number
    pulse_ms: Amount | None = None
    signal: Name | None = None
    beats: Beats | None = None
    phase: Fraction = 0.0


class Conveyor(Boxed, frozen=True, kw_only=True):
    speed: Number
    reverse_ms: Amount | None = None
    signal: Name | None = None
    beats: Beats | None = None


class SkiLift(Placed, frozen=True, kw_only=True):
    path: Points
    speed: Speed
    chairs: Annotated[int, Meta(ge=1, le=10_000)]


class Trampoline(Boxed, frozen=True, kw_only=True):
    bounce: Amount


class Magnet(Placed, frozen=True, kw_only=True):
    radius: Reach
    force: Number
    polarity: Literal[-1, 1]
    signal: Name | None = None


class ZeroG(Boxed, frozen=True, kw_only=True):
    g: Fraction


class Thruster(Placed, frozen=True, kw_only=True):
    impulse: Amount
    charges: Annotated[int, Meta(ge=0, le=1_000_000)]


class Relic(Placed, frozen=True, kw_only=True):
    relic_id: Name
    look: Name | None = None


class Parcel(Placed, frozen=True, kw_only=True):
    parcel_id: Name


class PoseOutline(Placed, frozen=True, kw_only=True):
    pose_id: Name
    tolerance: Amount


class Camera(Placed, frozen=True, kw_only=True):
    pass


class StretchInk(Placed, frozen=True, kw_only=True):
    pass


class Paperweight(Placed, frozen=True, kw_only=True):
    duration_ms: Amount = 6000.0


class RescueDrone(Placed, frozen=True, kw_only=True):
    cooldown_ms: Amount = 45_000.0


class Plate(Placed, frozen=True, kw_only=True):
    recipe_id: Name
    slots: tuple[Name, ...]
    signal: Name | None = None


class SignalRelay(Placed, frozen=True, kw_only=True):
    op: Literal["and", "or", "not", "delay"]
    inputs: tuple[Name, ...]
    out: Name
    delay_ms: Amount = 0.0
    latching: bool = False


class Trigger(Boxed, frozen=True, kw_only=True):
    signal: Name
    requires: Literal["any", "all"] = "any"
    latching: bool = True


class Catapult(Placed, frozen=True, kw_only=True):
    length: Reach
    power: Amount
    heading: Angle
    cooldown_ms: Amount = 3000.0
    signal: Name | None = None


class Lantern(Placed, frozen=True, kw_only=True):
    radius: Reach = 360.0


class Darkness(Boxed, frozen=True, kw_only=True):
    signal: Name | None = None


class Tilt(Placed, frozen=True, kw_only=True):
    turn: Angle
    seconds: Amount
    signal: Name | None = None


class Surge(Placed, frozen=True, kw_only=True):
    dir: Point
    force: Amount
    seconds: Amount
    signal: Name | None = None


Prop = (
    Crate
    | Swing
    | Rope
    | PlatformMoving
    | PlatformFalling
    | Lever
    | Handle
    | Button
    | Door
    | Key
    | PopCannon
    | Fan
    | Conveyor
    | SkiLift
    | Trampoline
    | Magnet
    | ZeroG
    | Thruster
    | Relic
    | Parcel
    | PoseOutline
    | Camera
    | StretchInk
    | Paperweight
    | RescueDrone
    | Plate
    | SignalRelay
    | Trigger
    | Catapult
    | Lantern
    | Darkness
    | Tilt
    | Surge
)
