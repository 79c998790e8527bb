"""How far the party has got: checkpoints, the goal and the objectives."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated

import msgspec

from hostd.sim import spawning, tuning
from hostd.sim.arm import Arm
from hostd.sim.character import Character, Member
from hostd.sim.physics import Physics
from hostd.sim.terrain import ASSIST_BEAM
from levels import schema
from levels.shapes import Region
from protocol.control import Count, Seat, Word
from protocol.packets import Event
from protocol.vocabulary import HEAD_RADIUS, MAX_BODIES, MAX_SEATS, NO_SEAT, TICK_RATE, EventKind

BEAM, DRONE, CAT = "beam", "drone", "cat"  # help that the whole party has had
# px. A head that only just touches its floor would lie so all through a round's count, and then
# whether it does would hang on the last bit, which no playthrough survives.
SPAWN_LIFT = 0.3


class Tally(msgspec.Struct, array_like=True):
    checkpoint: Count = 0  # from 1; 0 is the start
    deaths: Count = 0
    arrived: set[Seat] = set()
    helps: Annotated[tuple[Word, ...], msgspec.Meta(max_length=16)] = ()  # sorted names
    cleared_at: Count | None = None
    cleared_by: tuple[Seat, ...] = ()
    scored: Annotated[int, msgspec.Meta(ge=0, le=7)] = 0  # a bit for each objective
    parcels: Annotated[tuple[Word, ...], msgspec.Meta(max_length=MAX_BODIES)] = ()


class Progress:
    def __init__(self, physics: Physics, level: schema.Level, events: list[Event]) -> None:
        self.tally = Tally()
        self.goal = Region(level.goal.shape)
        box = self.goal.box.grown(2 * HEAD_RADIUS)
        self._goal_centre = box.centre  # with its reach, a quick way to rule a head out
        self._goal_reach = abs(complex(box.right, box.bottom) - box.centre)
        self._physics, self._level, self._events = physics, level, events
        self._spawns = [spawning.above_ground(physics, point.xy) for point in level.spawn]
        if level.arena:
            self._spawns = [at - SPAWN_LIFT * 1j for at in self._spawns]
        self._spawn_order: Sequence[int] = range(MAX_SEATS)
        self._places = [spawning.above_ground(physics, each.at.xy) for each in level.checkpoints]
        self.checkpoints = {
            number: self._places[number - 1]
            for number, checkpoint in enumerate(level.checkpoints, 1)
            if not checkpoint.optional
        }
        self._par_ticks = level.par_seconds * TICK_RATE
        self._clock_bits = self._bits_of(schema.Clock)
        self._flawless_bits = self._bits_of(schema.Flawless)
        self.won_at_the_goal = self._clock_bits | self._flawless_bits | self._bits_of(schema.Haul)

    def resume(self, tally: Tally) -> None:
        """Raises LookupError if the tally is not of this level."""
        if tally.checkpoint and tally.checkpoint not in self.checkpoints:
            raise LookupError(f"checkpoint {tally.checkpoint}")
        self.tally = tally

    def draw_spawns(self, order: Sequence[int]) -> None:
        """Gives each seat that spawn."""
        self._spawn_order = order

    def respawn_point(self, seat: int, member: Member | None = None) -> complex:
        """The party's, unless `member` has passed one of their own since."""
        has_own = member and (member.assists.extra_checkpoints or self._level.arena)
        own = member.checkpoint if member and has_own else 0
        if number := max(self.tally.checkpoint, min(own, len(self._places))):
            return self._places[number - 1]
        return self._spawns[min(self._spawn_order[seat], len(self._spawns) - 1)]

    def count_death(self) -> None:
        if self.tally.cleared_at is None:
            self.tally.deaths += 1

    def forfeited(self, clock: int) -> int:
        """A bit for each objective that can no longer be won."""
        tally = self.tally
        if tally.cleared_at is not None:
            return ~tally.scored & (1 << len(self._level.objectives)) - 1
        late = BEAM in tally.helps or CAT in tally.helps or clock > self._par_ticks
        return (self._clock_bits if late else 0) | (self._flawless_bits if tally.deaths else 0)

    def note_grips(self, arms: Iterable[Arm]) -> None:
        for arm in arms if self._level.assist_beams else ():
            if arm.grip and arm.grip.piece.startswith(ASSIST_BEAM):
                self.note_help(BEAM)

    def note_help(self, *names: str) -> None:
        if self.tally.cleared_at is None:
            self.tally.helps = tuple(sorted({*self.tally.helps, *names}))

    def note_parcel(self, parcel_id: str) -> None:
        if self.tally.cleared_at is None and parcel_id not in self.tally.parcels:
            self.tally.parcels += (parcel_id,)

    def award(self, earned: Callable[[schema.Objective], bool], at: complex) -> None:
        """Scores, for the whole party and for good, each open objective that has been earned."""
        tally = self.tally
        for index, objective in enumerate(self._level.objectives):
            if tally.cleared_at is None and not tally.scored >> index & 1 and earned(objective):
                tally.scored |= 1 << index
                self._tell(EventKind.OBJECTIVE, at, detail=index)

    def advance(
        self,
        living: Iterable[Character],
        members: Mapping[int, Member],
        hauled: Callable[[Region, Collection[int]], set[str]],
        clock: int,
    ) -> None:
        tally = self.tally
        if tally.cleared_at is not None:
            return
        for character in living:
            if character.frozen or not character.tangible:
                continue
            seat, head = character.seat, character.head.at
            # Rivals share no checkpoint, and their referee watches the goal.
            holder = members[seat] if self._level.arena else tally
            for number, point in self.checkpoints.items():
                if (
                    number > holder.checkpoint
                    and abs(point - head) <= tuning.CHECKPOINT_RADIUS
                    and not self._physics.blocked(head, point)
                ):
                    holder.checkpoint = number
                    self._tell(EventKind.CHECKPOINT, point, seat, number)
            if (
                holder is tally
                and seat not in tally.arrived
                and abs(head - self._goal_centre) < self._goal_reach
                and self.goal.touches(head, HEAD_RADIUS)
            ):
                tally.arrived.add(seat)
                self._tell(EventKind.ARRIVE, head, seat)
        if tally.arrived:
            there = [seat in tally.arrived for seat, each in members.items() if not each.frozen]
            if any(there) and (self._level.goal.requires == "any" or all(there)):
                tally.cleared_by = tuple(members)
                self._clear(hauled(self.goal, tally.arrived), clock)

    def _clear(self, relics: set[str], clock: int) -> None:
        kept = (self._clock_bits | self._flawless_bits) & ~self.forfeited(clock)
        objectives = self._level.objectives

        def earned(objective: schema.Objective) -> bool:
            if isinstance(objective, schema.Haul):
                return relics.issuperset(objective.relic_ids)
            return bool(kept >> objectives.index(objective) & 1)

        self.award(earned, self.goal.box.centre)
        self.tally.cleared_at = clock
        self._tell(EventKind.CLEAR, self.goal.box.centre)

    def _bits_of(self, kind: type) -> int:
        objectives = enumerate(self._level.objectives)
        return sum(1 << index for index, objective in objectives if isinstance(objective, kind))

    def _tell(self, kind: EventKind, at: complex, seat: int = NO_SEAT, detail: int = 0) -> None:
        self._events.append(Event(kind, seat, detail, at.real, at.imag))
