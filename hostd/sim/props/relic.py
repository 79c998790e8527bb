"""A relic: it waits in its place, rides on the head of whoever touches it, and can be dropped."""

import math
from collections.abc import Collection, Sequence

import pymunk

from hostd.sim import tuning
from hostd.sim.bodies import GROUND, PLATFORM, RELIC, Motion, Surface
from hostd.sim.character import Character
from hostd.sim.props.behaviour import Behaviour, Presses, Stage
from levels import props
from levels.parts import RELIC_RADIUS
from levels.shapes import Region
from protocol.packets import Event
from protocol.vocabulary import HAND_RADIUS, HEAD_RADIUS, NO_SEAT, REACH, Button, EventKind

_FURTHEST_TOUCH = 2 * REACH  # px from a head: beyond this, its hands need no look


class Relic(Behaviour):
    def __init__(self, stage: Stage, prop: props.Relic) -> None:
        super().__init__(stage, prop)
        self.relic_id = prop.relic_id
        self.carrier = NO_SEAT
        self._loose = False  # only then is its body in the space
        self._dropper, self._dropped_at = NO_SEAT, 0
        self._rest = Motion(prop.at.xy, angle=prop.angle)
        self.body = self.new_body(pymunk.Body(tuning.RELIC_MASS, math.inf), anchored=False)
        self._was_at = self.body.at
        self._shape = pymunk.Circle(self.body.rigid, RELIC_RADIUS)
        self._shape.friction = tuning.RELIC_FRICTION

    def delivered(self, goal: Region, arrived: Collection[int]) -> bool:
        carrier = self.stage.party.living.get(self.carrier)
        if carrier and (not carrier.frozen or carrier.seat in arrived):
            return True
        return (self._loose or bool(carrier)) and goal.touches(self.body.at, RELIC_RADIUS)

    def drive(self, clock: int) -> None:
        self._was_at = self.body.at

    def react(self, presses: Presses, clock: int) -> None:
        living = self.stage.party.living
        if self._loose:
            self.body.limit_speed(tuning.MAX_SPEED)
            if self.stage.hazards.rammed(self._was_at, self.body.at, RELIC_RADIUS):
                self.send_home()
        if self.carrier == NO_SEAT:
            self._await_touch(clock)
        elif self.carrier not in living:
            self.send_home()
        elif living[self.carrier].frozen:
            self._await_touch(clock)
        elif (self.carrier, Button.DROP) in presses:
            # From the head's centre, as the place above it may be inside a ceiling.
            head = living[self.carrier].head
            self.body.place(Motion(head.at, head.velocity, self._rest.angle))
            self._tell(EventKind.DROP)
            self._dropper, self._dropped_at, self.carrier = self.carrier, clock, NO_SEAT
            self._set_loose(True)

    def check_lost(self, clock: int) -> None:
        if self._loose and self.stage.hazards.swallows(self.body.at):
            self.send_home()

    def send_home(self) -> None:
        if self.carrier != NO_SEAT:
            self._tell(EventKind.DROP)
        self.carrier = self._dropper = NO_SEAT
        self._set_loose(False)
        self.body.place(self._rest)

    def memory(self) -> tuple[int, ...]:
        return self.carrier, int(self._loose), self._dropper, self._dropped_at

    def restore(self, motions: Sequence[Motion], memory: tuple[int, ...]) -> None:
        super().restore(motions, memory)
        self.carrier, loose, self._dropper, self._dropped_at = memory
        if self.carrier != NO_SEAT and self.carrier not in self.stage.party.living:
            raise ValueError("a relic's carrier is not alive")
        self._set_loose(bool(loose))

    def _await_touch(self, clock: int) -> None:
        for seat, character in self.stage.party.living.items():
            touching = not character.frozen and self._touches(character)
            if seat == self._dropper:
                if not touching and clock - self._dropped_at >= tuning.RELIC_SHUN_TICKS:
                    self._dropper = NO_SEAT
            elif touching:
                self.carrier, self._dropper = seat, NO_SEAT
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
        if loose and not self._loose:
            physics.add(self.body)
            surface = Surface(self.body, RELIC, self.piece, strength=0.0)
            physics.cover(self._shape, surface, GROUND | PLATFORM)
        elif self._loose and not loose:
            physics.remove(self.body, self._shape)
        self._loose = loose

    def _tell(self, kind: EventKind) -> None:
        at = self.body.at
        self.stage.events.append(Event(kind, self.carrier, self.span.start, at.real, at.imag))


def stack_on_heads(relics: Sequence[Relic], stage: Stage) -> None:
    tops: dict[int, complex] = {}
    for relic in relics:
        if (seat := relic.carrier) != NO_SEAT:
            top = tops.get(seat, stage.party.living[seat].head.at - HEAD_RADIUS * 1j)
            relic.body.at, tops[seat] = top - RELIC_RADIUS * 1j, top - RELIC_RADIUS * 2j
