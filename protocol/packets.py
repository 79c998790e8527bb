"""The binary packets, as values in the game's units. `protocol.wire` lays them out in bytes."""

from typing import NamedTuple

from msgspec import Struct

from protocol.vocabulary import NO_SEAT, EventKind, HandPose, Lane, Mode, Phase, SeatState


class SeatInput(NamedTuple):
    seat: int
    left_aim_x: float
    left_aim_y: float
    right_aim_x: float
    right_aim_y: float
    left_pull: float
    right_pull: float
    left_edges: int
    right_edges: int
    use_edges: int
    drop_edges: int
    holler_edges: int
    respawn_edges: int

    @property
    def aims(self) -> tuple[complex, complex]:
        return (
            complex(self.left_aim_x, self.left_aim_y),
            complex(self.right_aim_x, self.right_aim_y),
        )

    @property
    def edges(self) -> tuple[int, ...]:
        """The counters of the left hand, the right hand, and then each Button."""
        return self[7:]


class Input(NamedTuple):
    epoch: int
    sequence: int
    seen_tick: int
    seats: tuple[SeatInput, ...]


class Hand(Struct, frozen=True, gc=False):
    at: complex
    grip: int
    load: float
    pose: HandPose


class SeatView(NamedTuple):
    seat: int
    state: SeatState
    arrived: int
    sequence: int
    x: float
    y: float
    vx: float
    vy: float
    left_x: float
    left_y: float
    left_grip: int
    left_load: float
    left_pose: HandPose
    right_x: float
    right_y: float
    right_grip: int
    right_load: float
    right_pose: HandPose
    condition: int = 0  # Condition's bits

    @property
    def head(self) -> complex:
        return complex(self.x, self.y)

    @property
    def velocity(self) -> complex:
        return complex(self.vx, self.vy)

    @property
    def hands(self) -> tuple[Hand, Hand]:
        left, right = complex(self.left_x, self.left_y), complex(self.right_x, self.right_y)
        return (
            Hand(left, self.left_grip, self.left_load, self.left_pose),
            Hand(right, self.right_grip, self.right_load, self.right_pose),
        )


class BodyView(NamedTuple):
    body: int
    x: float
    y: float
    angle: float


class Mark(NamedTuple):
    """What a toy shows of itself, besides where its parts are."""

    toy: int  # its number in the level's layout
    mode: Mode = Mode.REST
    detail: int = 0  # a byte: a seat, a bit for each seat or a count, by kind
    amount: float = 0.0  # 0 to 1: how far along


class Snapshot(NamedTuple):
    epoch: int
    tick: int
    run: int
    clock: int
    phase: Phase
    checkpoint: int
    deaths: int
    scored: int
    forfeited: int
    origin_x: int
    origin_y: int
    seats: tuple[SeatView, ...]
    bodies: tuple[BodyView, ...]
    marks: tuple[Mark, ...] = ()

    @property
    def moved(self) -> dict[int, tuple[complex, float]]:
        """The place and angle of each body that the snapshot holds, by its index."""
        return {body: (complex(x, y), angle) for body, x, y, angle in self.bodies}


class Event(NamedTuple):
    """The simulation fills in what happened; the host adds the number, tick and run."""

    kind: EventKind
    seat: int = NO_SEAT
    detail: int = 0
    x: float = 0.0
    y: float = 0.0
    speed: float = 0.0
    number: int = 0
    tick: int = 0
    run: int = 0

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)


class Events(NamedTuple):
    epoch: int
    events: tuple[Event, ...]


class Handover(NamedTuple):
    epoch: int
    tick: int
    run: int
    state: bytes


class LevelFile(NamedTuple):
    packed: bytes


class Ping(NamedTuple):
    number: int
    lane: Lane
    every: int
    rtt_ms: float
    cookie: int


class Pong(NamedTuple):
    number: int
    cookie: int
    sent: int


class Fragment(NamedTuple):
    number: int
    place: int
    pieces: int
    piece: bytes


Packet = Input | Snapshot | Events | Handover | LevelFile | Ping | Pong | Fragment
