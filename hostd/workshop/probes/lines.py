"""A line is a stretch of play that a probe has in mind: its keys, and where they should lead."""

import cmath
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Self

from hostd.sim.world import World
from hostd.workshop.attempt import Moment
from hostd.workshop.fingers import DWELL, EIGHT_WAYS, Keys, eight_way
from hostd.workshop.probes.temperaments import Temperament
from protocol.vocabulary import GRIP_PULL, SIDES, Intent

GROPING = 10  # ticks that it waits for a hold which should be there, before it thinks again
ASTRAY = 90.0  # px from where a head should be, at which it does too
IN_VIEW = 600.0  # px: toys further off than this are no part of a stance
SWEEPING = 0.05  # radians a tick: any less is the rounding of an aim

Row = tuple[Keys, ...]  # by seat


class Posture(NamedTuple):
    head: complex
    velocity: complex
    holds: tuple[complex | None, ...]  # by hand


class Stance(NamedTuple):
    tick: int  # of its line
    errand: int
    remaining: float
    steady: bool
    postures: tuple[Posture, ...]  # by seat
    toys: dict[int, complex]  # where those that move are

    @classmethod
    def of(cls, moment: Moment, tick: int = 0) -> Self:
        postures = tuple(
            Posture(
                it.head.at,
                it.head.velocity,
                tuple(arm.hand.at if arm.grip else None for arm in it.arms),
            )
            for it in moment.state.living.values()
        )
        toys = {
            number: toy.motions[-1].at
            for number, toy in moment.state.toys.items()
            if toy.motions and abs(toy.motions[-1].at - postures[0].head) < IN_VIEW
        }
        return cls(tick, moment.errand, moment.remaining, moment.steady, postures, toys)


class Line(NamedTuple):
    rows: list[Row]  # by tick
    stances: list[Stance]  # from the first tick to the end

    @classmethod
    def to(cls, end: Moment) -> Self:
        """From the moment that has none before it."""
        moments = end.line()
        began = moments[0].state.clock
        inputs = [row for moment in moments[1:] for row in moment.inputs]
        rows = list(zip(*map(_keys_behind, zip(*inputs, strict=True)), strict=True))
        return cls(rows, [Stance.of(it, it.state.clock - began) for it in moments])

    def part(self, first: int, ticks: int, mirrored: Sequence[bool]) -> "Line":
        """From that stance on. A mirrored seat has its hands exchanged."""
        began = self.stances[first].tick
        stances = [
            it._replace(
                tick=it.tick - began,
                postures=tuple(
                    each._replace(holds=each.holds[::-1]) if flip else each
                    for each, flip in zip(it.postures, mirrored, strict=True)
                ),
            )
            for it in self.stances[first:]
            if it.tick <= began + ticks
        ]
        rows = self.rows[began : began + stances[-1].tick]
        if any(mirrored):
            rows = [tuple(map(_mirror, row, mirrored)) for row in rows]
        return Line(rows, stances)


def follow(
    line: Line, world: World, dice: Random, temperament: Temperament | None = None
) -> Iterator[Row]:
    """The keys for each tick, exact if there is no temperament. It stops once it has gone wrong."""
    rows, stances = line
    if not rows:
        return
    seats = range(len(rows[0]))
    changes = [_changes([row[seat] for row in rows], dice, temperament) for seat in seats]
    living, keys = world.party.living, list(rows[0])
    checks = {stance.tick: stance for stance in stances[1:-1]}
    for tick in range(len(rows) + (temperament.error if temperament else 0)):
        for seat in seats:
            meant, wanted = changes[seat].get(tick) or (0, keys[seat])
            if meant and (keys[seat].left > wanted.left or keys[seat].right > wanted.right):
                # Nobody lets go with one hand while the other has yet to catch.
                needed = _relied_on(line, seat, meant)
                for waited in range(GROPING + 1):
                    if all(living[seat].arms[side].grip for side in needed):
                        break
                    if waited == GROPING:
                        return
                    yield tuple(keys)
            keys[seat] = wanted
        if (stance := checks.get(tick)) and stance.steady and _astray(stance, world):
            return
        yield tuple(keys)


def _changes(
    tape: list[Keys], dice: Random, temperament: Temperament | None
) -> dict[int, tuple[int, Keys]]:
    """By the tick at which it happens, each change of one seat's keys and when it was meant for."""
    changes, last = {}, 0
    for meant, keys in enumerate(tape):
        if meant and keys != tape[meant - 1]:
            error = dice.randint(-temperament.error, temperament.error) if temperament else 0
            last = max(last + 1, meant + error)
            changes[last] = meant, keys
            if temperament and dice.random() < temperament.slips:
                changes[last] = meant, keys._replace(way=dice.choice(EIGHT_WAYS))
                changes[last + DWELL] = 0, keys
            else:
                for stale in [tick for tick in changes if tick > last]:
                    del changes[stale]
    return changes


def _relied_on(line: Line, seat: int, tick: int) -> list[int]:
    """The hands that the line has holding on through this tick."""
    stance = next(it for it in reversed(line.stances) if it.tick <= tick)
    holds, rows = stance.postures[seat].holds, line.rows[stance.tick : tick + 1]
    return [
        side
        for side in SIDES
        if holds[side] is not None and all(row[seat][1 + side] for row in rows)
    ]


def _astray(stance: Stance, world: World) -> bool:
    pairs = list(zip(stance.postures, world.party.living.values(), strict=True))
    can_stop = all(body.linked for _, body in pairs)
    return can_stop and any(abs(body.head.at - it.head) > ASTRAY for it, body in pairs)


def _mirror(keys: Keys, flip: bool) -> Keys:
    return keys._replace(left=keys.right, right=keys.left) if flip else keys


def _keys_behind(intents: Sequence[Intent]) -> list[Keys]:
    """An aim that is sweeping round comes from the key at which the sweep ends."""
    aims = [intent.aims[0] for intent in intents]
    turns = [
        cmath.phase(aim / before) if aim and before else 0.0
        for before, aim in zip([0j, *aims], aims, strict=False)
    ]
    tape, way, next_turn = [], 0j, 0.0
    for intent, turn in zip(reversed(intents), reversed(turns), strict=True):
        if abs(turn) < SWEEPING or turn * next_turn <= 0:
            way = eight_way(intent.aims[0])
        left, right = (pull >= GRIP_PULL for pull in intent.pulls)
        tape.append(Keys(way, left, right, intent.buttons))
        next_turn = turn
    return tape[::-1]
