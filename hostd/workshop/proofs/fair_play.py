"""What a run must keep to if it is to prove anything."""

import cmath
from collections.abc import Iterator
from functools import lru_cache

from hostd.sim.physics import ANY_GROUND
from hostd.sim.progress import BEAM, DRONE
from hostd.sim.terrain import ASSIST_BEAM
from hostd.sim.world import World
from hostd.workshop.fingers import AIM_STEPS, BEAT, DWELL, EIGHT_WAYS
from hostd.workshop.proofs.tape import Tape, Track
from levels.plans import Plan
from levels.playthroughs.envelope import PlaythroughError
from protocol.aim import AimSweep
from protocol.assists import NO_ASSISTS
from protocol.vocabulary import HEAD_RADIUS, TICK_RATE

TOUCH = HEAD_RADIUS + 2.0  # px from a head's centre
ROUNDING = 1 / AIM_STEPS  # of full stick, or radians: more than an input packet loses


def when(tick: int) -> str:
    return f"{tick / TICK_RATE:.2f} s"


def on_a_beam(world: World) -> bool:
    """Lying on one is as much a help as holding it."""
    if not world.level.assist_beams:
        return False
    heads = (character.head.at for character in world.party.living.values())
    hits = (world.physics.nearest(head, TOUCH, ANY_GROUND) for head in heads)
    touched = any(hit and hit[0].piece.startswith(ASSIST_BEAM) for hit in hits)
    return touched or BEAM in world.progress.tally.helps


def help_had(world: World) -> str | None:
    """Asked after each tick. A rescue drone is one of the level's own toys."""
    if world.clock % BEAT == 0 and on_a_beam(world):
        return BEAM
    return next((name for name in world.progress.tally.helps if name != DRONE), None)


def check_unaided(world: World) -> None:
    if name := help_had(world):
        what = "an assist beam" if name == BEAM else f"help ({name})"
        raise PlaythroughError(f"at {when(world.clock)}, the party has had {what}")


def winnings(world: World) -> tuple[str, ...]:
    """The ids of its objectives and parcels."""
    tally, objectives = world.progress.tally, enumerate(world.level.objectives)
    return (*(each.id for at, each in objectives if tally.scored >> at & 1), *tally.parcels)


def check_meets(plan: Plan, players: int, won: tuple[str, ...]) -> None:
    if players != plan.players:
        raise PlaythroughError(f"the plan's party is of {plan.players}, and the run's of {players}")
    if missing := [name for name in plan.proves if name not in won]:
        raise PlaythroughError(f"it clears without {', '.join(missing)}, which the plan proves")


def check_keyboard(tape: Tape) -> None:
    """The solver may do only what hostd.workshop.fingers could."""
    for seat, track in enumerate(tape):
        if track.seat != seat or track.assists != NO_ASSISTS or any(track.lags()):
            raise PlaythroughError(f"seat {track.seat} is out of order, or has an assist or lag")
        for tick, fault in _beyond_a_keyboard(track):
            raise PlaythroughError(f"at {when(tick)}, seat {seat} {fault}")


def _beyond_a_keyboard(track: Track) -> Iterator[tuple[int, str]]:
    # A sweep hides which key is down until it arrives, so every key that fits is followed.
    ways, was = {0j: 0}, 0j  # each with the tick from which it may change
    held: tuple[object, ...] = (0.0, 0.0, frozenset())
    free_at = [0] * len(held)
    for tick, ((aim, other), pulls, buttons) in enumerate(track.intents()):
        if aim != other:
            yield tick, "uses two sticks"
        if (controls := (*pulls, buttons)) != held:
            if not {0.0, 1.0}.issuperset(pulls):
                yield tick, "pulls a trigger part of the way"
            for at, control in enumerate(controls):
                if control != held[at]:
                    if tick < free_at[at]:
                        yield tick, "changes a button faster than a hand could"
                    free_at[at] = tick + DWELL
            held = controls
        if not (fitting := _ways_between(was, aim)):
            yield tick, "aims off the eight directions"
        may_change = min(ways.values()) <= tick
        ways = {it: ways.get(it, tick + DWELL) for it in fitting if may_change or it in ways}
        if not ways:
            yield tick, "changes direction faster than a hand could"
        was = aim


@lru_cache(maxsize=4096)
def _ways_between(was: complex, aim: complex) -> list[complex]:
    """The keys that would move the stick so in one tick."""

    def swept(way: complex, error: float) -> complex:
        sweep = AimSweep()
        sweep.turn(was * cmath.rect(1, error))
        return sweep.turn(way)

    return [
        way
        for way in (0j, *EIGHT_WAYS)
        if any(abs(swept(way, it) - aim) < 1.5 * ROUNDING for it in (0, -ROUNDING, ROUNDING))
    ]
