"""What every moving prop has in common, and what it may touch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pymunk

from hostd.sim.bodies import Body, Motion
from hostd.sim.grips import Grips
from hostd.sim.hazards import Hazards
from hostd.sim.party import Party
from hostd.sim.physics import Physics
from levels.parts import Layout
from protocol.packets import Event
from protocol.vocabulary import GRIP_BODY, Button

Presses = set[tuple[int, Button]]


class Stage(NamedTuple):
    physics: Physics
    layout: Layout
    grips: Grips
    hazards: Hazards
    party: Party
    events: list[Event]


class Behaviour:
    """A kind overrides only the steps that it needs; the others are never called."""

    radius: float | None = 0.0  # px from its anchor to its far end; None if no snapshot holds it

    def __init__(self, stage: Stage, prop: Any) -> None:
        self.stage = stage
        self.span = stage.layout.spans[prop.id]
        self.piece = f"prop {prop.id}"
        self.bodies: list[Body] = []

    def new_body(self, rigid: pymunk.Body, *, anchored: bool) -> Body:
        """The prop's next part, in its rest pose."""
        index = self.span[len(self.bodies)]
        at, angle = self.stage.layout.parts[index].rest
        body = Body(f"body {index}", GRIP_BODY + index, rigid, at, angle, anchored=anchored)
        self.bodies.append(body)
        return body

    def drive(self, clock: int) -> None:
        """Before the physics of the tick that starts at `clock`."""

    def react(self, presses: Presses, clock: int) -> None:
        """After it."""

    def check_lost(self, clock: int) -> None:
        """A few times a second."""

    def skip_to(self, clock: int) -> None:
        """In a fresh world whose run is already this old."""

    def memory(self) -> tuple[int, ...]:
        """Whatever it must save besides its bodies' motion."""
        return ()

    def restore(self, motions: Sequence[Motion], memory: tuple[int, ...]) -> None:
        for body, motion in zip(self.bodies, motions, strict=True):
            body.place(motion)
