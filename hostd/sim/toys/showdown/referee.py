"""Runs one round: the count, the play, the decision and the tally. Every arena has one."""

from collections.abc import Collection, Mapping, Sequence

import msgspec

from hostd.sim.arm import Arm
from hostd.sim.bodies import Motion, Surface, Tick
from hostd.sim.toys.behaviour import Behaviour, Presses, Stage
from hostd.sim.toys.showdown import judging, rivalry
from hostd.sim.toys.showdown.handle import spots
from levels import rounds, toys
from protocol.control import Bout, Count, Seat
from protocol.packets import Event
from protocol.vocabulary import MAX_SEATS, NO_SEAT, TICK_RATE, Button, EventKind, Intent, Mode

START, TALLY_TICKS = round(rounds.START_S * TICK_RATE), round(rounds.TALLY_S * TICK_RATE)
COUNTS = [START - second * TICK_RATE for second in range(1, rounds.COUNT_S + 1)]
HANDLE_AT = START + round(rounds.HANDLE_AFTER_S * TICK_RATE)
HANDLE_TICKS = round(rounds.HANDLE_STAYS_S * TICK_RATE)
DEAF_TICKS = 60  # of the tally, so that a cheer at the finish is no vote to skip it


class _Memory(msgspec.Struct, array_like=True):
    bout: Bout = Bout()
    grudges: rivalry.Grudges = msgspec.field(default_factory=rivalry.Grudges)
    contested: bool = False  # more than one side was entered for it
    handles: Count = 0  # that have appeared
    handle_at: Tick = HANDLE_AT  # when the next is due
    done_reading: set[Seat] = set()


class Referee(Behaviour):
    """Its mark is REST in the count, BUSY in play, RECOVERING in the tally, and then DONE.

    From the tally on, the mark's low four bits are the winners, and the rest who has read enough.
    """

    memory: _Memory

    def __init__(self, stage: Stage, number: int, toy: toys.Referee) -> None:
        super().__init__(stage, number)
        level = stage.layout.level
        self.memory, self._kind = _Memory(), level.arena
        self._time_up = START + round(rounds.limit_s(level) * TICK_RATE)
        self._clock = 0
        stage.grips.forbid(self._forbids)
        stage.party.on_appearing.append(self._shield)
        stage.party.one_life = self._kind == "survive"

    @property
    def decided(self) -> bool:
        return self.stage.progress.tally.cleared_at is not None

    @property
    def goal_wins(self) -> bool:
        """Alone in a survive arena, the trial is to reach its last refuge."""
        return self._kind == "race" or (self._kind == "survive" and not self.memory.contested)

    def are_rivals(self, seat: int, other: int) -> bool:
        return len(self._sides((seat, other))) > 1

    def brief(self, bout: Bout) -> None:
        """Before anybody joins."""
        self.memory.bout = bout
        self.stage.progress.draw_spawns(bout.spawns)

    def restrain(self, intents: Mapping[int, Intent], clock: int) -> Mapping[int, Intent]:
        """In the count, arms may wave and nothing more."""
        if clock >= START:
            return intents
        return {seat: Intent(intent.aims) for seat, intent in intents.items()}

    def award(self, seats: Collection[int], clock: int) -> None:
        """To their side. If they are of several sides, it is a dead heat and nobody scores."""
        sides, stage = self.memory.bout.sides, self.stage
        claims = {sides[seat] for seat in seats}
        winners = [it for it in stage.party.members if {sides[it]} == claims]
        tally = stage.progress.tally
        tally.cleared_at, tally.cleared_by = clock, tuple(winners)
        hero = stage.party.living.get(min(seats)) if winners else None
        at = hero.head.at if hero else stage.progress.goal.box.centre
        seat = min(seats) if winners else NO_SEAT
        stage.events.append(Event(EventKind.CLEAR, seat, x=at.real, y=at.imag))

    def settle(self, presses: Presses, clock: int) -> None:
        memory, stage, self._clock = self.memory, self.stage, clock
        if clock > START:
            rivalry.enforce(memory.grudges, self, clock)
        if (decided_at := stage.progress.tally.cleared_at) is not None:
            self._tally(presses, clock - decided_at)
        elif clock < START:
            memory.contested |= len(self._sides({*memory.bout.seats, *stage.party.members})) > 1
            if clock in COUNTS:
                self.tell(EventKind.COUNT, stage.progress.goal.box.centre)
        elif clock == START:
            self.tell(EventKind.GO, stage.progress.goal.box.centre)
            self.show(Mode.BUSY)
            for seat in stage.party.living:
                memory.grudges.shielded_until[seat] = clock + rivalry.SHIELD_TICKS
        elif (claims := self._claims(clock)) is not None:
            self.award(claims, clock)
            self._tally(presses, 0)
        elif self._kind == "handle" and clock >= memory.handle_at:
            self._move_the_handle(clock)

    def restore(self, motions: Sequence[Motion], clock: int) -> None:
        self._clock = clock
        self.brief(self.memory.bout)
        rivalry.display(self.memory.grudges, self, clock)

    def _claims(self, clock: int) -> judging.Claims:
        stage, contested, late = self.stage, self.memory.contested, clock >= self._time_up
        party = stage.party
        left = party.living if party.one_life else party.members
        if len(self._sides(left)) < 1 + contested:
            return left
        claims = judging.at_the_goal(stage) if self.goal_wins else judging.pulled(stage)
        return claims or (self._on_points() if late else None)

    def _on_points(self) -> Collection[int]:
        if not self.memory.contested or self._kind == "survive":
            return ()
        rule = judging.furthest_along if self._kind == "race" else judging.nearest_the_handle
        return rule(self.stage)

    def _move_the_handle(self, clock: int) -> None:
        memory, every = self.memory, self.stage.shared(spots)
        there = [spot for spot in every if spot.there]
        if not any(spot.courted for spot in there) and len(there) < len(every):
            for spot in there:
                spot.vanish(clock)
            every[(memory.bout.luck + memory.handles) % len(every)].appear()
            memory.handles, memory.handle_at = memory.handles + 1, clock + HANDLE_TICKS

    def _tally(self, presses: Presses, ticks: int) -> None:
        memory, stage = self.memory, self.stage
        if ticks >= DEAF_TICKS:
            memory.done_reading.update(seat for seat, it in presses if it is Button.HOLLER)
        computers = {seat for seat, _ in memory.bout.computers}
        readers = {seat for seat, it in stage.party.members.items() if not it.frozen} - computers
        skipped = bool(readers) and readers <= memory.done_reading
        shown = stage.marks.get(self.number)
        over = skipped or ticks >= TALLY_TICKS or (shown is not None and shown.mode is Mode.DONE)
        detail = _bits(stage.progress.tally.cleared_by) | _bits(memory.done_reading) << MAX_SEATS
        self.show(Mode.DONE if over else Mode.RECOVERING, detail, min(1.0, ticks / TALLY_TICKS))

    def _sides(self, seats: Collection[int]) -> set[int]:
        sides = self.memory.bout.sides
        return {sides[seat] for seat in seats}

    def _forbids(self, arm: Arm, surface: Surface) -> bool:
        return rivalry.forbids(self.memory.grudges, arm, surface)

    def _shield(self, seat: int) -> None:
        if self._clock >= START:
            self.memory.grudges.shielded_until[seat] = self._clock + rivalry.SHIELD_TICKS
            self.stage.party.living[seat].shielded = True


def _bits(seats: Collection[int]) -> int:
    return sum(1 << seat for seat in set(seats))
