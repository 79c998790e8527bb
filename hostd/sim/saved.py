"""A world's whole state as plain records, and back into a fresh world."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from hostd.sim import tuning, view
from hostd.sim.arm import Arm, Grip, Press, Reach
from hostd.sim.bodies import MAX_SAVED, Body, Motion
from hostd.sim.character import Character, Member
from hostd.sim.packing import StateError, decode, encode
from hostd.sim.physics import Physics
from hostd.sim.progress import BEAM, Tally
from hostd.sim.world import World
from levels.values import Fraction
from protocol.control import Count, Seat
from protocol.packets import Mark, Snapshot
from protocol.vocabulary import HAND_RADIUS, TICK_RATE, Mode, Phase

__all__ = ["SavedWorld", "StateError", "decode", "encode", "from_checkpoint", "load", "save"]

FURTHEST = 1e7  # px from the origin: a crate that has been falling for an hour
FASTEST = 1e5  # px/s or radians a second: forty times the speed limit

Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]


class SavedArm(msgspec.Struct, array_like=True):
    hand: Motion
    press: Press
    grip: Grip | None
    ghost: bool
    reach: Reach
    reaching: bool
    slack: Annotated[float, msgspec.Meta(ge=0, le=MAX_SAVED)]
    pose: complex | None
    greased_until: Count


class SavedCharacter(msgspec.Struct, array_like=True):
    head: Motion
    arms: tuple[SavedArm, SavedArm]
    stretched_until: Count


class SavedToy(msgspec.Struct, array_like=True):
    motions: list[Motion]
    memory: bytes


class SavedWorld(msgspec.Struct, array_like=True):
    level_id: str
    clock: Count
    tally: Tally
    members: dict[Seat, Member]
    living: dict[Seat, SavedCharacter]
    toys: dict[Count, SavedToy]
    marks: list[tuple[Count, Mode, Byte, Fraction]]
    signals: dict[str, set[Count]]


def save(world: World) -> SavedWorld:
    """The world may play on, and the state stays as it is."""
    party, tally = world.party, world.progress.tally
    return SavedWorld(
        world.level.id,
        world.clock,
        replace(tally, arrived=set(tally.arrived)),
        {seat: replace(member) for seat, member in party.members.items()},
        {seat: _save_character(character, world.clock) for seat, character in party.living.items()},
        {
            toy.number: SavedToy([*map(Body.motion, toy.bodies)], encode(toy.memory))
            for toy in world.cast.worth_saving()
        },
        [(*mark[:3], min(max(mark.amount, 0.0), 1.0)) for mark in world.stage.marks.values()],
        {name: set(senders) for name, senders in world.stage.signals.senders.items()},
    )


def load(world: World, state: SavedWorld) -> World:
    """Into a fresh world. The state can be loaded again afterwards. Raises StateError."""
    if state.level_id != world.level.id:
        raise StateError(f"the state is of {state.level_id!r:.70}, not {world.level.id!r}")
    try:
        _restore(world, state)
    except (LookupError, ValueError) as error:
        raise StateError(f"the state does not fit the level: {error!r:.200}") from None
    return world


def from_checkpoint(world: World, snapshot: Snapshot) -> World:
    """Gives a fresh, empty world the progress that a snapshot shows. Raises StateError."""
    try:
        _resume(world, snapshot)
    except (LookupError, ValueError) as error:
        raise StateError(f"the snapshot does not fit the level: {error!r:.200}") from None
    return world


def _save_character(character: Character, clock: int) -> SavedCharacter:
    left, right = character.arms
    arms = _save_arm(left, clock), _save_arm(right, clock)
    return SavedCharacter(character.head.motion(), arms, character.stretched_until)


def _save_arm(arm: Arm, clock: int) -> SavedArm:
    oldest = clock - tuning.LATE_GRAB_TICKS  # the rest of a trail is no use without the history
    press, grip = replace(arm.press), arm.grip
    press.trail = [each for each in press.trail if each[0] >= oldest] if press.trail else []
    return SavedArm(
        arm.hand.motion(),
        press,
        grip and replace(grip),
        arm.ghost,
        arm.reach,
        arm.reaching,
        arm.slack,
        arm.pose,
        arm.greased_until,
    )


def _restore(world: World, state: SavedWorld) -> None:
    _check_motions(state)
    party, world.clock = world.party, state.clock
    world.progress.resume(replace(state.tally, arrived=set(state.tally.arrived)))
    party.members = {seat: replace(state.members[seat]) for seat in sorted(state.members)}
    for seat, saved in state.living.items():
        character = party.embody(seat, saved.head.at, [arm.hand.at for arm in saved.arms])
        character.stretch(saved.stretched_until)
    _restore_toys(world, state)
    for seat, saved in state.living.items():
        character = party.living[seat]
        for arm, was in zip(character.arms, saved.arms, strict=True):
            arm.press = replace(was.press, trail=was.press.trail.copy())
            arm.reaching, arm.greased_until = was.reaching, was.greased_until
            arm.set_ghost(was.ghost)
            arm.set_reach(was.reach)
            arm.set_slack(was.slack)
            arm.set_pose(was.pose)
            if character.frozen != (was.pose is not None):
                raise ValueError("only half of a player is a statue")
            if was.grip:
                _check_grip(world.physics, character, was.grip)
                world.grips.attach(arm, replace(was.grip))
    # Tracing shares out each player's mass, so the velocities go in after it.
    world.grips.retrace()
    for seat, saved in state.living.items():
        motions = [saved.head, *(arm.hand for arm in saved.arms)]
        for body, motion in zip(party.living[seat].bodies, motions, strict=True):
            body.set_velocity(motion.velocity)


def _restore_toys(world: World, state: SavedWorld) -> None:
    stage, toys = world.stage, world.cast.toys
    stage.marks.clear()
    stage.marks.update({toys[mark[0]].number: Mark(*mark) for mark in state.marks})
    stage.signals.senders = {name: set(fired) for name, fired in state.signals.items() if fired}
    for number, saved in state.toys.items():
        toys[number].memory = decode(saved.memory, type(toys[number].memory))
    for number, saved in state.toys.items():
        toys[number].restore(saved.motions, state.clock)


def _check_motions(state: SavedWorld) -> None:
    motions = [motion for toy in state.toys.values() for motion in toy.motions]
    for character in state.living.values():
        motions += [character.head, *(arm.hand for arm in character.arms)]
    if any(abs(m.at) > FURTHEST or max(abs(m.velocity), abs(m.spin)) > FASTEST for m in motions):
        raise ValueError("a body is too far away or too fast")


def _check_grip(physics: Physics, character: Character, grip: Grip) -> None:
    target = physics.bodies[grip.body]
    if target in character.bodies:
        raise ValueError("a hand holds its own player")
    on_it = target.extent and abs(grip.anchor) <= target.extent + 2 * HAND_RADIUS
    if not (on_it or target is physics.ground):
        raise ValueError("a hand holds what cannot be held")


def _resume(world: World, snapshot: Snapshot) -> None:
    if (snapshot.origin_x, snapshot.origin_y) != view.origin(world.level):
        raise ValueError("its bounds differ")
    clock, progress = msgspec.convert(snapshot.clock, Count), world.progress
    tally = Tally(snapshot.checkpoint, snapshot.deaths, scored=snapshot.scored)
    tally.arrived = {row.seat for row in snapshot.seats if row.arrived}
    if snapshot.phase == Phase.CLEARED:
        tally.cleared_at = clock
        tally.cleared_by = tuple(sorted({row.seat for row in snapshot.seats}))
    elif tally.scored & progress.won_at_the_goal:
        raise ValueError("it scores before the clear")
    progress.resume(msgspec.convert(msgspec.to_builtins(tally), Tally))  # checks every range
    # Help is the one way to lose an objective that nothing else in a snapshot shows.
    if progress.forfeited(clock) != snapshot.forfeited:
        progress.tally.helps = (BEAM,)
    if progress.forfeited(clock) != snapshot.forfeited:
        raise ValueError("its objectives differ")
    world.clock = clock
    marks = {mark.toy: mark for mark in snapshot.marks}
    poses = world.layout.poses(clock / TICK_RATE, snapshot.moved)
    for toy in world.cast.toys:
        mark = marks.get(toy.number, Mark(toy.number))
        toy.resume(mark, poses[toy.span.start : toy.span.stop], clock)
