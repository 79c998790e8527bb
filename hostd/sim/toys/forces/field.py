"""What every force shares: it is asked what a body near it feels, and the answers are summed."""

import cmath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import msgspec

from hostd.sim import tuning
from hostd.sim.bodies import Body
from hostd.sim.chipmunk import lib
from hostd.sim.toys.behaviour import Behaviour, Stage
from hostd.sim.toys.forces.pressure import Pressure
from hostd.sim.toys.powered import run_up
from hostd.sim.toys.zones import Zones
from levels.polygons import Box
from protocol.vocabulary import GRIP_BODY, TICK_RATE, limit

MAX_FORCE = 8.0  # gravities, from one field or from all: well past what tears any grip on paper
RUN_UP_TICKS = 12  # from a signal to full force, so that it comes as no jolt
SURVEY_TICKS = 6  # between looks at the props that are asleep, in case a force has changed
_MAX_PUSH = MAX_FORCE * tuning.GRAVITY
# s: a push lasts a whole tick, so it is worked out for where the body will be on average.
# Worked out for where it is, every edge would pump energy into whatever crosses it.
_LEAD = (1 + 1 / tuning.SUBSTEPS) / 2 / TICK_RATE
# Machines answer to hands alone, so no draught throws a lever.
_FIXTURES = frozenset(
    ("lever", "handle", "popCannon", "catapult", "door", "conveyor", "tilt", "rescueDrone")
)


class Feeling(msgspec.Struct, gc=False):
    """What the fields round one body do to it. The pushes are in px/s²."""

    air: complex = 0j  # on something no heavier than a player
    magnetism: complex = 0j
    cushion: float = 0.0  # 1/s: how fast a magnet slows it
    gravity: float = 1.0  # the share of it that is left


def acceleration(force: float) -> float:
    return max(-_MAX_PUSH, min(force * tuning.GRAVITY, _MAX_PUSH))


class Field(Behaviour, ABC):
    def __init__(self, stage: Stage, number: int, reach: Box, signal: str | None = None) -> None:
        super().__init__(stage, number)
        self.signal, self.power = signal, 1.0
        self._weather = stage.shared(_Weather)
        if signal:
            self._weather.switched.append(self)
        self._acts_for_all = self._weather.zones.add(self, reach)

    @abstractmethod
    def act(self, feeling: Feeling, at: complex, velocity: complex, clock: int) -> None:
        """Adds its part to what a body nearby feels, in the tick that starts at `clock`."""

    def fields_near(self, at: complex) -> Sequence["Field"]:
        """Of all the level's."""
        return self._weather.zones.near(at)

    def drive(self, clock: int) -> None:
        if self._acts_for_all:
            self._weather.blow(clock)


class _Weather:
    """All of a level's fields, at work on all that is loose in it."""

    def __init__(self, stage: Stage) -> None:
        self.zones: Zones[Field] = Zones()
        self.switched: list[Field] = []  # those that wait for a signal
        self._stage, self._physics = stage, stage.physics
        self._pressure = Pressure(stage.physics)
        self._loose_codes = {
            GRIP_BODY + index
            for toy, span in zip(stage.layout.toys, stage.layout.toy_spans, strict=True)
            for index in span
            if toy.kind not in _FIXTURES
        }
        self._centres: dict[Body, complex] = {}  # of each loose prop, in its own frame
        self._population = 0

    def blow(self, clock: int) -> None:
        physics = self._physics
        for field in self.switched:
            field.power = run_up(field, field.signal, RUN_UP_TICKS)
        self._move_players(clock)
        if clock % SURVEY_TICKS == 0 or len(physics.bodies) != self._population:
            self._population = len(physics.bodies)
            self._centres = {
                body: self._centre(body)
                for body in physics.bodies.values()
                if body.code in self._loose_codes
            }
            self._pressure.forget_the_absent()
            self._move_props(self._centres, clock)
        elif self._centres:
            self._move_props(physics.awake, clock)

    def _centre(self, body: Body) -> complex:
        known = self._centres.get(body)
        return complex(*body.rigid.center_of_gravity) if known is None else known

    def _move_players(self, clock: int) -> None:
        """A player is wherever their head is, so waving an arm through an edge gains nothing."""
        pressure = self._pressure
        for character in self._stage.party.living.values():
            head, whole, magnetism = character.head, 0j, 0j
            at = head.at + head.velocity * _LEAD
            fields = self.zones.near(at)
            if fields and character.tangible and not character.flying:
                whole, magnetism = self._felt(fields, head, at, clock)
            if whole or magnetism or pressure.resting:
                left, right = character.arms
                pressure.apply(head, whole + magnetism)
                pressure.apply(left.hand, whole)
                pressure.apply(right.hand, whole)

    def _move_props(self, bodies: Iterable[Body], clock: int) -> None:
        centres, near, pressure = self._centres, self.zones.near, self._pressure
        for body in bodies:
            if (centre := centres.get(body)) is None:
                continue
            at = body.at + body.velocity * _LEAD
            if centre:
                at += centre * cmath.rect(1.0, body.angle)
            if fields := near(at):
                whole, magnetism = self._felt(fields, body, at, clock)
                pressure.apply(body, whole + magnetism)
            elif body in pressure.resting:
                pressure.apply(body, 0j)

    def _felt(
        self, fields: Sequence[Field], body: Body, at: complex, clock: int
    ) -> tuple[complex, complex]:
        """What acts on all of a player, and what only on the head."""
        feeling, velocity = Feeling(), body.velocity
        for field in fields:
            field.act(feeling, at, velocity, clock)
        whole = self._physics.gravity * (feeling.gravity - 1.0)
        if feeling.air:
            lightness = tuning.BODY_MASS / lib.cpBodyGetMass(body.pointer)
            whole += limit(feeling.air, _MAX_PUSH) * (lightness if lightness < 1.0 else 1.0)
        if not feeling.magnetism:
            return whole, 0j
        return whole, limit(feeling.magnetism, _MAX_PUSH) - velocity * feeling.cushion
