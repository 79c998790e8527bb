"""Whether a piece ends as the next keyframe begins, and if not, what differs.

A loaded world has lost the solver's warm start, so it plays on only nearly as the first did. What
can be counted must match exactly, and what is measured must be near.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from hostd.sim import saved
from hostd.sim.bodies import Motion
from hostd.sim.saved import SavedArm, SavedWorld
from hostd.sim.world import World

PLACE = 4.0  # px
HEAD_SPEED = 40.0  # px/s
SPEED = 200.0  # px/s, of anything else: a hand or a rope's link is light, and rattles
ANGLE, SPIN = 0.03, 1.0  # radians, and radians a second
SHARE = 0.03  # of any other number, or of 1 if it is smaller
LOAD = 0.5  # weights
# Times the tolerances of a prop's motion, after a piece of one tick. What is being squeezed out
# from between two solids has a push stored up for the next step, which no saved state holds.
JOLT = 10.0

_TALLY = {
    "checkpoint": "the checkpoint",
    "deaths": "the count of deaths",
    "arrived": "the list of seats at the goal",
    "helps": "the help had",
    "cleared_at": "the tick of the clear",
    "cleared_by": "the party at the clear",
    "scored": "the score",
    "parcels": "the list of parcels",
}


def mismatch(
    world: World, since: int, played: SavedWorld, kept: SavedWorld, room: float = 1.0
) -> str | None:
    """The first, for a piece begun at `since` in that world. `room` scales every tolerance."""
    return next(_Seam(world, room, played.clock == since + 1).mismatches(played, kept), None)


def point(at: complex) -> str:
    return f"({at.real:.0f}, {at.imag:.0f})"


class _Seam:
    def __init__(self, world: World, room: float, jolt: bool) -> None:
        self._prop_room = room * JOLT if jolt else room
        self._toys, self._ids, self._room = world.cast.toys, world.layout.ids, room

    def mismatches(self, played: SavedWorld, kept: SavedWorld) -> Iterator[str]:
        yield from _exactly("the clock", played.clock, kept.clock)
        yield from _exactly("the list of living seats", list(played.living), list(kept.living))
        pairs = [(f"seat {at}", it, kept.living[at]) for at, it in played.living.items()]
        for name, ours, theirs in pairs:
            yield from self._motion(
                f"{name}'s head", ours.head, theirs.head, HEAD_SPEED, self._room
            )
        if played.tally.cleared_at is None and kept.tally.cleared_at is not None:
            yield "the party has not reached the goal"
        for field in played.tally.__struct_fields__:
            values = getattr(played.tally, field), getattr(kept.tally, field)
            yield from _exactly(_TALLY.get(field, field), *values)
        yield from _exactly("the list of signals", sorted(played.signals), sorted(kept.signals))
        yield from _exactly("what fires each signal", played.signals, kept.signals)
        for name, ours, theirs in pairs:
            yield from _exactly(f"{name}'s ink", ours.stretched_until, theirs.stretched_until)
            for side, arm, other in zip(("left", "right"), ours.arms, theirs.arms, strict=True):
                yield from self._arm(f"{name}'s {side} hand", arm, other)
        if not self._alike(played.members, kept.members):
            yield "the seats or their assists are not as stored"
        yield from self._things(played, kept)

    def _motion(
        self, name: str, ours: Motion, theirs: Motion, speed: float, room: float
    ) -> Iterator[str]:
        if (gap := abs(ours.at - theirs.at)) > PLACE * room:
            yield f"{name} is at {point(ours.at)}, {gap:.0f} px from the stored {point(theirs.at)}"
        if (gap := abs(ours.velocity - theirs.velocity)) > speed * room:
            yield f"{name}, at {point(ours.at)}, is {gap:.0f} px/s off the stored velocity"
        if (
            abs(ours.angle - theirs.angle) > ANGLE * room
            or abs(ours.spin - theirs.spin) > SPIN * room
        ):
            yield f"{name}, at {point(ours.at)}, is not turned as stored"

    def _arm(self, name: str, ours: SavedArm, theirs: SavedArm) -> Iterator[str]:
        held = (arm.grip.piece if arm.grip else "nothing" for arm in (ours, theirs))
        yield from _exactly(f"what {name} holds", *held)
        yield from self._motion(name, ours.hand, theirs.hand, SPEED, self._room)
        if (grip := ours.grip) and (other := theirs.grip):
            # The tick of a swing's peak moves with the least wobble, and is worth 8% of a throw.
            loose = {"load": other.load, "swing_speed": other.swing_speed}
            near = abs(grip.load - other.load) <= LOAD * self._room
            near &= abs(grip.swing_speed - other.swing_speed) <= SPEED * self._room
            grip = msgspec.structs.replace(grip, fastest_at=other.fastest_at, **loose)
            if not (near and self._alike(grip, other)):
                yield f"the grip of {name} is not as stored"
        if abs(ours.slack - theirs.slack) > PLACE * self._room:
            yield f"the stretch of {name} is not as stored"
        for field in sorted(set(ours.__struct_fields__) - {"hand", "grip", "slack"}):
            if not self._alike(getattr(ours, field), getattr(theirs, field)):
                yield f"the `{field}` of {name} is not as stored"

    def _things(self, played: SavedWorld, kept: SavedWorld) -> Iterator[str]:
        marks = [{mark[0]: mark for mark in state.marks} for state in (played, kept)]
        for number in sorted({*played.toys, *kept.toys, *marks[0], *marks[1]}):
            if number >= len(self._toys):
                yield "a stored toy is not in the level"
                continue
            name, kind = repr(self._ids[number]), type(self._toys[number].memory)
            ours, theirs = played.toys.get(number), kept.toys.get(number)
            same = self._alike(marks[0].get(number), marks[1].get(number))
            if ours and theirs and len(ours.motions) == len(theirs.motions):
                for one, other in zip(ours.motions, theirs.motions, strict=True):
                    yield from self._motion(name, one, other, SPEED, self._prop_room)
                if same and ours.memory != theirs.memory:
                    same = self._alike(*(saved.decode(it.memory, kind) for it in (ours, theirs)))
            elif ours or theirs:
                same = False
            if not same:
                yield f"{name} is not doing what is stored"

    def _alike(self, ours: Any, theirs: Any) -> bool:
        """For any part of a saved state, so that a new field is compared without being named."""
        if ours == theirs:
            return True
        match ours, theirs:
            case complex(), complex():
                return abs(ours - theirs) <= PLACE * self._room
            case (float(), float() | int()) | (int(), float()):
                return bool(abs(ours - theirs) <= SHARE * self._room * max(1.0, abs(ours)))
            case msgspec.Struct(), msgspec.Struct():
                return self._alike(*map(msgspec.structs.astuple, (ours, theirs)))
            case dict(), dict() if ours.keys() == theirs.keys():
                return all(self._alike(ours[key], theirs[key]) for key in ours)
            case [*_], [*_] if len(ours) == len(theirs):
                return all(map(self._alike, ours, theirs))
        return False


def _exactly(name: str, ours: object, theirs: object) -> Iterator[str]:
    if ours != theirs:
        yield f"{name} is {_shown(ours)}, and {_shown(theirs)} is stored"


def _shown(value: object) -> str:
    if isinstance(value, set | list | tuple):
        return f"[{', '.join(map(str, value))}]"[:200]
    return "none" if value is None else str(value)[:200]
