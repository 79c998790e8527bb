"""What to draw at one instant, between two snapshots."""

from typing import NamedTuple

from msgspec import Struct

from levels.parts import Pose
from protocol.packets import Event, Hand, Snapshot
from protocol.vocabulary import SeatState


class Figure(Struct, frozen=True, gc=False):
    seat: int
    state: SeatState
    arrived: bool
    head: complex
    velocity: complex
    hands: tuple[Hand, Hand]
    condition: int = 0  # Condition's bits


class Moment(NamedTuple):
    snapshot: Snapshot  # the last one at or before this instant, for whatever does not blend
    seconds: float  # on the run's clock
    figures: list[Figure]
    poses: list[Pose]  # of every part, in the layout's order
    events: list[Event]  # those that this instant is the first to show
