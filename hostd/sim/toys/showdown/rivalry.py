"""The two limits on holding another player: never for long, and never one who has just appeared."""

import msgspec

from hostd.sim.arm import Arm
from hostd.sim.bodies import HAND, HEAD, Surface, Tick
from hostd.sim.toys.behaviour import Behaviour
from protocol.control import Count, Seat
from protocol.vocabulary import GRIP_SEAT, MAX_SEATS, EventKind

HOLD_TICKS = 210  # 3.5 s: or one strong player pins another for a whole round
APART_TICKS = 90  # 1.5 s before that pair can hold each other again
SHIELD_TICKS = 72  # 1.2 s: time to take a hold of one's own
SLIPPING_TICKS = 60  # of warning, before a hold is broken


class Tussle(msgspec.Struct, array_like=True):
    """One pair's. Changing hands or letting go for a moment does not begin it afresh."""

    held: Count = 0  # ticks
    last_held: Tick = 0


class Grudges(msgspec.Struct, array_like=True):
    tussles: dict[Count, Tussle] = {}  # by a bit for each of the two seats
    shielded_until: dict[Seat, Tick] = {}


def _seat_of(code: int) -> int | None:
    return code - GRIP_SEAT if 0 <= code - GRIP_SEAT < MAX_SEATS else None


def forbids(grudges: Grudges, arm: Arm, surface: Surface) -> bool:
    if not surface.layer & (HAND | HEAD) or (other := _seat_of(surface.body.code)) is None:
        return False
    tussle = grudges.tussles.get(1 << arm.seat | 1 << other)
    return other in grudges.shielded_until or (tussle is not None and tussle.held >= HOLD_TICKS)


def enforce(grudges: Grudges, referee: Behaviour, clock: int) -> None:
    """Once a tick."""
    stage, tussles = referee.stage, grudges.tussles
    for arm in stage.grips.gripping:
        if arm.target and (other := _seat_of(arm.target.code)) is not None:
            tussle = tussles.setdefault(1 << arm.seat | 1 << other, Tussle())
            tussle.held += tussle.last_held != clock
            tussle.last_held = clock
            if tussle.held >= HOLD_TICKS:
                referee.tell(EventKind.SLIP, arm.hand.at, arm.seat)
                stage.grips.pry(arm, clock)
    if tussles:
        for pair in [pair for pair, it in tussles.items() if clock - it.last_held >= APART_TICKS]:
            del tussles[pair]
    if grudges.shielded_until:
        shields = grudges.shielded_until.items()
        grudges.shielded_until = {seat: until for seat, until in shields if clock < until}
    display(grudges, referee, clock)


def display(grudges: Grudges, referee: Behaviour, clock: int) -> None:
    slipping = 0
    for pair, tussle in grudges.tussles.items():
        if tussle.last_held == clock and tussle.held > HOLD_TICKS - SLIPPING_TICKS:
            slipping |= pair
    for seat, character in referee.stage.party.living.items():
        character.shielded = seat in grudges.shielded_until
        character.slipping = bool(slipping >> seat & 1)
