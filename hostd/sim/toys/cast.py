"""All of a level's toys, stepped together."""

from collections.abc import Callable, Collection
from functools import cached_property

from hostd.sim import tuning
from hostd.sim.toys import (
    aids,
    basics,
    dangers,
    forces,
    items,
    machines,
    prizes,
    rides,
    set_pieces,
    showdown,
)
from hostd.sim.toys.behaviour import Behaviour, Makers, Presses, Stage
from levels.shapes import Region
from levels.toys import place_of
from protocol.packets import BodyView, Mark
from protocol.vocabulary import MAX_MARKS, Mode, build

MAX_LATCHED = 24  # of a snapshot's marks: the rest are for what is in sight

_FAMILIES = (basics, machines, rides, dangers, forces, set_pieces, items, prizes, aids, showdown)
BEHAVIOURS: Makers = {kind: make for each in _FAMILIES for kind, make in each.BEHAVIOURS.items()}


class _Sent:
    """A toy's bodies as a snapshot shows them, kept for as long as they sleep.

    They sleep and wake together, and one that is awake is given a new `at` in every tick.
    """

    def __init__(self, toy: Behaviour) -> None:
        parts = toy.stage.layout.parts
        self._radius = toy.radius or 0.0
        self._parts = [
            (index, body, *parts[index].rest)
            for index, body in zip(toy.span, toy.bodies, strict=False)
        ]
        self.witness = toy.bodies[0]
        self.at: complex | None = None
        self.angle = 0.0
        self.views: list[BodyView] = []

    def look(self) -> None:
        self.at, self.angle, self.views = self.witness.at, self.witness.angle, []
        near = tuning.REST_DISTANCE
        for index, body, rest, angle in self._parts:
            at = body.at
            if abs(at - rest) > near or abs(body.angle - angle) * self._radius > near:
                self.views.append(build(BodyView, (index, at.real, at.imag, body.angle)))


class Cast:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.toys = [
            BEHAVIOURS[toy.kind](stage, number, toy) for number, toy in enumerate(stage.layout.toys)
        ]
        self._wakeful = [toy for toy in self.toys if not toy.sleeper]
        self._stateful = [toy for toy in self._wakeful if toy.bodies or toy.memory is not None]
        self._sleepers = {toy.number for toy in self.toys if toy.sleeper}
        self._holds = {toy.piece: toy.held for toy in self.toys if _overrides(toy, "held")}
        self._drives, self._strikes = self._steps("drive"), self._steps("strike")
        self._reactions, self._settlings = self._steps("react"), self._steps("settle")
        self._lost_checks = self._steps("check_lost")
        stage.party.on_parting += self._steps("parting")
        stage.party.on_wipe += self._steps("wiped")
        self._sent = [_Sent(toy) for toy in self.toys if toy.radius is not None and toy.bodies]

    def worth_saving(self) -> list[Behaviour]:
        """Every toy that has bodies or a memory, but of the sleepers only those that are awake."""
        return self._stateful + self._woken()

    def drive(self, clock: int) -> None:
        if self._holds:
            for arm in self._stage.grips.gripping:
                if arm.grip and (held := self._holds.get(arm.grip.piece)):
                    held(arm, clock)
        for drive in self._drives:
            drive(clock)
        for toy in self._woken():
            toy.drive(clock)

    def strike(self, clock: int) -> None:
        for strike in self._strikes:
            strike(clock)
        for toy in self._woken():
            toy.strike(clock)

    def react(self, presses: Presses, clock: int) -> None:
        for react in self._reactions:
            react(presses, clock)
        for toy in self._woken():
            toy.react(presses, clock)
        if clock % tuning.LOST_CHECK_TICKS == 0:
            for check in self._lost_checks:
                check(clock)
        for settle in self._settlings:
            settle(presses, clock)

    def hauled(self, goal: Region, arrived: Collection[int]) -> set[str]:
        return {relic for toy in self._wakeful if (relic := toy.delivered(goal, arrived))}

    def moved(self) -> tuple[BodyView, ...]:
        """The bodies that a client could not place by itself."""
        views: list[BodyView] = []
        for sent in self._sent:
            if sent.witness.at is not sent.at or sent.witness.angle != sent.angle:
                sent.look()
            views += sent.views
        return tuple(views)

    def marks(self) -> tuple[Mark, ...]:
        marks: Collection[Mark] = self._stage.marks.values()
        if len(marks) > MAX_MARKS:
            marks = self._worth_sending(sorted(marks, key=self._remoteness))
        return tuple(sorted(marks))

    def _worth_sending(self, nearest_first: list[Mark]) -> list[Mark]:
        """What fires for good goes first, however far: a resumed run knows of it no other way."""
        senders = set[int]().union(*self._stage.signals.senders.values())
        latched = [it for it in nearest_first if it.mode is Mode.DONE and it.toy in senders]
        return list(dict.fromkeys(latched[:MAX_LATCHED] + nearest_first))[:MAX_MARKS]

    @cached_property
    def _places(self) -> list[complex | None]:
        return [place_of(toy) for toy in self._stage.layout.toys]

    def _remoteness(self, mark: Mark) -> float:
        toy, place = self.toys[mark.toy], self._places[mark.toy]
        if place is None:
            return 0.0
        place = toy.bodies[0].at if toy.bodies else place
        living = self._stage.party.living.values()
        return min((abs(character.head.at - place) for character in living), default=0.0)

    def _woken(self) -> list[Behaviour]:
        sleepers, marks = self._sleepers, self._stage.marks
        if not marks or sleepers.isdisjoint(marks):
            return []
        return [self.toys[number] for number in sorted(sleepers.intersection(marks))]

    def _steps(self, name: str) -> list[Callable[..., None]]:
        return [getattr(toy, name) for toy in self._wakeful if _overrides(toy, name)]


def _overrides(toy: Behaviour, step: str) -> bool:
    return getattr(type(toy), step) is not getattr(Behaviour, step)
