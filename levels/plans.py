"""An author's hints to the solver: where to go and what to do, in order."""

from typing import Annotated

from msgspec import Meta

from levels.values import Kinded, Name, Point, Record, SeatCount

MAX_PLANS, MAX_STEPS = 16, 200

Seat = Annotated[int, Meta(ge=0, le=3)]
Radius = Annotated[float, Meta(ge=10, le=2000)]


class _Step(Kinded, frozen=True, kw_only=True):
    seats: Annotated[tuple[Seat, ...], Meta(max_length=4)] = ()  # all, if it names none
    together: bool = False  # the party moves as one chain, and the other seats help


class Go(_Step, frozen=True, kw_only=True):
    at: Point
    radius: Radius = 100.0


class Take(_Step, frozen=True, kw_only=True):
    """Picks up an item, unwraps a parcel, or climbs into a cannon."""

    id: Name


class Work(_Step, frozen=True, kw_only=True):
    """Makes a lever, button, trigger or plate fire."""

    id: Name


class Hold(_Step, frozen=True, kw_only=True):
    """Grips that prop or, with no id, whatever is at that place."""

    id: Name | None = None
    at: Point | None = None


class Link(_Step, frozen=True, kw_only=True):
    pass


class Drag(_Step, frozen=True, kw_only=True):
    """Brings a crate's middle to a place."""

    id: Name
    at: Point
    radius: Radius = 40.0


class Use(_Step, frozen=True, kw_only=True):
    aim: Point | None = None


class Drop(_Step, frozen=True, kw_only=True):
    aim: Point | None = None


class Wait(_Step, frozen=True, kw_only=True):
    signal: Name | None = None
    seconds: Annotated[float, Meta(ge=0, le=120)] = 0.0


class Strike(_Step, frozen=True, kw_only=True):
    """Fills a pose outline."""

    id: Name


class Photograph(_Step, frozen=True, kw_only=True):
    """Scores that snapshot objective."""

    id: Name
    at: Point | None = None


Step = Go | Take | Work | Hold | Link | Drag | Use | Drop | Wait | Strike | Photograph


class Plan(Record, frozen=True, kw_only=True):
    """The goal is the last step of every plan."""

    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,31}\Z")]  # which names its playthrough
    players: SeatCount
    proves: Annotated[tuple[Name, ...], Meta(max_length=16)] = ()  # objective and parcel ids
    uses: Annotated[tuple[Name, ...], Meta(max_length=16)] = ()  # the idea: ids, kinds, materials
    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()
