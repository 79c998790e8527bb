"""Makes a playthrough: plays a tape unbroken, and cuts it where each piece will play again."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from hostd.sim import saved
from hostd.sim.saved import SavedWorld
from hostd.sim.world import World
from hostd.workshop.proofs import fair_play, seams
from hostd.workshop.proofs.playthrough import LANDING_STEPS, Keyframe, Playthrough
from hostd.workshop.proofs.tape import Tape, Tick, spawn, ticks_of
from levels.plans import Plan
from levels.playthroughs.envelope import MAX_TICKS, Label, PlaythroughError
from levels.records import record_key
from levels.schema import Level

LONGEST_PIECE = 120  # ticks
LENGTHS = (*range(LONGEST_PIECE, 12, -9), *range(12, 0, -1))  # that are tried, best first
MAX_DEAD_ENDS = 40  # keyframes from which no piece holds, before the tape is given up

LANDING = 0.1  # px by which a piece may end otherwise than it did where it was made
SEAM_ROOM, LANDING_ROOM = 0.75, 0.1  # the share of each tolerance that a new piece may use
# Each piece is played again from numbers that are off by up to this share: half a million times
# the last bit, in which one processor differs from another.
NUDGE = 1e-10
NUDGED_PAIRS = 2  # of runs, nudged opposite ways, so that one of them falls on each side of a tie
# To a unit, as round numbers compress.
PLACE_STEPS, SPEED_STEPS, ANGLE_STEPS, LOAD_STEPS = 64, 8, 16_384, 128


class TooFineError(PlaythroughError):
    def __init__(self, tick: int) -> None:
        super().__init__(f"at {fair_play.when(tick)}, it is too finely balanced to play again")
        self.tick = tick


def make(level: Level, plan: Plan, tape: Tape, by_hand: bool = False) -> Playthrough:
    """Raises PlaythroughError, unless the tape is a fair, unbroken clear that meets the plan."""
    ticks, states = ticks_of(tape), []
    for world in unbroken(level, tape, ticks):
        states.append(saved.encode(saved.save(world)))
    won, tape = fair_play.winnings(world), tuple(track.until(world.clock) for track in tape)
    fair_play.check_meets(plan, len(tape), won)
    if not by_hand:
        fair_play.check_keyboard(tape)
    label = Label(plan.id, len(tape), world.clock, won, by_hand, record_key(level))
    return Playthrough(label, tape, _Cutter(level, ticks, states).cut())


def unbroken(level: Level, tape: Tape, ticks: Sequence[Tick]) -> Iterator[World]:
    """At the spawn, and after each tick up to the clear. Raises PlaythroughError."""
    yield (world := spawn(level, tape))
    for tick in ticks[:MAX_TICKS]:
        world.step(*tick)
        fair_play.check_unaided(world)
        yield world
        if world.progress.tally.cleared_by:
            return
    raise PlaythroughError(f"its inputs end at {fair_play.when(world.clock)} without a clear")


def most_keyframes(ticks: int) -> int:
    """Each seam forgives a little, so a great many would forgive anything."""
    return 40 + ticks // 10


def opened(level: Level, keyframe: Keyframe) -> SavedWorld:
    """It names no level, so that a copy of one under another id keeps its proof."""
    state = saved.decode(keyframe.state, SavedWorld)
    state.level_id = level.id
    return state


def landing_error(played: SavedWorld, kept: SavedWorld, keyframe: Keyframe) -> float:
    """In px, for the worst head. Raises ValueError if the keyframe has not one landing for each."""
    misses = zip(_misses(played, kept), keyframe.landing, strict=True)
    return max((abs(miss - complex(*it) / LANDING_STEPS) for miss, it in misses), default=0.0)


def nudged(state: SavedWorld, seed: int, share: float) -> SavedWorld:
    copy, dice = saved.decode(saved.encode(state), SavedWorld), Random(seed)
    _alter(copy, lambda number, _: number * (1 + share * dice.uniform(-1, 1)))
    return copy


def _misses(played: SavedWorld, kept: SavedWorld) -> list[complex]:
    return [it.head.at - kept.living[seat].head.at for seat, it in played.living.items()]


def _rounded(number: float, steps: int) -> float:
    """A place goes between two steps. On one, a head would often just touch a floor, and whether
    it does would hang on the last bit."""
    scaled = number * steps
    between = steps == PLACE_STEPS and not scaled.is_integer()
    return (math.floor(scaled) + 0.5 if between else round(scaled)) / steps


def _alter(state: SavedWorld, change: Callable[[float, int], float]) -> None:
    """`change` is given each number of each motion, and the steps to which it is stored."""

    def vector(value: complex, steps: int) -> complex:
        return complex(change(value.real, steps), change(value.imag, steps))

    motions = [motion for toy in state.toys.values() for motion in toy.motions]
    for character in state.living.values():
        motions += [character.head, *(arm.hand for arm in character.arms)]
        for arm in character.arms:
            arm.press.trail = [(tick, vector(at, PLACE_STEPS)) for tick, at in arm.press.trail]
            if grip := arm.grip:
                grip.anchor = vector(grip.anchor, PLACE_STEPS)
                grip.load = change(grip.load, LOAD_STEPS)
                grip.swing_speed = change(grip.swing_speed, SPEED_STEPS)
    for it in motions:
        it.at, it.velocity = vector(it.at, PLACE_STEPS), vector(it.velocity, SPEED_STEPS)
        it.angle, it.spin = change(it.angle, ANGLE_STEPS), change(it.spin, ANGLE_STEPS)


class _Cutter:
    def __init__(self, level: Level, ticks: Sequence[Tick], states: Sequence[bytes]) -> None:
        self._level, self._ticks, self._states = level, ticks, states
        self._end = len(states) - 1
        self._unrounded: set[int] = set()  # ticks at which rounding may have tipped a near thing
        self._dead_ends: set[int] = set()

    def cut(self) -> tuple[Keyframe, ...]:
        """Takes the longest piece each time, and goes back from a keyframe that leads nowhere."""
        line = [(0, self._keyframe(0))]
        while (start := line[-1][0]) < self._end:
            if following := self._longest_piece(line[-1][1]):
                line.append(following)
                if len(line) > most_keyframes(self._end):
                    raise TooFineError(start)
                continue
            (self._dead_ends if start in self._unrounded else self._unrounded).add(start)
            line.pop()
            if not line or len(self._dead_ends) > MAX_DEAD_ENDS:
                raise TooFineError(max(self._unrounded))
        return tuple(keyframe for _, keyframe in line)

    def _keyframe(self, tick: int) -> Keyframe:
        state = saved.decode(self._states[tick], SavedWorld)
        state.level_id = ""
        if tick not in self._unrounded:
            _alter(state, _rounded)
        return Keyframe(saved.encode(state))

    def _longest_piece(self, first: Keyframe) -> tuple[int, Keyframe] | None:
        start = opened(self._level, first)
        ends = {min(start.clock + length, self._end) for length in LENGTHS} - self._dead_ends
        world, plain = self._play(start, ends)
        others: list[dict[int, SavedWorld]] = []
        for end in sorted(plain, reverse=True):
            bare = self._keyframe(end)
            kept = opened(self._level, bare)
            if seams.mismatch(world, start.clock, plain[end], kept, SEAM_ROOM):
                continue
            misses = (miss * LANDING_STEPS for miss in _misses(plain[end], kept))
            keyframe = Keyframe(bare.state, tuple((round(m.real), round(m.imag)) for m in misses))
            others = others or [
                self._play(nudged(start, seed, share), {it for it in ends if it <= end})[1]
                for seed in range(NUDGED_PAIRS)
                for share in (NUDGE, -NUDGE)
            ]
            if all(
                end in other
                and not seams.mismatch(world, start.clock, other[end], kept, SEAM_ROOM)
                and landing_error(other[end], kept, keyframe) <= LANDING * LANDING_ROOM
                for other in others
            ):
                return end, keyframe
        return None

    def _play(self, start: SavedWorld, ends: set[int]) -> tuple[World, dict[int, SavedWorld]]:
        world, states = saved.load(World(self._level), start), {}
        for tick in self._ticks[start.clock : max(ends, default=0)]:
            world.step(*tick)
            if fair_play.help_had(world):
                break
            if world.clock in ends:
                states[world.clock] = saved.save(world)
        return world, states
