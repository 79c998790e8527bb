"""Who has won each kind of round: as it happens, or on points when time is up.

Each rule gives the seats that have a claim, or None while the round goes on.
"""

from collections.abc import Collection, Iterable

from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.players import plays
from hostd.sim.toys.showdown.handle import spots
from protocol.vocabulary import HEAD_RADIUS

LEVEL_PEGGING = HEAD_RADIUS  # px: a smaller lead is no win on points

Claims = Collection[int] | None


def at_the_goal(stage: Stage) -> Claims:
    goal, living = stage.progress.goal, stage.party.living.values()
    return [it.seat for it in living if goal.touches(it.head.at, HEAD_RADIUS) and plays(it)] or None


def pulled(stage: Stage) -> Claims:
    return [seat for spot in stage.shared(spots) for seat in spot.pulled_by] or None


def furthest_along(stage: Stage) -> Collection[int]:
    """By checkpoints, and then by the straight way to the next one or to the goal."""
    progress, members = stage.progress, stage.party.members

    def passed(seat: int) -> int:
        return sum(number <= members[seat].checkpoint for number in progress.checkpoints)

    most = max(map(passed, members), default=0)
    ahead = [*progress.checkpoints.values(), progress.goal.box.centre][most]
    return _nearest(stage, ahead, (seat for seat in members if passed(seat) == most))


def nearest_the_handle(stage: Stage) -> Collection[int]:
    spot = next((it for it in stage.shared(spots) if it.there), None)
    return _nearest(stage, spot.bodies[0].at, stage.party.members) if spot else ()


def _nearest(stage: Stage, to: complex, seats: Iterable[int]) -> Collection[int]:
    gaps = {seat: abs(_whereabouts(stage, seat) - to) for seat in seats}
    return [seat for seat, gap in gaps.items() if gap < min(gaps.values()) + LEVEL_PEGGING]


def _whereabouts(stage: Stage, seat: int) -> complex:
    """One who is between lives counts from where they will come back."""
    if character := stage.party.living.get(seat):
        return character.head.at
    return stage.progress.respawn_point(seat, stage.party.members[seat])
