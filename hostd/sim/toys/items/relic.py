"""A relic: it waits in its place, rides on the head of whoever touches it, and can be dropped."""

import math
from collections.abc import Collection, Sequence

import msgspec
import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, ITEM, PLATFORM, Motion, Surface
from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from levels import props
from levels.parts import RELIC_RADIUS
from levels.shapes import Region
from protocol.packets import Event
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, NO_SEAT, REACH, Button, EventKind

MASS = 0.2  # while it lies loose; carried, it weighs nothing
FRICTION = 1.0  # it stays where it is dropped
SHUN_TICKS = 60  # before whoever dropped it can pick it up again
_FURTHEST_TOUCH = 2 * REACH  # px from a head: beyond this, its hands need no look


class _Memory(msgspec.Struct, array_like=True):
    carrier: int = NO_SEAT
    loose: bool = False  # only then is its body in the space
    dropper: int = NO_SEAT
    dropped_at: int = 0


def _relics(stage: Stage) -> list["Relic"]:
    return []


class Relic(Behaviour):
    def __init__(self, stage: Stage, number: int, prop: props.Relic) -> None:
        super().__init__(stage, number)
        self.relic_id = prop.relic_id
        self.memory: _Memory = _Memory()
        stage.shared(_relics).append(self)
        self._rest = Motion(prop.at.xy, angle=prop.angle)
        self.body = self.new_body(pymunk.Body(MASS, math.inf), anchored=False)
        self._was_at = self.body.at
        self._shape = pymunk.Circle(self.body.rigid, RELIC_RADIUS)
        self._shape.friction = FRICTION

    def delivered(self, goal: Region, arrived: Collection[int]) -> str | None:
        return self.relic_id if self._delivered(goal, arrived) else None

    def settle(self, presses: Presses, clock: int) -> None:
        if (relics := self.stage.shared(_relics))[0] is self:
            stack_on_heads(relics, self.stage)

    def parting(self, seat: int, clock: int, moved: bool) -> None:
        if self.memory.carrier == seat and not moved:
            self.send_home()

    def _delivered(self, goal: Region, arrived: Collection[int]) -> bool:
        carrier = self.stage.party.living.get(self.memory.carrier)
        if carrier and (not carrier.frozen or carrier.seat in arrived):
            return True
        return (self.memory.loose or bool(carrier)) and goal.touches(self.body.at, RELIC_RADIUS)

    def drive(self, clock: int) -> None:
        self._was_at = self.body.at

    def react(self, presses: Presses, clock: int) -> None:
        living = self.stage.party.living
        if self.memory.loose:
            self.body.limit_speed(tuning.MAX_SPEED)
            if self.stage.hazards.rammed(self._was_at, self.body.at, RELIC_RADIUS):
                self.send_home()
        if self.memory.carrier == NO_SEAT:
            self._await_touch(clock)
        elif self.memory.carrier not in living:
            self.send_home()
        elif living[self.memory.carrier].frozen:
            self._await_touch(clock)
        elif (self.memory.carrier, Button.DROP) in presses:
            # From the head's centre, as the place above it may be inside a ceiling.
            head = living[self.memory.carrier].head
            self.body.place(Motion(head.at, head.velocity, self._rest.angle))
            self._tell(EventKind.DROP)
            self.memory.dropper, self.memory.dropped_at, self.memory.carrier = (
                self.memory.carrier,
                clock,
                NO_SEAT,
            )
            self._set_loose(True)

    def check_lost(self, clock: int) -> None:
        if self.memory.loose and self.stage.hazards.swallows(self.body.at):
            self.send_home()

    def send_home(self) -> None:
        if self.memory.carrier != NO_SEAT:
            self._tell(EventKind.DROP)
        self.memory.carrier = self.memory.dropper = NO_SEAT
        self._set_loose(False)
        self.body.place(self._rest)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        super().restore(motions, clock)
        loose, self.memory.loose = self.memory.loose, False
        if self.memory.carrier != NO_SEAT and self.memory.carrier not in self.stage.party.living:
            raise ValueError("a relic's carrier is not alive")
        self._set_loose(bool(loose))

    def _await_touch(self, clock: int) -> None:
        for seat, character in self.stage.party.living.items():
            touching = not character.frozen and self._touches(character)
            if seat == self.memory.dropper:
                if not touching and clock - self.memory.dropped_at >= SHUN_TICKS:
                    self.memory.dropper = NO_SEAT
            elif touching:
                self.memory.carrier, self.memory.dropper = seat, NO_SEAT
                self._set_loose(False)
                self._tell(EventKind.PICKUP)
                return

    def _touches(self, character: Character) -> bool:
        at = self.body.at
        distance = abs(character.head.at - at)
        return distance <= _FURTHEST_TOUCH and (
            distance <= HEAD_RADIUS + RELIC_RADIUS
            or any(
                abs(arm.hand.at - at) <= HAND_RADIUS + RELIC_RADIUS and not arm.cut_off()
                for arm in character.arms
            )
        )

    def _set_loose(self, loose: bool) -> None:
        physics = self.stage.physics
        if loose and not self.memory.loose:
            physics.add(self.body)
            surface = Surface(self.body, ITEM, self.piece, strength=0.0)
            physics.cover(self._shape, surface, GROUND | PLATFORM)
        elif self.memory.loose and not loose:
            physics.remove(self.body, self._shape)
        self.memory.loose = loose

    def _tell(self, kind: EventKind) -> None:
        at = self.body.at
        self.stage.events.append(Event(kind, self.memory.carrier, self.number, at.real, at.imag))


def stack_on_heads(relics: Sequence[Relic], stage: Stage) -> None:
    tops: dict[int, complex] = {}
    for relic in relics:
        if (seat := relic.memory.carrier) != NO_SEAT:
            top = tops.get(seat, stage.party.living[seat].head.at - HEAD_RADIUS * 1j)
            relic.body.at, tops[seat] = top - RELIC_RADIUS * 1j, top - RELIC_RADIUS * 2j
