"""Picks the next line by trying a few in copies of the world. The real one never goes back."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, repeat
from random import Random

from hostd.workshop.attempt import Attempt, Moment
from hostd.workshop.fingers import BEAT
from hostd.workshop.probes.lines import Line, Row, Stance, follow
from hostd.workshop.probes.memory import Memory
from hostd.workshop.probes.temperaments import Temperament
from protocol.vocabulary import REACH, Intent

GAIN = 90.0  # px nearer, that make a line worth playing
STRIDING, FLINGING = 130, 90  # ticks that it pictures at once, of easy moves and of daring ones
EASY_TRIES, RECALLS, TRIES_IN_MID_AIR = 2, 3, 4  # in one look ahead
LEAP, RUN_UP, LEAP_TRIES = 1500.0, 240, 6  # px gained within so many ticks: no crawl does that
DARING = (0.3, 0.7, 0.7)
BREATHER = 80  # ticks for which a place must stay safe, among hazards that come and go
STILL_HAZARDS = ("spikes", "void")
LATELY = 5  # looks ahead, whose places a gain must beat
FULL_MARKS = 3  # in one trial
TRIALS = 2  # times that it pictures a daring line with its own errors
CHOOSY = 4  # daring lines that it compares, unless one passes every trial
NOTED_EVERY = 24  # ticks, between stances with the same grips
COPY_COST = 60  # ticks that take as long as copying a world
# In pixels of the way that remains, for choosing the moment to try from.
PER_TICK, PER_TRY, IN_MID_AIR = 0.4, 40.0, 200.0


def rehearse(attempt: Attempt, rows: Iterable[Row]) -> Iterator[Moment]:
    return moments_of(attempt, (pressed(attempt, row) for row in rows))


def pressed(attempt: Attempt, row: Row) -> tuple[Intent, ...]:
    for fingers, keys in zip(attempt.fingers, row, strict=True):
        fingers.press(keys, attempt.world.clock)
    return tuple([each.intent() for each in attempt.fingers])


def moments_of(attempt: Attempt, inputs: Iterable[tuple[Intent, ...]]) -> Iterator[Moment]:
    """Plays them, and yields a moment at each new grip and now and then between."""
    world = attempt.world
    grips = len(world.grips.gripping)
    for row in inputs:
        attempt.play([row])
        if attempt.failed or attempt.cleared:
            break
        if world.clock % BEAT == 0:
            grips, before = len(world.grips.gripping), grips
            if grips > before or len(attempt.inputs) >= NOTED_EVERY:
                yield attempt.note()
    if attempt.inputs and not attempt.failed:
        yield attempt.note()


def held(attempt: Attempt) -> Row:
    """The keys that keep every grip, and leave the stick where it is."""
    return tuple(each.keys._replace(buttons=frozenset()) for each in attempt.fingers)


class Foresight:
    def __init__(
        self, party: Attempt, temperament: Temperament, memory: Memory, dice: Random
    ) -> None:
        self.effort = 0  # ticks pictured so far, which is what a run costs
        self.temperament = temperament
        self._party, self._memory, self._dice = party, memory, dice
        self._wary = any(it.kind not in STILL_HAZARDS for it in party.world.level.hazards)
        self._reflex = temperament.reaction[1] + 2 * temperament.error + BEAT
        self._root = party.note()  # where the line that is being chosen begins
        self._seen: list[Moment] = []  # all that it has pictured from there
        self._learnt: Line | None = None
        self._lately: deque[Moment] = deque(maxlen=LATELY)
        self._to_beat = 0.0  # px that remain

    def choose(self, pause: int) -> Line | None:
        """A line to begin after that pause, unless it is best to wait."""
        party, self._learnt = self._party, None
        party.last = None
        now = party.note()
        now.state.tally.deaths = 0  # as any would fail an attempt
        attempt = self._copy(now)
        paused = [now, *rehearse(attempt, repeat(held(party), pause))][-1]
        if attempt.failed or attempt.cleared:
            return None
        self._root = attempt.last = replace(paused, before=None, inputs=[])
        self._seen = [self._root]
        self._lately.append(self._root)
        # Or leaning out and swinging back would pass for progress for ever.
        self._to_beat = min(it.remaining for it in self._lately if _alike(it, self._root)) - GAIN
        return (
            self._known_leap()
            or self._easy_way(attempt)
            or self._daring_way(self.temperament.tries)
            or self._change_of_stance()
        )

    def survived(self) -> None:
        """The line that it last chose is worth remembering, if that was hard to find."""
        if self._learnt:
            self._memory.lines.append(self._learnt)

    def _known_leap(self) -> Line | None:
        """A launch or a ride may begin well short of the brink, where crawling would pass it by."""
        root, modest = self._root, self._to_beat
        recalled = self._memory.recall(Stance.of(root), 1)
        if not recalled or recalled[0].remaining_after(RUN_UP) > root.remaining - LEAP:
            return None
        self._to_beat = root.remaining - LEAP
        line, self._to_beat = self._daring_way(LEAP_TRIES), modest
        return self._learnt and line

    def _easy_way(self, attempt: Attempt) -> Line | None:
        ends, rest = [], BREATHER if self._wary else self._reflex
        for turn in range(EASY_TRIES):
            attempt = self._copy(self._root) if turn else attempt
            if end := self._best_of(attempt, attempt.explore(self._dice, 0.0, STRIDING), rest):
                ends.append(end)
            if len(ends) == self.temperament.choices:
                break
        if not ends:
            return None
        line = Line.to(min(ends, key=lambda it: (not it.cleared, -it.errand, _cost(it))))
        return line if not self._wary or self._trial(line) else None

    def _daring_way(self, tries: int) -> Line | None:
        tested: list[tuple[int, Line]] = []
        for end in islice(self._gains(tries), CHOOSY):
            line = Line.to(end)
            tested.append((self._marks(line), line))
            if tested[-1][0] == FULL_MARKS * TRIALS:
                break
        marks, best = max(tested, key=lambda it: it[0], default=(0, None))
        self._learnt = best if marks > FULL_MARKS else None
        return best

    def _gains(self, tries: int) -> Iterator[Moment]:
        """By turns from what it remembers and by chance, from any moment that it has pictured."""
        dice, root = self._dice, self._root
        recalled = [(root, it) for it in self._memory.recall(Stance.of(root), RECALLS)]
        considered = 1
        for turn in range(tries if root.steady else TRIES_IN_MID_AIR):
            for moment in self._seen[considered:]:
                if moment.steady:
                    recalled += ((moment, it) for it in self._memory.recall(Stance.of(moment), 1))
            considered = len(self._seen)
            if recalled and (turn < RECALLS or turn % 2):
                recalled.sort(key=lambda it: -it[1].unlikeness - PER_TICK * it[0].state.clock)
                start, recollection = recalled.pop()
                attempt = self._copy(start)
                moments = rehearse(attempt, follow(recollection.onward(), attempt.world, dice))
            else:
                start = min(self._seen, key=lambda it: (-it.errand, _cost(it) + PER_TRY * it.tries))
                start.tries += 1
                attempt = self._copy(start)
                moments = attempt.explore(dice, dice.choice(DARING), FLINGING)
            if end := self._best_of(attempt, moments, self._reflex):
                yield end

    def _best_of(self, attempt: Attempt, moments: Iterator[Moment], rest: int) -> Moment | None:
        """The last that is a gain, if the party can stop there for that many ticks."""
        began, end = attempt.world.clock, None
        for moment in moments:
            self._seen.append(moment)
            if self._is_gain(moment):
                end = moment
                if moment.errand > self._root.errand or moment.state.clock - began >= STRIDING:
                    break
        self.effort += attempt.world.clock - began
        if end is None or end.cleared:
            return end
        if attempt.last is not end or attempt.inputs:
            attempt = self._copy(end)
        return end if self._can_rest(attempt, rest) else None

    def _can_rest(self, attempt: Attempt, ticks: int) -> bool:
        if attempt.failed or attempt.cleared:
            return attempt.cleared
        self.effort += ticks
        moments = list(rehearse(attempt, repeat(held(attempt), ticks)))
        return not attempt.failed and (attempt.cleared or moments[-1].steady)

    def _is_gain(self, moment: Moment) -> bool:
        root = self._root
        nearer = moment.errand > root.errand or moment.remaining < self._to_beat
        return moment.cleared or (moment.steady and (nearer or not root.steady))

    def _marks(self, line: Line) -> int:
        marks = 0
        for _ in range(TRIALS):
            if not (more := self._trial(line)):
                break
            marks += more
        return marks

    def _trial(self, line: Line) -> int:
        """With its own errors. A mark each for living, getting there, and being safe there."""
        attempt = self._copy(self._root)
        moments = list(rehearse(attempt, follow(line, attempt.world, self._dice, self.temperament)))
        self.effort += attempt.world.clock - self._root.state.clock
        if not self._can_rest(attempt, self._reflex):
            return 0
        is_safe = not self._wary or self._can_rest(attempt, BREATHER - self._reflex)
        return 1 + any(map(self._is_gain, moments[-1:])) + is_safe

    def _change_of_stance(self) -> Line | None:
        """Anywhere safe that is about as near, as things may look better from there."""
        root = self._root
        near = [
            it
            for it in self._seen[1:]
            if it.steady
            and it.remaining < root.remaining + 2 * GAIN
            and it.state.clock <= root.state.clock + STRIDING
        ]
        if not near:
            return None
        line = Line.to(min(self._dice.choices(near, k=3), key=lambda it: it.remaining))
        return line if self._trial(line) >= FULL_MARKS - 1 else None

    def _copy(self, moment: Moment) -> Attempt:
        self.effort += COPY_COST
        return self._party.back_to(moment)


def _alike(one: Moment, other: Moment) -> bool:
    pairs = zip(one.state.living.values(), other.state.living.values(), strict=True)
    return one.errand == other.errand and all(
        abs(a.head.at - b.head.at) < 2 * REACH for a, b in pairs
    )


def _cost(moment: Moment) -> float:
    return moment.remaining + PER_TICK * moment.state.clock + IN_MID_AIR * (not moment.steady)
