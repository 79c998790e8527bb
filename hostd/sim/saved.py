"""A world's whole state as plain records, and back into a fresh world."""

import copy
from typing import Any, TypeVar

import msgspec

from hostd.sim.arm import Grip, Press, Reach
from hostd.sim.bodies import MAX_SAVED, Motion
from hostd.sim.character import Character
from hostd.sim.party import Member
from hostd.sim.progress import Tally
from hostd.sim.world import World
from levels.schema import Level
from protocol.control import Count, Seat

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
        {seat: _save_character(character) for seat, character in party.living.items()},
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


def encode(record: object) -> bytes:
    return _ENCODER.encode(record)


def decode(data: bytes, kind: type[Record]) -> Record:
    """Raises StateError."""
    try:
        return msgspec.msgpack.decode(data, type=kind, dec_hook=_to_complex)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StateError(f"the state is damaged: {error}") from None


def _save_character(character: Character) -> SavedCharacter:
    left, right = (
        SavedArm(
            arm.hand.motion(),
            msgspec.structs.replace(arm.press, trail=arm.press.trail.copy()),
            copy.copy(arm.grip),
            arm.ghost,
            arm.reach,
            arm.reaching,
        )
        for arm in character.arms
    )
    return SavedCharacter(character.head.motion(), (left, right))


def _restore(world: World, state: SavedWorld) -> None:
    party, tally = world.party, state.tally
    if tally.checkpoint and tally.checkpoint not in world.progress.checkpoints:
        raise LookupError(f"checkpoint {tally.checkpoint}")
    world.clock, world.progress.tally = state.clock, tally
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
            if was.grip:
                if was.grip.body.startswith(character.head.name):
                    raise ValueError("a hand holds its own player")
                world.grips.attach(arm, was.grip)
    # Tracing shares out each player's mass, so the velocities go in after it.
    world.grips.retrace()
    for seat, saved in state.living.items():
        motions = [saved.head, *(arm.hand for arm in saved.arms)]
        for body, motion in zip(party.living[seat].bodies, motions, strict=True):
            body.set_velocity(motion.velocity)


def _to_complex(kind: type, numbers: Any) -> complex:
    x, y = numbers
    if not (abs(x) <= MAX_SAVED and abs(y) <= MAX_SAVED):
        raise ValueError("a number is out of range")
    return complex(x, y)


_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda vector: (vector.real, vector.imag))
