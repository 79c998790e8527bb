"""What every toy has in common, and what it may touch."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pymunk

from hostd.sim.arm import Arm
from hostd.sim.bodies import Body, Motion
from hostd.sim.grips import Grips
from hostd.sim.hazards import Hazards
from hostd.sim.party import Party
from hostd.sim.physics import Physics
from hostd.sim.progress import Progress
from hostd.sim.signals import Signals
from levels.parts import Layout, Pose
from levels.shapes import Region
from protocol.packets import Event, Mark
from protocol.vocabulary import GRIP_BODY, NO_SEAT, Button, EventKind, Mode, build

Presses = set[tuple[int, Button]]  # by seat. A toy that acts on one removes it.
Shared = TypeVar("Shared")


@dataclass(slots=True)
class Stage:
    physics: Physics
    layout: Layout
    grips: Grips
    hazards: Hazards
    party: Party
    progress: Progress
    events: list[Event]
    signals: Signals = field(default_factory=Signals)
    marks: dict[int, Mark] = field(default_factory=dict)  # of the toys that are not at rest
    _shared: dict[Any, Any] = field(default_factory=dict)

    def shared(self, make: Callable[["Stage"], Shared]) -> Shared:
        """The one such thing in this world, for toys that work together. It is not saved."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: Shared = self._shared[make]
        return made


class Behaviour:
    """A kind overrides only the steps that it needs; the others are never called.

    Its bodies' motion, its `memory`, its mark and the signals that it fires are saved for it.
    """

    radius: float | None = 0.0  # px from its anchor to its far end; None if no snapshot holds it
    memory: Any = None  # a msgspec Struct, whose types bound what a saved state can hold
    # A sleeper is as it was built while it shows no mark, and until then only `held` is called.
    sleeper = False

    def __init__(self, stage: Stage, number: int) -> None:
        self.stage, self.number = stage, number
        self.span = stage.layout.toy_spans[number]
        self.piece = f"toy {number}"
        self.bodies: list[Body] = []

    def new_body(self, rigid: pymunk.Body, *, anchored: bool) -> Body:
        """The toy's next part, in its rest pose."""
        index = self.span[len(self.bodies)]
        at, angle = self.stage.layout.parts[index].rest
        body = Body(f"body {index}", GRIP_BODY + index, rigid, at, angle, anchored=anchored)
        self.bodies.append(body)
        return body

    def new_driven_body(self, *, anchored: bool = True) -> Body:
        """One that the toy moves itself, and that nothing can push."""
        return self.new_body(pymunk.Body(body_type=pymunk.Body.KINEMATIC), anchored=anchored)

    def show(self, mode: Mode, detail: int = 0, amount: float = 0.0) -> None:
        """What every snapshot says of it from now on."""
        if mode or detail or amount:
            self.stage.marks[self.number] = build(Mark, (self.number, mode, detail, amount))
        else:
            self.stage.marks.pop(self.number, None)

    def fire(self, signal: str, on: bool) -> None:
        self.stage.signals.fire(signal, self.number, on)

    def tell(self, kind: EventKind, at: complex, seat: int = NO_SEAT, speed: float = 0.0) -> None:
        self.stage.events.append(Event(kind, seat, self.number, at.real, at.imag, speed))

    def held(self, arm: Arm, clock: int) -> None:
        """At the start of each tick, for each hand that grips its `piece`."""

    def drive(self, clock: int) -> None:
        """Before the physics of the tick that starts at `clock`."""

    def strike(self, clock: int) -> None:
        """After the physics: the time to doom a player."""

    def react(self, presses: Presses, clock: int) -> None:
        """After the deaths."""

    def settle(self, presses: Presses, clock: int) -> None:
        """After every toy has reacted."""

    def check_lost(self, clock: int) -> None:
        """A few times a second."""

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        """That player's bodies are about to go: they die or leave, or are `moved` as a statue."""

    def wiped(self, clock: int) -> None:
        """The last player has just died."""

    def delivered(self, goal: Region, arrived: Collection[int]) -> str | None:
        """The relic id that it brings to a clear."""
        return None

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        """In a fresh world that has its players, without grips, and this toy's memory and mark.

        Raises ValueError or LookupError if they do not fit.
        """
        for body, motion in zip(self.bodies, motions, strict=True):
            body.place(motion)

    def resume(self, mark: Mark, poses: Sequence[Pose], clock: int) -> None:
        """In a fresh, empty world, when only a snapshot is left of the run."""


Makers = dict[str, Callable[[Stage, int, Any], Behaviour]]  # by kind; the last is the toy
