"""What `spar` measures, and how it says so."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from hostd import lockstep
from hostd.sim.world import World
from hostd.workshop.sparring import bouts
from hostd.workshop.sparring.bouts import Played
from levels.playthroughs.fairness import spawn_times, spread
from levels.schema import Level
from protocol.control import Strength
from protocol.packets import Event
from protocol.showdown import Match
from protocol.vocabulary import MAX_SEATS, TICK_RATE

TRACE_TICKS = 4  # between state lines
TARGET_MINUTES = (8, 14)


def chance_of(counts: Sequence[int]) -> float:
    """How often fair draws would be at least this uneven, by Pearson's test, for two to four."""
    expected = sum(counts) / len(counts)
    if not expected:
        return 1.0
    square = sum((count - expected) ** 2 / expected for count in counts)
    if len(counts) == 3:
        return math.exp(-square / 2)
    tail = math.erfc(math.sqrt(square / 2))
    return tail + (len(counts) == 4) * math.sqrt(2 * square / math.pi) * math.exp(-square / 2)


def traced(arena: Level, strengths: Sequence[Strength], seed: int) -> bytes:
    lines, untold = list[bytes](), list[Event]()

    def watch(world: World, events: Sequence[Event]) -> None:
        untold.extend(events)
        if world.clock % TRACE_TICKS == 0 or world.progress.tally.cleared_at:
            lines.append(lockstep.state_line(world, untold))
            untold.clear()

    bouts.play_round(arena, bouts.drawn(strengths, seed), watch=watch)
    return b"".join(lines)


def arena_line(name: str, arena: Level, source: Path | None, played: Sequence[Played]) -> str:
    seconds = [it.outcome.ticks / TICK_RATE for it in played]
    deaths = sum((it.deaths for it in played), Counter[str]())
    causes = ", ".join(
        f"{cause} {count / len(played):.1f}" for cause, count in deaths.most_common()
    )
    times = spawn_times(arena, source)
    best = " | ".join(" ".join(f"{it:.1f}" for it in each) for each in times)
    return "; ".join(
        [
            f"{name} ({arena.arena}): {statistics.median(seconds):.0f} s",
            f"{min(seconds):.0f} to {max(seconds):.0f}",
            *_mishaps(played),
            f"wins by seat {_listed(_by_seat(played))}, by spawn {_listed(_by_spawn(played))}",
            f"deaths a round: {causes or 'none'}",
            f"best from each spawn: {best} (spread {spread(times):.0%})" if times else "unproved",
        ]
    )


def summary(played: Sequence[Played], strengths: Sequence[Strength]) -> list[str]:
    seats, arenas = _by_seat(played), {it.outcome.level_id for it in played}
    lines = [f"{len(played)} rounds in {len(arenas)} arenas: {', '.join(_mishaps(played))}"]
    for kind in sorted({it.outcome.kind for it in played}):
        seconds = [it.outcome.ticks / TICK_RATE for it in played if it.outcome.kind == kind]
        lines.append(f"{kind}: {len(seconds)} rounds, median {statistics.median(seconds):.0f} s")
    lines.append(f"rounds won by seat ({', '.join(strengths)}): {_listed(seats)}")
    if len(set(strengths)) == 1 and len(strengths) > 1:
        lines[-1] += f", which chance matches or outdoes {chance_of(seats):.0%} of the time"
    if len(strengths) == MAX_SEATS:
        spawns = _by_spawn(played)
        lines.append(f"rounds won by spawn: {_listed(spawns)} (chance {chance_of(spawns):.0%})")
    lines.append(f"grips on a rival: {statistics.mean(it.tackles for it in played):.1f} a round")
    lines.append(f"slowest tick: {max(it.slowest_s for it in played) * 1000:.1f} ms of CPU")
    return lines


def match_lines(matches: Sequence[tuple[Match, list[Played]]]) -> list[str]:
    minutes = [sum(it.seconds for it in played) / 60 for _, played in matches]
    least, most = TARGET_MINUTES
    won = Counter(seat for match, _ in matches for seat in match.winners or ())
    return [
        f"{len(matches)} matches: median {statistics.median(minutes):.1f} min, "
        f"{min(minutes):.1f} to {max(minutes):.1f}; "
        f"{sum(least <= it <= most for it in minutes)} within {least} to {most}",
        f"matches won by seat: {_listed(won[it.seat] for it in matches[0][0].entrants)}",
    ]


def _by_seat(played: Sequence[Played]) -> list[int]:
    return [sum(seat in it.outcome.winners for it in played) for seat in played[0].bout.seats]


def _by_spawn(played: Sequence[Played]) -> list[int]:
    won = Counter(it.bout.spawns[seat] for it in played for seat in it.outcome.winners)
    return [won[spawn] for spawn in range(MAX_SEATS)]


def _mishaps(played: Sequence[Played]) -> list[str]:
    late = sum(it.timed_out for it in played)
    return [f"{late} timed out", f"{sum(not it.outcome.winners for it in played)} drawn"]


def _listed(counts: Iterable[int]) -> str:
    return " ".join(map(str, counts))
