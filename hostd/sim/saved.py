"""A world's whole state as plain records, and back into a fresh world."""

import copy
from typing import Annotated, Any, TypeVar

import msgspec

from hostd.sim import tuning, view
from hostd.sim.arm import Grip, Press, Reach
from hostd.sim.bodies import MAX_SAVED, Motion
from hostd.sim.character import Character, Member
from hostd.sim.progress import Tally
from hostd.sim.world import World
from levels.schema import Level
from protocol.control import Count, Seat
from protocol.packets import Snapshot
from protocol.vocabulary import Phase

Record = TypeVar("Record")


class StateError(ValueError):
    """A saved state that is damaged, or that belongs to another level."""


class SavedArm(msgspec.Struct, array_like=True):
    hand: Motion
    press: Press
    grip: Grip | None
    ghost: bool
    reach: Reach
    reaching: bool
    slack: Annotated[float, msgspec.Meta(ge=0, le=MAX_SAVED)]
    pose: complex | None


class SavedCharacter(msgspec.Struct, array_like=True):
    head: Motion
    arms: tuple[SavedArm, SavedArm]


class SavedWorld(msgspec.Struct, array_like=True):
    level_id: str
    clock: Count
    tally: Tally
    members: dict[Seat, Member]
    living: dict[Seat, SavedCharacter]
    props: list[tuple[list[Motion], tuple[int, ...]]]


def save(world: World) -> SavedWorld:
    """Shares nothing with the world, which may play on."""
    party, tally = world.party, world.progress.tally
    return SavedWorld(
        world.level.id,
        world.clock,
        msgspec.structs.replace(tally, arrived=set(tally.arrived)),
        {seat: copy.copy(member) for seat, member in party.members.items()},
        {seat: _save_character(character, world.clock) for seat, character in party.living.items()},
        [([body.motion() for body in prop.bodies], prop.memory()) for prop in world.cast.props],
    )


def load(level: Level, state: SavedWorld) -> World:
    """Raises StateError."""
    if state.level_id != level.id:
        raise StateError(f"the state is of {state.level_id!r:.70}, not {level.id!r}")
    world = World(level)
    try:
        _restore(world, copy.deepcopy(state))
    except (LookupError, ValueError) as error:
        raise StateError(f"the state does not fit the level: {error!r:.200}") from None
    return world


def from_checkpoint(level: Level, snapshot: Snapshot) -> World:
    """A fresh world with nobody in it, and the progress that a snapshot shows.

    Raises StateError.
    """
    world = World(level)
    try:
        _resume(world, snapshot)
    except (LookupError, ValueError) as error:
        raise StateError(f"the snapshot does not fit the level: {error!r:.200}") from None
    return world


def encode(record: object) -> bytes:
    return _ENCODER.encode(record)


def decode(data: bytes, kind: type[Record]) -> Record:
    """Raises StateError."""
    try:
        return msgspec.msgpack.decode(data, type=kind, dec_hook=_to_complex)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StateError(f"the state is damaged: {error}") from None


def _save_character(character: Character, clock: int) -> SavedCharacter:
    oldest = clock - tuning.LATE_GRAB_TICKS  # the rest of a trail is no use without the history
    left, right = (
        SavedArm(
            arm.hand.motion(),
            msgspec.structs.replace(
                arm.press, trail=[each for each in arm.press.trail if each[0] >= oldest]
            ),
            copy.copy(arm.grip),
            arm.ghost,
            arm.reach,
            arm.reaching,
            arm.slack,
            arm.pose,
        )
        for arm in character.arms
    )
    return SavedCharacter(character.head.motion(), (left, right))


def _restore(world: World, state: SavedWorld) -> None:
    party, world.clock = world.party, state.clock
    world.progress.resume(state.tally)
    party.members = dict(sorted(state.members.items()))
    for seat, saved in state.living.items():
        party.embody(seat, saved.head.at, [arm.hand.at for arm in saved.arms])
    for prop, (motions, memory) in zip(world.cast.props, state.props, strict=True):
        prop.restore(motions, memory)
    for seat, saved in state.living.items():
        character = party.living[seat]
        for arm, was in zip(character.arms, saved.arms, strict=True):
            arm.press, arm.reaching = was.press, was.reaching
            arm.set_ghost(was.ghost)
            arm.set_reach(was.reach)
            arm.set_slack(was.slack)
            arm.set_pose(was.pose)
            if character.frozen != (was.pose is not None):
                raise ValueError("only half of a player is a statue")
            if was.grip:
                if was.grip.body.startswith(character.head.name):
                    raise ValueError("a hand holds its own player")
                target = world.physics.bodies[was.grip.body]
                if target is not world.physics.ground and target not in world.physics.movers:
                    raise ValueError("a hand holds what cannot be held")
                world.grips.attach(arm, was.grip)
    # Tracing shares out each player's mass, so the velocities go in after it.
    world.grips.retrace()
    for seat, saved in state.living.items():
        motions = [saved.head, *(arm.hand for arm in saved.arms)]
        for body, motion in zip(party.living[seat].bodies, motions, strict=True):
            body.set_velocity(motion.velocity)


def _resume(world: World, snapshot: Snapshot) -> None:
    if (snapshot.origin_x, snapshot.origin_y) != view.origin(world.level):
        raise ValueError("its bounds differ")
    clock, progress = msgspec.convert(snapshot.clock, Count), world.progress
    tally = Tally(snapshot.checkpoint, snapshot.deaths, scored=snapshot.scored)
    tally.arrived = {row.seat for row in snapshot.seats if row.arrived}
    if snapshot.phase == Phase.CLEARED:
        tally.cleared_at = clock
        tally.cleared_by = tuple(sorted({row.seat for row in snapshot.seats}))
    elif tally.scored:
        raise ValueError("it scores before the clear")
    progress.resume(msgspec.convert(msgspec.to_builtins(tally), Tally))  # checks every range
    # An assist beam is the one way to lose an objective that nothing else in a snapshot shows.
    progress.tally.assisted = progress.forfeited(clock) != snapshot.forfeited
    if progress.forfeited(clock) != snapshot.forfeited:
        raise ValueError("its objectives differ")
    world.clock = clock
    for prop in world.cast.props:
        prop.skip_to(clock)


def _to_complex(kind: type, numbers: Any) -> complex:
    x, y = numbers
    if not (abs(x) <= MAX_SAVED and abs(y) <= MAX_SAVED):
        raise ValueError("a number is out of range")
    return complex(x, y)


_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda vector: (vector.real, vector.imag))
