"""Decides who is stranded: getting nowhere new, somewhere other than where they would come back."""

from typing import Annotated

import msgspec

from hostd.sim import tuning
from hostd.sim.toys.behaviour import Stage
from protocol.control import Count, Seat
from protocol.vocabulary import TICK_RATE

STRANDED_TICKS = 20 * TICK_RATE  # dead or away, with no new ground
SQUARE = 200.0  # px: ground is new by squares, too large for a flailing player to find many
SQUARES_KEPT = 48  # more than lie along the way between two checkpoints
HOME_RADIUS = 260.0  # px from the respawn point, in sight of it: there is nowhere to be carried
RESTED_TICKS = 5 * TICK_RATE  # at home for longer than between two tries: the count starts again
_SQUARES_ACROSS = 128  # more than the widest level has


class Plight(msgspec.Struct, array_like=True):
    ticks: Count = 0
    rested: Count = 0
    stranded: bool = False
    ground: Annotated[list[int], msgspec.Meta(max_length=SQUARES_KEPT)] = []  # oldest first


Plights = dict[Seat, Plight]


def watch(stage: Stage, plights: Plights) -> None:
    """Once in every LOST_CHECK_TICKS."""
    party, tally = stage.party, stage.progress.tally
    for seat in plights.keys() - party.members.keys():
        del plights[seat]
    for seat, member in party.members.items():
        plight = plights.get(seat) or plights.setdefault(seat, Plight())
        character, away = party.living.get(seat), False
        if member.frozen or seat in tally.arrived or tally.cleared_at is not None:
            plight.ticks = 0
        elif not character:
            plight.ticks += tuning.LOST_CHECK_TICKS
        elif character.tangible:
            head, home = character.head.at, stage.progress.respawn_point(seat, member)
            away = abs(head - home) > HOME_RADIUS or stage.physics.blocked(head, home)
            _count(plight, head, away)
        plight.stranded = away and plight.ticks >= STRANDED_TICKS
        if character:
            character.stranded = plight.stranded


def _count(plight: Plight, head: complex, away: bool) -> None:
    square = int(head.real // SQUARE + head.imag // SQUARE * _SQUARES_ACROSS)
    if square not in plight.ground:
        plight.ground = [*plight.ground[1 - SQUARES_KEPT :], square]
        plight.ticks = 0
    elif away:
        plight.ticks += tuning.LOST_CHECK_TICKS
        plight.rested = 0
    elif plight.ticks:
        plight.rested += tuning.LOST_CHECK_TICKS
        if plight.rested >= RESTED_TICKS:
            plight.ticks = plight.rested = 0
