"""The lines that have worked before, found again by how like the present their stances are."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from hostd.workshop.probes.lines import Line, Posture, Stance

RECALLED = 480  # ticks of a line, at most
SAME_PLACE = 150.0  # px between heads, beyond which nothing comes to mind
# What each difference counts for, in pixels between heads.
PER_SPEED, PER_TOY_PX, OTHER_GRIP = 0.15, 0.2, 100.0


class Recollection(NamedTuple):
    unlikeness: float  # px
    line: Line
    stance: int
    mirrored: tuple[bool, ...]

    def onward(self) -> Line:
        return self.line.part(self.stance, RECALLED, self.mirrored)

    def remaining_after(self, ticks: int) -> float:
        """The least that the line leaves of this errand in that time."""
        now, *later = self.line.stances[self.stance :]
        soon = (it for it in later if it.tick <= now.tick + ticks and it.errand == now.errand)
        return min((it.remaining for it in soon), default=now.remaining)


class Memory:
    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines = list(lines)

    def recall(self, now: Stance, count: int) -> list[Recollection]:
        """The most alike first."""
        head, found = now.postures[0].head, []
        for line in self.lines:
            for index, then in enumerate(line.stances[:-1]):
                if then.errand == now.errand and abs(then.postures[0].head - head) < SAME_PLACE:
                    gaps, mirrored = zip(*map(_unlike, now.postures, then.postures), strict=True)
                    toys = sum(abs(at - now.toys.get(toy, at)) for toy, at in then.toys.items())
                    found.append(Recollection(sum(gaps) + PER_TOY_PX * toys, line, index, mirrored))
        return heapq.nsmallest(count, found, key=lambda it: it.unlikeness)


def _unlike(one: Posture, other: Posture) -> tuple[float, bool]:
    """And whether they are more alike with the hands exchanged."""
    motion = abs(one.head - other.head) + PER_SPEED * abs(one.velocity - other.velocity)
    return min(
        (motion + sum(map(_apart, one.holds, holds)), mirrored)
        for mirrored, holds in ((False, other.holds), (True, other.holds[::-1]))
    )


def _apart(one: complex | None, other: complex | None) -> float:
    if one is None or other is None:
        return 0.0 if one is other else OTHER_GRIP
    return min(abs(one - other), 2 * OTHER_GRIP)
