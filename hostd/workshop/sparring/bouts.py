"""Plays rounds and whole matches between computers, as fast as they can be stepped."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from hostd.ring import Ring
from hostd.sim.world import World
from levels import playlist, rounds
from levels.schema import Level
from protocol.control import Bout, Round, Strength
from protocol.packets import Event
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import GRIP_SEAT, MAX_SEATS, TICK_RATE, Cause, EventKind

Watcher = Callable[[World, Sequence[Event]], object]


class Played(NamedTuple):
    outcome: Round
    bout: Bout
    timed_out: bool
    deaths: Counter[str]  # by cause
    tackles: int  # grips on another player
    slowest_s: float  # of processor time, in any one tick

    @property
    def seconds(self) -> float:
        """With its count and its tally, as a match would take it."""
        return rounds.START_S + self.outcome.ticks / TICK_RATE + rounds.TALLY_S


def drawn(strengths: Sequence[Strength], seed: int) -> Bout:
    """Everyone for themselves, from spawns that are drawn as a match draws them."""
    dice = Random(seed)
    return Bout(
        seats=tuple(range(len(strengths))),
        spawns=tuple(dice.sample(range(MAX_SEATS), MAX_SEATS)),
        luck=dice.getrandbits(32),
        computers=tuple(enumerate(strengths)),
    )


def play_round(arena: Level, bout: Bout, run_id: str = "", watch: Watcher | None = None) -> Played:
    world, deaths, tackles, slowest_s = World(arena), Counter[str](), 0, 0.0
    ring = Ring(world, bout)
    for player in ring.admits(()):
        world.join(player.seat)
    while (outcome := ring.outcome(run_id)) is None:
        gc.disable()  # hostd makes its full collections between rounds
        began = time.thread_time()
        events = world.step(ring.with_computers({}))
        slowest_s = max(slowest_s, time.thread_time() - began)
        gc.enable()
        for event in events:
            if event.kind is EventKind.DEATH:
                deaths[Cause(event.detail).name.lower()] += 1
            elif event.kind is EventKind.GRAB and (body := world.party.living.get(event.seat)):
                target = body.arms[event.detail].target
                tackles += target is not None and 0 <= target.code - GRIP_SEAT < MAX_SEATS
        if watch:
            watch(world, events)
    timed_out = outcome.ticks >= round(rounds.limit_s(arena) * TICK_RATE)
    return Played(outcome, ring.bout, timed_out, deaths, tackles, slowest_s)


def play_rounds(strengths: Sequence[Strength], arena: Level, seeds: range) -> list[Played]:
    return [play_round(arena, drawn(strengths, seed)) for seed in seeds]


def play_match(
    strengths: Sequence[Strength], seed: int, own: Sequence[Level] = ()
) -> tuple[Match, list[Played]]:
    entrants = tuple(Entrant(seat, computer=True) for seat in range(len(strengths)))
    match, played = Match(str(seed), seed, Rules(), entrants), list[Played]()
    while not match.over:
        ids, run_id = [it.level_id for it in match.rounds], str(len(played))
        arena = playlist.next_arena(seed, ids, len(strengths), match.rules.kinds, own)
        assert arena  # the game's own suit any party
        bout = replace(match.bout(run_id), computers=tuple(enumerate(strengths)))
        played.append(play_round(arena, bout, run_id))
        match = match.after(played[-1].outcome)
    return match, played
