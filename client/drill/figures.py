"""What is measured in a round's record: gaps between snapshots, jumps of heads, and grips."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.drill.record import Fate, Frame, Head, Record, View
from protocol.vocabulary import TICK_RATE

FORESEEABLE_TICKS = 3  # over more play than this, two velocities no longer describe a swing


class Gap(NamedTuple):
    ms: float
    since: float


class Jump(NamedTuple):
    px: float
    seat: int = 0
    seen_by: str = ""
    tick: int = 0


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank, so that it is always a value that was measured."""
    return sorted(values)[max(0, math.ceil(share * len(values)) - 1)]


def longest_gap(record: Record, view: View) -> Gap:
    """One that is still open when the round is given up counts as far as it got."""
    times = [frame.at for frame in view.frames]
    if times and times[-1] < record.ended:
        times.append(record.ended)
    spans = (
        it for it in itertools.pairwise(times) if it[1] > record.began and it[0] < record.ended
    )
    return max((Gap((end - start) * 1000, start) for start, end in spans), default=Gap(0.0, 0.0))


def largest_jump(record: Record) -> Jump:
    return max(_jumps(record), default=Jump(0.0))


def lost_grips(record: Record) -> dict[int, str]:
    """For each seat whose grip was ever seen to fail, who saw that first, and when."""
    lost: dict[int, str] = {}
    for view, seat in itertools.product(record.survivors, owed_grips(record)):
        until = record.let_go.get(seat, math.inf)
        for frame in view.frames:
            head = frame.heads.get(seat)
            holds = head and head.grip == record.grips[seat]
            if record.began <= frame.at < until and not holds:
                lost.setdefault(seat, f"{view.name} at tick {frame.tick}")
                break
    return lost


def owed_grips(record: Record) -> list[int]:
    """The seats that hung in the chain at the fault, and did not leave."""
    leavers = {view.seat for view in record.views if view.fate is Fate.LEFT}
    hanging = (seat for seat in record.grips if record.let_go.get(seat, math.inf) > record.began)
    return [seat for seat in hanging if seat not in leavers]


def stumbled(record: Record) -> list[View]:
    """The survivors whom the room took for dropped, for a while."""
    away = {seat for view in record.survivors for it in view.details for seat in it.away}
    frames = [frame for view in record.survivors for frame in view.frames]
    return [
        view
        for view in record.survivors
        if view.seat in away or any(frame.state(view.seat) == "frozen" for frame in frames)
    ]


def _jumps(record: Record) -> Iterator[Jump]:
    seen = {(it.epoch, it.run, it.clock): it for view in record.survivors for it in view.frames}
    for view in record.survivors:
        for before, after in itertools.pairwise(view.frames):
            if after.at > record.began and before.at < record.ended and before.run == after.run:
                for one, other in itertools.pairwise(_path(before, after, seen)):
                    seconds = max(0, other.clock - one.clock) / TICK_RATE
                    for seat in one.heads.keys() & other.heads.keys():
                        px = _beyond_motion(one.heads[seat], other.heads[seat], seconds)
                        yield Jump(px, seat, view.name, other.tick)


def _path(before: Frame, after: Frame, seen: dict[tuple[int, str, int], Frame]) -> list[Frame]:
    """Play that one survivor missed is followed through the eyes of another."""
    if after.clock - before.clock <= FORESEEABLE_TICKS:
        return [before, after]
    between = (
        seen.get((before.epoch, before.run, clock)) or seen.get((after.epoch, after.run, clock))
        for clock in range(before.clock + 1, after.clock)
    )
    return [before, *filter(None, between), after]


def _beyond_motion(before: Head, after: Head, seconds: float) -> float:
    """How far the head is from anywhere that a blend of its two velocities would have taken it."""
    off = after.at - before.at - before.velocity * seconds
    span = (after.velocity - before.velocity) * seconds
    blend = min(1.0, max(0.0, (off / span).real)) if span else 0.0
    return abs(off - span * blend)
