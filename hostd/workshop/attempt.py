"""One world played through a plan, a beat at a time, and the moments that it can go back to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Self

from hostd.sim import saved
from hostd.sim.character import Character
from hostd.sim.physics import ANY_SOLID
from hostd.sim.progress import BEAM
from hostd.sim.world import World
from hostd.workshop import moves
from hostd.workshop.errands import Errand
from hostd.workshop.fingers import BEAT, DWELL, Fingers, Keys
from hostd.workshop.moves import TOUCH, Bot, Move
from hostd.workshop.proofs.fair_play import on_a_beam
from levels import props
from levels.items import Carriage
from levels.plans import Plan
from levels.schema import Level
from protocol.vocabulary import Intent, Mode

STEADY_SPEED = 300.0  # px/s
SNAP_ODDS = 0.12  # of a press of the shutter, each beat

Inputs = list[tuple[Intent, ...]]  # by tick, and then by seat


@dataclass(eq=False, slots=True)
class Moment:
    before: "Moment | None"
    inputs: Inputs  # since that one
    state: saved.SavedWorld
    fingers: list[Fingers]
    errand: int
    since: int  # when that errand began
    remaining: float  # px of it
    steady: bool  # nobody is in mid-air
    cleared: bool
    true: bool = False  # an unbroken run from the start gives exactly this
    stale: bool = False  # such a run has been found to give something else
    tries: float = 0.0

    def line(self) -> list["Moment"]:
        """From the start to this one."""
        line: list[Moment] = [self]
        while before := line[-1].before:
            line.append(before)
        return line[::-1]

    def all_inputs(self) -> Inputs:
        return [row for moment in self.line() for row in moment.inputs]


@dataclass(slots=True)
class Attempt:
    world: World
    plan: Plan
    errands: Sequence[Errand]
    fingers: list[Fingers]
    errand: int = 0
    since: int = 0
    last: Moment | None = None
    failed: bool = False  # by a death, an assist beam, or a clear with something left undone
    inputs: Inputs = field(default_factory=list)  # since the last moment
    lenient: bool = False  # only a death fails it

    @classmethod
    def fresh(cls, level: Level, plan: Plan, errands: Sequence[Errand]) -> Self:
        world = World(level)
        for seat in range(plan.players):
            world.join(seat)
        return cls(world, plan, errands, [Fingers() for _ in range(plan.players)])

    def back_to(self, moment: Moment) -> "Attempt":
        world = saved.load(World(self.world.level), moment.state)
        fingers = [each.copy() for each in moment.fingers]
        return Attempt(
            world,
            self.plan,
            self.errands,
            fingers,
            moment.errand,
            moment.since,
            moment,
            lenient=self.lenient,
        )

    @property
    def cleared(self) -> bool:
        return self.world.progress.tally.cleared_at is not None and not self.failed

    def note(self) -> Moment:
        world = self.world
        self.last = Moment(
            self.last,
            self.inputs,
            saved.save(world),
            [each.copy() for each in self.fingers],
            self.errand,
            self.since,
            self.errands[self.errand].remaining(world),
            all(map(self._steady, world.party.living.values())),
            self.cleared,
        )
        self.inputs = []
        return self.last

    def tick_off_errands(self) -> None:
        while self.errands[self.errand].done(self.world, self.since):
            self.errand, self.since = self.errand + 1, self.world.clock

    def play(self, inputs: Inputs) -> None:
        """Stops at a failure or a clear."""
        world, tally = self.world, self.world.progress.tally
        for row in inputs:
            world.step(dict(enumerate(row)))
            self.inputs.append(row)
            if tally.deaths or tally.cleared_at is not None:
                break
            if world.clock % BEAT == 0:
                self.tick_off_errands()
                if not self.lenient and on_a_beam(world):
                    self.failed = True
                    break
        if tally.deaths or (tally.cleared_at is not None and not (self.lenient or self._proved())):
            self.failed = True

    def retrace(self, inputs: Inputs) -> Iterator[Moment]:
        """Plays another attempt's inputs, with a moment wherever any key is free to change."""
        for tick in range(BEAT, len(inputs) + 1, BEAT):
            self.play(inputs[tick - BEAT : tick])
            if self.failed or self.cleared:
                return
            recent = inputs[max(0, tick - DWELL - 1) : tick]
            if len(self.inputs) >= 2 * DWELL and recent.count(recent[-1]) == len(recent):
                self.fingers = [Fingers.resting_on(intent) for intent in recent[-1]]
                yield self.note()

    def explore(self, dice: Random, daring: float, ticks: int) -> Iterator[Moment]:
        """Plays moves by chance, and yields the moment at the end of each."""
        bots = [Bot(self.world, seat, each, dice) for seat, each in enumerate(self.fingers)]
        end, errand = self.world.clock + ticks, -1
        doing: dict[int, Move] = {}
        while not (self.failed or self.cleared):
            wanted = {seat: next(move, None) for seat, move in doing.items()}
            if errand != self.errand or None in wanted.values() or not doing:
                if self.inputs:
                    yield self.note()
                    if self.world.clock >= end:
                        return
                if errand != self.errand:
                    errand, wanted = self.errand, {}
                doing = {seat: doing[seat] for seat, keys in wanted.items() if keys}
                for seat, move in self._choose(bots, doing, daring).items():
                    doing[seat], wanted[seat] = move, next(move, None)
            self._beat(bots, wanted)
        if self.cleared:
            yield self.note()

    def _choose(self, bots: list[Bot], doing: dict[int, Move], daring: float) -> dict[int, Move]:
        """For seats that are doing nothing."""
        errand, dice = self.errands[self.errand], bots[0].dice
        for bot in bots:
            bot.burden = errand.burden if dice.random() < 0.95 else None
        pending = errand.pending(self.world) or list(errand.seats)
        if errand.together:
            if doing:
                return {}
            if dice.random() < 0.6:
                return dict(enumerate(moves.heave(bots, errand.way(bots[dice.choice(pending)]))))
            pending = [dice.randrange(len(bots))]
        elif len(pending) > 1 and dice.random() < daring:
            pending = [] if doing else [dice.choice(pending)]
        idle = (bots[seat] for seat in pending if seat not in doing)
        return {bot.seat: self._move(bot, errand, daring) for bot in idle}

    def _move(self, bot: Bot, errand: Errand, daring: float) -> Move:
        if bot.dice.random() < 0.7 and (knack := errand.knack(bot)):
            return knack
        toys, marks = self.world.layout.toys, self.world.stage.marks.values()
        has_thruster = any(
            isinstance(toys[mark.toy], props.Thruster) and Carriage.of(mark.detail).seat == bot.seat
            for mark in marks
            if mark.mode is Mode.CARRIED
        )
        return moves.travel(bot, errand.way(bot), daring, has_thruster)

    def _beat(self, bots: list[Bot], wanted: dict[int, Keys | None]) -> None:
        errand = self.errands[self.errand]
        lead = next((keys.way for keys in wanted.values() if keys), 0j) if errand.together else 0j
        for bot in bots:
            # Whoever has no move keeps hold, and in a chain leans the same way.
            keys = wanted.get(bot.seat)
            if not keys:
                kept = bot.holding() if errand.together or errand.links else bot.needed_holds()
                keys = bot.keys(0j, *kept)._replace(way=lead)
            if errand.snaps and bot.dice.random() < SNAP_ODDS:
                keys = keys._replace(buttons=moves.USE)
            bot.fingers.press(keys, self.world.clock)
        self.play([tuple([each.intent() for each in self.fingers]) for _ in range(BEAT)])

    def _proved(self) -> bool:
        tally, objectives = self.world.progress.tally, self.world.level.objectives
        won = {each.id for at, each in enumerate(objectives) if tally.scored >> at & 1}
        # An arena's round ends on the very tick of its last errand, or else by the clock.
        done = tally.cleared_by if self.world.referee else self.errand == len(self.errands) - 1
        whole = bool(done) and BEAM not in tally.helps
        return whole and won.union(tally.parcels).issuperset(self.plan.proves)

    def _steady(self, character: Character) -> bool:
        head, (left, right) = character.head, character.arms
        if left.supported or right.supported or head.anchored or not character.tangible:
            return True
        if abs(head.velocity) > STEADY_SPEED:
            return False
        # One who hangs from a friend is as steady as the friend, who is judged too.
        friends = [it for it in self.world.party.living.values() if it is not character]
        hangs = character.linked and any(map(self._grounded, friends))
        return hangs or self._grounded(character)

    def _grounded(self, character: Character) -> bool:
        touches = self.world.physics.nearest(character.head.at, TOUCH, ANY_SOLID)
        return bool(touches) or any(arm.supported for arm in character.arms)
