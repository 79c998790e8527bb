"""Prints the figures in docs/physics.md: `python -m tests.hostd.figures`."""

import cmath
import math
import random
from unittest.mock import patch

from hostd.sim import tuning
from protocol.vocabulary import HEAD_RADIUS
from tests.hostd import moves
from tests.hostd.rig import DOWN, UP, box, build, peg, place, play, stick
from tests.hostd.test_no_free_motion import RHYTHMS

SEARCHES, TRIES, MOVES = 3, 1200, 7


def across(top, bottom):
    """How far away a ledge between these heights could be, for a hand here to catch it."""

    def score(hand):
        off = max(top - hand.imag, hand.imag - bottom, 0)
        return (
            hand.real + math.sqrt(tuning.GRAB_RADIUS**2 - off**2) if off < tuning.GRAB_RADIUS else 0
        )

    return score


GATES = {
    "gap between 40 px slabs": ([box(-900, 0, 900, 40)], -45 - 26j, across(0, 40)),
    "handhold to a 40 px slab at its height": ([peg()], 36j, across(0, 40)),
    "height that a hand can catch, from a floor": (
        [box(-2000, 0, 4000, 40)],
        UP * HEAD_RADIUS,
        lambda hand: tuning.GRAB_RADIUS - hand.imag,
    ),
}


def best_solo(geometry, start, score, seed):
    """Hill-climbs over short one-stick scripts. A better search might go further."""
    dice = random.Random(seed)

    def move():
        grips = dice.choice([(1, 0), (1, 0), (0, 1), (0, 0)])
        return dice.uniform(0, math.tau), grips, dice.randint(4, 45)

    def nudged(angle, grips, ticks):
        return angle + dice.gauss(0, 0.4), grips, max(1, ticks + round(dice.gauss(0, 4)))

    def reach(script):
        world, best = build(*geometry), 0
        character = place(world, start, (-20j, -20j) if start.imag > 0 else (30, -30))
        for angle, grips, ticks in script:
            for _ in range(ticks):
                play(world, 1, stick(cmath.rect(1, angle), *grips))
                best = max(best, *(score(arm.hand.at) for arm in character.arms))
                if character.head.at.imag > 320:
                    return best
        return best

    scripts = [[move() for _ in range(MOVES)] for _ in range(TRIES // 6)]
    record, script = max((reach(script), script) for script in scripts)
    for _ in range(TRIES):
        changed = script.copy()
        for at in dice.sample(range(MOVES), dice.randint(1, 3)):
            changed[at] = move() if dice.random() < 0.25 else nudged(*changed[at])
        if (result := reach(changed)) >= record:
            record, script = result, changed
    return record


def main():
    for gap in (300, 420, 500):
        window = sum(moves.swing_reaches(gap, tick) for tick in range(50, 130))
        print(f"solo swing, {gap} px: {window} release ticks work")
    for gap in (420, 500):
        print(f"chain of two, {gap} px: {moves.chain_crosses(gap):.1f} s")
    top = moves.four_hang(60)[0].party.living[0].arms[0].grip
    print(f"four at rest: {top.load / top.limit:.0%} of the break force")
    for ticks in (25, 30, 45, 60, 75):
        _, tore_at = moves.four_hang(10, ticks)
        outcome = "holds" if tore_at is None else f"tears at {tore_at:.1f} s"
        print(f"four, the lowest reversing every {ticks} ticks: {outcome}")
    for height in (1000, 1600):
        for event in (moves.fall(height), moves.fall(height, DOWN)):
            print(f"fall of {height} px: {event.kind.name} at {event.speed:.0f} px/s")
    for surface in moves.SURFACES:
        by_stick, by_keys = (moves.travel(surface, keys) for keys in (False, True))
        print(f"{surface}: {by_stick:.0f} px/s by stick, {by_keys:.0f} by keys")
    for material in ("paper", "nogrip", "ice", "grease"):
        fastest = max(moves.paddled(material, rhythm) for rhythm in RHYTHMS)
        print(f"paddling on {material}: {fastest:.2f} px/s")
    for ticks in (tuning.LATE_GRAB_TICKS, 0):
        with patch.object(tuning, "LATE_GRAB_TICKS", ticks):
            caught = sum(moves.catches_in_passing(delay) for delay in range(1, 13))
        print(f"late grab of {ticks} ticks: {caught} of 12 presses, 1 to 12 ticks late, catch")
    for ticks in (tuning.LINGER_TICKS, 0):
        with patch.object(tuning, "LINGER_TICKS", ticks):
            falls = sum(moves.blind_swaps_fall(seed) for seed in range(200))
        print(f"linger of {ticks} ticks: {falls} of 200 runs of ten blind swaps fall")
    flings = [moves.fling_delay(tick) for tick in range(50, 88)]
    slowest, delay = min(speed for _, speed in flings), max(delay for delay, _ in flings)
    print(f"{len(flings)} flings from {slowest:.0f} px/s up: delayed by at most {delay} ticks")
    for name, gate in GATES.items():
        print(
            f"best solo, {name}: {max(best_solo(*gate, seed) for seed in range(SEARCHES)):.0f} px"
        )


if __name__ == "__main__":
    main()
